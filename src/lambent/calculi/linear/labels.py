"""What the labels on arrows mean for dependencies: those of Universal Dependencies, and of each linear treebank.

>>> "advmod" in MODIFIERS, "nsubj" in MODIFIERS, [treebank.subject for treebank in TREEBANKS]
(True, False, ['su'])
"""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, convert

from lambent.bundle import language_files, language_table

CONJUNCT = "cnj"
INVERSE = "inv"
UNIVERSAL_MODIFIERS = frozenset({
    "acl", "advcl", "advmod", "amod", "appos", "cc", "clf", "compound", "conj", "dep", "det", "discourse", "dislocated",
    "invconj", "list", "nmod", "nummod", "obl", "parataxis", "punct", "reparandum", "root", "vocative",
})  # fmt: skip


class Relations(Struct, frozen=True):
    """The section `dependencies` of a treebank's tables, which explains each entry."""

    distributed: tuple[str, ...]
    relations: dict[str, str]
    subject: str
    objects: tuple[str, ...]
    provisional: str
    predicate: str
    complement: str
    markers: frozenset[str]
    infinitives: tuple[str, ...]
    participle: str


def _linear_tables() -> Iterator[dict[str, Any]]:
    for code in (path.parent.name for path in language_files("language.toml")):
        if "dependencies" in (tables := language_table(code, f"treebank/{language_table(code).get('scheme')}.toml")):
            yield tables


TREEBANKS = [convert(tables["dependencies"], Relations) for tables in _linear_tables()]
MODIFIERS = UNIVERSAL_MODIFIERS.union([""], *(tables["modifiers"] for tables in _linear_tables()))
DISTRIBUTED = frozenset(label for treebank in TREEBANKS for label in treebank.distributed)
RELATIONS = {label: relation for treebank in TREEBANKS for label, relation in treebank.relations.items()}
COMPLEMENTS = {treebank.complement: treebank for treebank in TREEBANKS}
