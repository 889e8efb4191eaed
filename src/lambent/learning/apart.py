r"""Keeping atoms apart: a word that is never a functor gets an atom, and not one of those.

Its variable and all the other atoms go into a wrapper, so that unification itself respects the difference.

>>> from lambent.logic.notation import read_type
>>> a, verb = read_type("?a", "lambek"), read_type(r"?a\s", "lambek")
>>> sleeps = dict(kept_apart([[(("Ann", a), ("sleeps", verb))]], ["s"])[0][0])["sleeps"]
>>> sleeps.argument.features, unwrapped(sleeps)
((?a,), ?a\s)
"""

from collections.abc import Collection, Sequence

from lambent.learning.problems import Option, Sentence
from lambent.logic.errors import LambentError
from lambent.logic.types import Atom, Type, Variable, map_parts, subformulas

_OTHER = "?other"


def kept_apart(sentences: Sequence[Sentence], atoms: Collection[str]) -> list[Sentence]:
    entries = {entry for sentence in sentences for option in sentence for entry in option}
    named = {part.name for _, type_ in entries for part in subformulas(type_) if isinstance(part, Atom)}
    if unknown := sorted(set(atoms) - named):
        raise LambentError(f"{unknown[0]} is to be kept apart, but the sample has only {', '.join(sorted(named))}")
    functors = {word for word, type_ in entries if not isinstance(type_, Atom | Variable)}

    def guarded(option: Option) -> Option:
        bare = {type_ for word, type_ in option if word not in functors and isinstance(type_, Variable)}

        def wrapped(type_: Type) -> Type:
            if type_ in bare or (isinstance(type_, Atom) and type_.name not in atoms):
                return Atom(_OTHER, (type_,))
            return map_parts(wrapped, type_) if not isinstance(type_, Atom) else type_

        return tuple((word, wrapped(type_)) for word, type_ in option)

    return [list(map(guarded, sentence)) for sentence in sentences]


def unwrapped(type_: Type) -> Type:
    return type_.features[0] if isinstance(type_, Atom) and type_.name == _OTHER else map_parts(unwrapped, type_)
