"""The first step: the most general typing of a term, in which types differ wherever nothing says that they are equal.

>>> from lambent.learning.samples import read_example
>>> most_general_typing(read_example("loves(Mary)(John^np) : John loves Mary").pattern).types
[?c -> np -> s, ?c, np]
"""

from collections.abc import Iterator
from typing import NamedTuple

from lambent.learning.lexicons import variable_names
from lambent.learning.samples import Pattern
from lambent.logic.errors import LambentError, LimitError
from lambent.logic.terms import App, Lam, Term, Var, Word
from lambent.logic.types import MAX_TYPE_SIZE, Arrow, Box, Diamond, Type, Variable, map_parts, substituted
from lambent.logic.unification import Bindings, instantiate, unify


class Typing(NamedTuple):
    """The types of a term's words, from the left, and of the goal, with variables for all their atoms.

    Each variable occurs twice, so the sequent has one proof in linear logic: the term. `values` says which
    variables the goal and the written types make atoms, or equal.
    """

    linked: list[Type]
    goal: Type
    values: dict[Type, Type]

    @property
    def types(self) -> list[Type]:
        return [substituted(type_, self.values) for type_ in self.linked]


def most_general_typing(pattern: Pattern) -> Typing:
    fresh: Iterator[Type] = map(Variable, variable_names())
    found: dict[Term, Type] = {}
    redexes: list[tuple[Type, Type]] = []
    annotated = {term for term, _ in pattern.annotations}

    def infer(term: Term) -> Type:
        if isinstance(term, Lam):
            result = infer(term.body)
            type_: Type = Arrow(found[Var(term.index)], result)
            if annotated:
                found[term] = type_
        else:
            assign(term, type_ := next(fresh))
        return type_

    def assign(term: Term, type_: Type) -> None:
        if isinstance(term, Lam):
            redexes.append((type_, infer(term)))
        elif annotated or not isinstance(term, App):
            found[term] = type_
        if isinstance(term, App):
            assign(term.function, Arrow(infer(term.argument), type_))

    whole = infer(pattern.term)
    reduced = _solved(redexes, {})
    written = [(found[term], type_) for term, type_ in pattern.annotations]
    bindings = _solved([*written, (whole, _semantic(pattern.goal))], reduced)
    values: dict[Type, Type] = {}
    split: dict[Type, Type] = {}

    def relabelled(type_: Type) -> Type:
        if isinstance(type_, Arrow):
            return map_parts(relabelled, type_)
        values[label := next(fresh)] = type_
        return label

    def linked(type_: Type) -> Type:
        """A variable that has become a function type gets the arrows of that type, so that they get directions."""
        if not isinstance(type_, Variable):
            return map_parts(linked, type_)
        if type_ in reduced:
            return linked(reduced[type_])
        if type_ in bindings and type_ not in split:
            split[type_] = relabelled(instantiate(type_, bindings))
        return split.get(type_, type_)

    types = [linked(found[Word(index)]) for index in range(len(pattern.places))]
    return Typing(types, _with_leaves(pattern.goal, linked(whole)), values)


def _solved(equations: list[tuple[Type, Type]], bindings: Bindings) -> Bindings:
    sizes: dict[Type, int] = {}

    def size(type_: Type) -> int:
        if type_ not in sizes:
            if isinstance(type_, Arrow):
                sizes[type_] = 1 + size(type_.argument) + size(type_.result)
            else:
                sizes[type_] = size(bindings[type_]) if isinstance(type_, Variable) and type_ in bindings else 1
        return sizes[type_]

    for found, written in equations:
        if (more := unify(written, found, bindings)) is None:
            given, wanted = (str(instantiate(side, bindings)).replace("written ", "") for side in (found, written))
            raise LambentError(f"the term is ill-typed: a part of type {given} must have the type {wanted}")
        bindings = more
        sizes.clear()
        if max(map(size, bindings), default=0) > MAX_TYPE_SIZE:
            raise LimitError(f"a type of the term is larger than the limit of {MAX_TYPE_SIZE} atoms and arrows")
    return bindings


def _semantic(type_: Type) -> Type:
    """The type of the terms that prove a type: without directions, modes, diamonds and boxes."""
    if isinstance(type_, Diamond | Box):
        return _semantic(type_.body)
    return Arrow(_semantic(type_.argument), _semantic(type_.result)) if isinstance(type_, Arrow) else type_


def _with_leaves(type_: Type, semantic: Type) -> Type:
    """A type with the leaves of a semantic type of the same form."""
    if isinstance(type_, Arrow) and isinstance(semantic, Arrow):
        argument, result = _with_leaves(type_.argument, semantic.argument), _with_leaves(type_.result, semantic.result)
        return Arrow(argument, result, type_.label, type_.direction)
    return map_parts(lambda body: _with_leaves(body, semantic), type_) if isinstance(type_, Diamond | Box) else semantic
