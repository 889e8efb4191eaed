"""All readings of a sentence or a sequent in a type logic: the prover's proofs, through the checker."""

from collections.abc import Iterator, Sequence
from itertools import count, product

from lambent.calculi import Calculus
from lambent.certify import checked_reading
from lambent.logic.errors import ProofError
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import Proof
from lambent.logic.structures import Group, Logic
from lambent.logic.types import Atom, Type, Variable, map_parts, subformulas, substituted
from lambent.logic.unification import renamed_apart
from lambent.prover.budget import Budget
from lambent.prover.search import ProofSearch
from lambent.prover.spelling import UncheckedProof
from lambent.record import Reading, Token


def search_logic(calculus: Calculus, logic: Logic) -> Logic:
    """Linear logic is searched as LP with a unit, which has the same terms."""
    return logic if calculus.directional else find_logic("LP1")


def reading_of(
    proof: Proof, tokens: Sequence[Token], calculus: Calculus, antecedent: Group | None = None
) -> Reading | None:
    """The reading of a proof, or None for a linear one that puts a labelled hypothesis in a slot of another label."""
    try:
        return checked_reading(calculus.claim(proof, tokens), tokens, calculus, antecedent)
    except ProofError:
        if calculus.directional:
            raise
        return None


def type_variables(*types: Type) -> list[Type]:
    """The variables that stand for a whole type, and not for a feature."""
    return list(dict.fromkeys(part for type_ in types for part in subformulas(type_) if isinstance(part, Variable)))


def instances(unknown: Sequence[Type], among: Sequence[Type], budget: Budget) -> Iterator[dict[Type, Type]]:
    """Every way to let type variables stand for parts of the types `among`, simplest first, with open features."""
    parts = (part for type_ in among for part in subformulas(type_) if not type_variables(part))
    values = sorted(dict.fromkeys(map(_with_open_features, parts)), key=lambda part: part.size) if unknown else []
    for choice in product(values, repeat=len(unknown)):
        budget.spend(20 * len(unknown))
        yield {name: renamed_apart(value, mark) for mark, (name, value) in enumerate(zip(unknown, choice, strict=True))}


def _with_open_features(type_: Type) -> Type:
    fresh = (Variable(f"_f{number}") for number in count(1))

    def opened(part: Type) -> Type:
        if isinstance(part, Atom):
            return Atom(part.name, tuple(next(fresh) for _ in part.features))
        return map_parts(opened, part)

    return opened(type_)


class DeductiveChart:
    """`words` has the types of each token; those at the positions `live` are parsed."""

    def __init__(
        self, words: Sequence[Sequence[Type]], live: Sequence[int], goals: Sequence[Type], logic: Logic, budget: Budget
    ) -> None:
        self.live = live
        among = [*goals, *(type_ for types in words for type_ in types)]
        self.schemes: list[dict[Type, list[Type]]] = [{} for _ in words]
        for position, types in enumerate(words):
            for type_ in types:
                for values in instances(type_variables(type_), among, budget):
                    marked = {name: renamed_apart(value, position) for name, value in values.items()}
                    self.schemes[position].setdefault(substituted(type_, marked), []).append(type_)
        self.words = [list(types) for types in self.schemes]
        self.search = ProofSearch(self.words, goals, logic, budget, sentence=True)

    def proofs(self, start: int, end: int, goal: Type) -> Iterator[UncheckedProof]:
        for proof, chosen in self.search.proofs(Group(tuple(self.live[start:end])), goal):
            for schemes in product(*(self.schemes[position][type_] for position, type_ in chosen.items())):
                yield UncheckedProof(proof, dict(zip(chosen, schemes, strict=True)))

    def piece(self, start: int, end: int) -> Type | None:
        """The simplest type that a stretch has, of those that its words' types hold."""
        types = (type_ for position in self.live[start:end] for type_ in self.words[position])
        goals = sorted(
            dict.fromkeys(part for type_ in types for part in subformulas(type_)), key=lambda part: part.size
        )
        self.search.budget.spend(len(goals) + end - start)
        return next((proof.type for goal in goals for proof, _ in self.proofs(start, end, goal)), None)
