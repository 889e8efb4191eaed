"""A proof net shows a proof as axiom links: each joins an atom that one type supplies to the one that another wants.

The links are what remains when every atom is made a variable of its own, and the term is given its type again.

>>> from lambent.logic.notation import read_type
>>> types = [read_type(text) for text in ("np", "np -su-> s")]
>>> axiom_links(App(Word(1), Word(0)), types, read_type("s"))
[((0, 0), (1, 0), ''), ((1, 1), (2, 0), '')]
"""

import re
from collections.abc import Iterator, Sequence
from itertools import count

from lambent.formats.pictures.drawing import Medium, Span
from lambent.formats.pictures.rows import Column, End, Link, Row, offsets
from lambent.logic.notation import Calculus, show_type
from lambent.logic.proofs import steps
from lambent.logic.terms import App, Fst, Lam, Pair, Rule, Snd, Term, Var, Word
from lambent.logic.types import Arrow, Atom, Product, Type, Variable, map_parts, over, parts
from lambent.logic.unification import instantiate, unify
from lambent.record import Reading

Place = tuple[int, int]  # a token, or the goal after the last one; and the number of an atom in its type
AxiomLink = tuple[Place, Place, str]  # with the name of the non-logical rule that the link passes, if any

_HOLE = re.compile(r"\?(\d+)")


def axiom_links(term: Term, types: Sequence[Type | None], goal: Type) -> list[AxiomLink]:
    """The links of a checked term. Through a non-logical rule, only the two final results are linked."""
    places: dict[Type, Place] = {}
    skeletons = []
    for token, type_ in enumerate([*types, goal]):
        marked, atoms = _with_holes(type_ or Atom("unused"), f"{token}.")
        places |= {Variable(f"{token}.{number}"): (token, number) for number in range(len(atoms))}
        skeletons.append(_skeleton(marked))
    typing = _Typing(skeletons)
    typing.equate(typing.infer(term, {}), skeletons[-1])
    left, right = (Atom("", side) for side in zip(*typing.equations, strict=True))
    solution = unify(left, right) or {}
    joined: dict[Type, list[Place]] = {}
    for variable, place in places.items():
        joined.setdefault(instantiate(variable, solution), []).append(place)
    names: dict[Type, str] = {}
    for name, given, result in typing.rules:
        source, target = (_final_result(instantiate(side, solution)) for side in (given, result))
        names[target] = name
        joined[target] = joined.pop(source, []) + joined.get(target, [])
    return sorted((min(ends), max(ends), names.get(key, "")) for key, ends in joined.items() if len(ends) == 2)


class _Typing:
    """The equations between types that make a term well typed."""

    def __init__(self, words: Sequence[Type]) -> None:
        self.words = words
        self.fresh = (Variable(str(number)) for number in count())
        self.equations: list[tuple[Type, Type]] = []
        self.rules: list[tuple[str, Type, Type]] = []

    def equate(self, left: Type, right: Type) -> None:
        self.equations.append((left, right))

    def infer(self, term: Term, assumed: dict[int, Type]) -> Type:
        new, other = next(self.fresh), next(self.fresh)
        match term:
            case Word(index):
                return self.words[index]
            case Var(index):
                return assumed[index]
            case Lam(index, _, body):
                return Arrow(new, self.infer(body, {**assumed, index: new}))
            case Pair(left, right):
                return Product(self.infer(left, assumed), self.infer(right, assumed))
            case App(function, argument):
                self.equate(self.infer(function, assumed), Arrow(self.infer(argument, assumed), new))
            case Fst(pair):
                self.equate(self.infer(pair, assumed), Product(new, other))
            case Snd(pair):
                self.equate(self.infer(pair, assumed), Product(other, new))
            case Rule(name, body):
                self.rules.append((name, self.infer(body, assumed), new))
        return new


def _with_holes(type_: Type, prefix: str = "") -> tuple[Type, list[Type]]:
    """The type with a numbered variable for each atom, and those atoms."""
    atoms: list[Type] = []

    def mark(part: Type) -> Type:
        if not isinstance(part, Atom | Variable):
            return map_parts(mark, part)
        atoms.append(part)
        return Variable(f"{prefix}{len(atoms) - 1}")

    return mark(type_), atoms


def _skeleton(type_: Type) -> Type:
    """What terms see of a type: no direction, label, mode, diamond or box."""
    match type_:
        case Variable():
            return type_
        case Arrow(argument, result):
            return Arrow(_skeleton(argument), _skeleton(result))
        case Product(left, right):
            return Product(_skeleton(left), _skeleton(right))
    return _skeleton(parts(type_)[0])


def _final_result(type_: Type) -> Type:
    while isinstance(type_, Arrow | Product):
        type_ = type_.result if isinstance(type_, Arrow) else type_.left
    return type_


def net_row(reading: Reading, words: Sequence[str], calculus: Calculus, medium: Medium, width: float) -> Row:
    """Each type over its word, and last the goal. A type that is wider than half a line takes several columns."""
    types = _spelled_out(reading)
    columns: list[Column] = []
    ends: dict[Place, tuple[int, float]] = {}
    for token, (word, type_) in enumerate(zip([*words, "⊢ goal"], [*types, reading.goal], strict=True)):
        below = (Span(word, "word" if token < len(words) else "note"),)
        spans: list[Span] = []
        for text, number in _pieces(type_, calculus) if type_ else ():
            if number is not None and offsets(tuple(spans), medium)[-1] > width / 2:
                columns.append(Column(tuple(spans), below))
                below, spans = (Span("…", "note"),), []
            spans.append(Span(text, "type"))
            if number is not None:
                *_, start, end = offsets(tuple(spans), medium)
                ends[token, number] = len(columns), (start + end - 0.01) / 2
        columns.append(Column(tuple(spans), below))
    links = enumerate(axiom_links(reading.term, types, reading.goal), 1)
    return Row(columns, [Link(End(*ends[a], str(n)), End(*ends[b], str(n)), rule) for n, (a, b, rule) in links])


def _pieces(type_: Type, calculus: Calculus) -> Iterator[tuple[str, int | None]]:
    """The printed type as its atoms, each with its number, and the signs between them."""
    marked, atoms = _with_holes(type_)
    for position, piece in enumerate(_HOLE.split(show_type(marked, calculus, unicode=True))):
        if position % 2:
            yield show_type(atoms[int(piece)], calculus, unicode=True), int(piece)
        elif piece:
            yield piece, None


def _spelled_out(reading: Reading) -> list[Type | None]:
    """The words' types, where CCG's atom `conj` becomes the functor that it acts as."""
    types = list(reading.types)
    for step in steps(reading.derivation) if reading.derivation else ():
        if step.rule == "conj" and step.premises[0].rule == "word":
            types[step.premises[0].index or 0] = over(step.type, step.premises[1].type)
    return types
