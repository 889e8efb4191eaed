r"""A learnt lexicon, its one spelling among all its renamings, and the grammar file that holds it.

>>> from lambent.logic.notation import read_type
>>> canonical({"Ada": [read_type("?x", "lambek")], "runs": [read_type(r"?x\?w", "lambek")]})
{'Ada': [?a], 'runs': [?a\?b]}
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, count
from string import ascii_lowercase
from typing import NamedTuple

from msgspec import Struct

from lambent.grammars.display import lexicon_html
from lambent.grammars.grammar import FORMAT
from lambent.grammars.reader import DECLARATIONS
from lambent.logic.notation import show_type
from lambent.logic.postulates import bundled_logics
from lambent.logic.structures import Logic
from lambent.logic.types import Arrow, Atom, Type, Variable, map_parts, parts, substituted
from lambent.logic.unification import connective
from lambent.text.words import quoted

_ANY = Variable("")
POLYMORPHIC = Variable("X")
_BARE = re.compile(rf"(?!(?:{'|'.join(DECLARATIONS)})$)[\w'-]+", re.IGNORECASE)


class Outline(NamedTuple):
    """A type with one sign for all its variables, and those variables from the left, with their repeats."""

    form: Type
    variables: tuple[Variable, ...]


@lru_cache(maxsize=1 << 17)
def outline(type_: Type) -> Outline:
    if isinstance(type_, Variable):
        return Outline(_ANY, (type_,))
    variables = tuple(chain.from_iterable(outline(part).variables for part in parts(type_)))
    return Outline(map_parts(lambda part: outline(part).form, type_), variables)


def may_unify(one: Type, other: Type) -> bool:
    """A quick test: whether two types agree wherever neither has a variable."""
    return _overlap(outline(one).form, outline(other).form)


@lru_cache(maxsize=1 << 17)
def _overlap(one: Type, other: Type) -> bool:
    if one is other or _ANY in (one, other):
        return True
    return connective(one) == connective(other) and all(map(_overlap, parts(one), parts(other)))


def in_order(types: Iterable[Type]) -> list[Type]:
    """Types of one form always unify, so for a word of an optimal lexicon this order does not depend on names."""
    return sorted(types, key=lambda type_: (type_.size, show_type(outline(type_).form, "lambek")))


def variable_names() -> Iterator[str]:
    return (f"{letter}{number or ''}" for number in count() for letter in ascii_lowercase)


def canonical(entries: Mapping[str, Iterable[Type]]) -> dict[str, list[Type]]:
    """The lexicon with its variables named a, b, ... in order of appearance, skipping the names of its atoms."""
    ordered = {word: in_order(set(types)) for word, types in entries.items()}
    every = list(chain.from_iterable(ordered.values()))
    taken = {name for type_ in every for name in re.findall(r"\w+", show_type(outline(type_).form, "lambek"))}
    names = (name for name in variable_names() if name not in taken)
    variables = dict.fromkeys(chain.from_iterable(outline(type_).variables for type_ in every))
    values: dict[Type, Type] = {variable: Variable(name) for variable, name in zip(variables, names, strict=False)}
    return {word: [substituted(type_, values) for type_ in types] for word, types in ordered.items()}


def generalised(types: Sequence[Type]) -> list[Type]:
    r"""One polymorphic type for those that coordinate in the same way, if they are several.

    >>> from lambent.logic.notation import read_type
    >>> generalised([read_type(text, "lambek") for text in (r"(s\s)/s", "s/s", r"(np\np)/np")])
    [(?X\?X)/?X, s/s]
    """
    schemes = list(map(_coordination, types))
    pairs = zip(types, schemes, strict=True)
    return list(dict.fromkeys(scheme if schemes.count(scheme) > 1 else type_ for type_, scheme in pairs))


def _coordination(type_: Type) -> Type:
    """The scheme of a type that makes one X of two; any other type is its own."""
    match type_:
        case Arrow(first, Arrow(second, result)) if first is second is result:
            return substituted(type_, {first: POLYMORPHIC})
    return type_


class LearntLexicon(Struct, frozen=True):
    """An optimal unification. It is `ranked` if the search has shown that no later one has fewer entries.

    A variable is an atom that the sample gives no name: it is the same throughout the lexicon. Only `?X` is any
    type, anew at each use of its word. Without a `logic`, the types are linear.
    """

    entries: dict[str, list[Type]]
    logic: Logic | None
    goals: Sequence[Type]
    ranked: bool = True

    @property
    def size(self) -> int:
        return sum(map(len, self.entries.values()))

    def with_atoms(self) -> dict[str, list[Type]]:
        """The entries with an atom for each variable."""
        return {word: list(map(_with_atoms, types)) for word, types in self.entries.items()}

    def grammar(self) -> str:
        """The text of a grammar file."""
        source = self.logic.source if self.logic else "linear"
        lines = [f"format {FORMAT}", f"logic {source}" if source in (*bundled_logics(), "linear") else source.strip()]
        lines += [f"goal {', '.join(show_type(goal, 'lambek') for goal in self.goals)}", ""]
        for word, types in self.with_atoms().items():
            lines += [f"{quoted(word, _BARE)} : {show_type(type_, 'lambek')}" for type_ in types]
        return "\n".join(lines) + "\n"

    def _repr_html_(self) -> str:
        return lexicon_html(f"{self.size} entries", [(word, types, "") for word, types in self.entries.items()])


def _with_atoms(type_: Type) -> Type:
    return (
        Atom(type_.name) if isinstance(type_, Variable) and type_ is not POLYMORPHIC else map_parts(_with_atoms, type_)
    )
