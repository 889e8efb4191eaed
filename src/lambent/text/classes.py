"""Word classes are the facts about a word that its type does not show, such as which argument a verb passes on.

A language lists the lemmas of each class in `classes.toml`; `lemma/VERB` holds for one part of speech only. Tokens
carry their classes in the record, so a bank checks and means the same whatever becomes of the table.
"""

from collections.abc import Iterable
from functools import cache

from lambent.bundle import language_table
from lambent.record import Token


def classify(tokens: Iterable[Token], language: str) -> None:
    """Give tokens the classes of their lemmas."""
    table = _classes(language)
    for token in tokens if table else ():
        if found := table.get((token.lemma or token.form).lower()):
            token.classes = tuple(name for name, pos in found if not pos or pos == token.pos)


@cache
def _classes(language: str) -> dict[str, list[tuple[str, str]]]:
    table: dict[str, list[tuple[str, str]]] = {}
    for name, members in language_table(language, "classes.toml").items():
        for lemma, _, pos in (member.partition("/") for member in members):
            table.setdefault(lemma.lower(), []).append((name, pos))
    return table
