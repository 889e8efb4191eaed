"""The facts about a treebank that linear extraction needs. The Dutch `alpino.toml` explains each."""

import re
import tomllib
from functools import cache, cached_property
from pathlib import Path

import msgspec

from lambent.bundle import language_file, language_of
from lambent.calculi import LINEAR
from lambent.calculi.linear import Linear
from lambent.calculi.linear.labels import MODIFIERS, Relations
from lambent.logic.errors import LambentError, NotationError
from lambent.logic.notation import read_type
from lambent.logic.types import Atom, Type


class Tables(msgspec.Struct, frozen=True, forbid_unknown_fields=True, dict=True, eq=False):
    heads: tuple[str, ...]
    binders: frozenset[str]
    modifiers: frozenset[str]
    obliqueness: tuple[str, ...]
    verbal: frozenset[str]
    layers: tuple[str, ...]
    atoms: dict[str, str]
    relation_atoms: dict[str, str]
    gap_atoms: dict[str, str]
    labels: dict[str, str]
    projections: dict[str, str]
    unique: frozenset[str] = frozenset()
    main_heads: frozenset[str] = frozenset()
    finite: frozenset[str] = frozenset()
    named_phrases: bool = True  # whether every word with dependents has a category for its phrase
    dependencies: Relations | None = None
    erase_labels: bool = False
    replaced: bool = False  # whether a user has put entries over the bundled ones

    def head_place(self, relations: list[str]) -> int:
        """Which of the daughters with these relations is the head."""
        for head in self.heads:
            if head in relations:
                return relations.index(head)
        return 0

    @cached_property
    def roles(self) -> "dict[str, Role]":
        return _Roles(self)

    @cached_property
    def atom_of(self) -> dict[str, Type]:
        return _Atoms(self)

    @cached_property
    def calculus(self) -> Linear:
        """The calculus that knows the labels of these modifiers, as reading dependencies off a proof needs."""
        labels = frozenset(self.roles[relation].label.partition(":")[0] for relation in self.modifiers)
        return Linear(modifiers=labels) if self.replaced or not labels <= MODIFIERS else LINEAR


class Role(msgspec.Struct, frozen=True, gc=False):
    """What the tables say of one relation. A subtype such as `obl:agent` inherits from `obl`."""

    label: str
    rank: int
    modifies: bool
    atom: Type | None


class _Roles(dict[str, Role]):
    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def __missing__(self, relation: str) -> Role:
        tables, base = self.tables, relation.partition(":")[0]
        listed = relation if relation in tables.obliqueness or relation in tables.modifiers else base
        atom = tables.relation_atoms.get(relation, tables.relation_atoms.get(base))
        self[relation] = role = Role(
            "" if tables.erase_labels else tables.labels.get(relation, relation),
            tables.obliqueness.index(listed) if listed in tables.obliqueness else -1,
            listed in tables.modifiers,
            read_type(atom) if atom else None,
        )
        return role


class _Atoms(dict[str, Type]):
    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def __missing__(self, category: str) -> Type:
        self[category] = atom = read_type(self.tables.atoms.get(category, category.lower() or "x"))
        return atom


@cache
def tables_of(scheme: str, replacements: str = "", erase_labels: bool = False) -> Tables:
    """The bundled tables of a scheme, with the entries of the TOML text `replacements` put over them."""
    folder = language_file(language_of(scheme) or "", "treebank") or Path(__file__).parent
    entries = tomllib.loads((folder / f"{scheme}.toml").read_text("utf-8"))
    entries["replaced"] = bool(replacements)
    try:
        for key, value in tomllib.loads(replacements).items():
            if key == "dependencies":
                raise LambentError("the section `dependencies` cannot be replaced: stored proofs are checked by it")
            merges = isinstance(value, dict) and isinstance(entries.get(key), dict)
            entries[key] = entries[key] | value if merges else value
        tables = msgspec.convert(entries | ({"erase_labels": True} if erase_labels else {}), Tables)
    except (ValueError, msgspec.ValidationError, RecursionError) as error:
        raise LambentError(f"cannot read the tables: {error}") from None
    for name in (*tables.atoms.values(), *tables.relation_atoms.values(), *tables.gap_atoms.values()):
        if not _is_atom(name):
            raise LambentError(f"{name!r} is not an atom, such as 'np'")
    for label in tables.labels.values():
        if not re.fullmatch(r"[\w:-]*", label):
            raise LambentError(f"{label!r} cannot be a label: use letters, digits, '_', '-' and ':'")
    return tables


def _is_atom(name: str) -> bool:
    try:
        return isinstance(read_type(name), Atom)
    except NotationError:
        return False
