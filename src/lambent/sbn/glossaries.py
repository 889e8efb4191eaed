"""A glossary gives a language's words in English, the language of the meaning bank's concepts and of its conventions.

>>> glossary("nl")["omdat"], conventions()["relations"]["because"]
(['because'], 'EXPLANATION')
"""

from functools import cache
from typing import Any

from lambent.bundle import language_file, language_table

PIVOT = "en"


def conventions() -> dict[str, Any]:
    """The English words that the meaning bank treats in a way of their own."""
    return language_table(PIVOT, "sbn.toml")


@cache
def glossary(language: str) -> dict[str, list[str]]:
    """The glosses of each word, the usual one first. The file has entries such as `bank=bank/couch`, between spaces."""
    path = language_file(language, "sbn.txt")
    lines = path.read_text("utf-8").splitlines() if path else []
    entries = (entry.partition("=") for line in lines if not line.startswith("#") for entry in line.split())
    return {word: glosses.split("/") for word, _, glosses in entries}
