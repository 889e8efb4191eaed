"""An axiom link joins an atom that one type supplies to the one that another wants. A proof net is all of them.

The links are what remains when every atom is made a variable of its own, and the term is given its type again.

>>> from lambent.logic.notation import read_type
>>> types = [read_type(text) for text in ("np", "np -su-> s")]
>>> axiom_links(App(Word(1), Word(0)), types, read_type("s"))
[((0, 0), (1, 0)), ((1, 1), (2, 0))]
"""

from collections.abc import Sequence
from functools import reduce
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from lambent.calculi import CALCULI
from lambent.logic.proofs import Proof, glued_term, steps, word
from lambent.logic.terms import App, Fst, Lam, Pair, Rule, Snd, Term, Var, Word
from lambent.logic.types import Arrow, Atom, CalculusName, Product, Type, Variable, arrows, map_parts, over, parts
from lambent.logic.unification import instantiate, unify
from lambent.record import Reading

Place = tuple[int, int]  # a word, or the goal after the last one; and the number of an atom in its type


def axiom_links(term: Term, types: Sequence[Type | None], goal: Type) -> list[tuple[Place, Place]]:
    """The links of a checked term. The results of glued pieces have none."""
    places: dict[Type, Place] = {}
    skeletons = []
    for token, type_ in enumerate([*types, goal]):
        marked, atoms = with_holes(type_ or Atom("unused"), f"{token}.")
        places |= {Variable(f"{token}.{number}"): (token, number) for number in range(len(atoms))}
        skeletons.append(_skeleton(marked))
    typing = _Typing(skeletons)
    typing.equate(typing.infer(term, {}), skeletons[-1])
    left, right = (Atom("", side) for side in zip(*typing.equations, strict=True))
    solution = unify(left, right) or {}
    joined: dict[Type, list[Place]] = {}
    for variable, place in places.items():
        joined.setdefault(instantiate(variable, solution), []).append(place)
    return sorted((min(ends), max(ends)) for ends in joined.values() if len(ends) == 2)


class _Typing:
    """The equations between types that make a term well typed."""

    def __init__(self, words: Sequence[Type]) -> None:
        self.words = words
        self.fresh = (Variable(str(number)) for number in count())
        self.equations: list[tuple[Type, Type]] = []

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
            case Rule(_, body):
                self.infer(body, assumed)
        return new


def with_holes(type_: Type, prefix: str = "") -> tuple[Type, list[Type]]:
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


class Lexicalised(NamedTuple):
    """A reading in which words do all the work. `silent` has the name of each added word, and the token it precedes."""

    term: Term
    types: list[Type | None]
    silent: list[tuple[str, int]]


def lexicalised(reading: Reading, calculus: CalculusName) -> Lexicalised:
    """A net has no rules: so a change of type becomes a silent word, and a conjunction the functor that it acts as."""
    types, silent = list(reading.types), []

    def tokens(proof: Proof) -> list[int]:
        return [step.index or 0 for step in steps(proof) if step.rule == "word" and reading.types[step.index or 0]]

    def rewritten(step: Proof) -> Proof:
        arguments: tuple[Proof, ...]
        match step:
            case Proof("conj" | "ltc", _, (mark, source)) | Proof("rtc", _, (source, mark)) if len(tokens(mark)) == 1:
                (functor,), arguments = tokens(mark), (source,)
            case Proof("lex" | "rule" | "conj" | "ltc" | "rtc", _, premises):
                silent.append(
                    (step.name or CALCULI[calculus].rule_name(step) or step.rule, min(tokens(step), default=0))
                )
                types.append(None)
                functor, arguments = len(types) - 1, premises
            case _:
                return replace(step, premises=tuple(map(rewritten, step.premises)))
        types[functor] = type_ = reduce(over, (argument.type for argument in reversed(arguments)), step.type)
        proof = word(functor, type_)
        for argument, arrow in zip(arguments, arrows(type_), strict=False):
            proof = Proof(CALCULI[calculus].application, arrow.result, (proof, rewritten(argument)))
        return proof

    if not reading.derivation:
        return Lexicalised(reading.term, types, silent)
    proof, meaning = rewritten(reading.derivation), CALCULI[calculus].term
    return Lexicalised(glued_term(proof, meaning) if proof.rule == "glue" else meaning(proof), types, silent)
