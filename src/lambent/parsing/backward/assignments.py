"""Goal inference by count invariance: the choices of one type a word whose atoms cancel, but for the goal's.

The counts also settle how many conjuncts a `⋆` coordinator has, unless they are modifiers, whose count is zero.

>>> from lambent.logic.notation import read_type
>>> np, conjunction = [(read_type("np"), 1.0)], [(read_type("*np -cnj-> np"), 1.0)]
>>> next(assignments([np, np, conjunction, np], None, Budget()))[1:]
([np, np, np -cnj-> np -cnj-> np -cnj-> np, np], np)
"""

from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

from lambent.logic.types import Arrow, Star, Type
from lambent.parsing.backward.balancing import balanced
from lambent.prover.budget import Budget
from lambent.prover.counts import Counter
from lambent.tagging.coordinators import spell_out
from lambent.tagging.tagger import Supertags

MAX_ASSIGNMENTS = 200
_A_CONJUNCT = 0.5  # the cost of each conjunct past the second
_LEAST = 1e-9  # probability, so that a type that is listed can be chosen


class Assignment(NamedTuple):
    cost: float
    types: list[Type | None]
    goal: Type


def final_result(type_: Type) -> Type:
    while isinstance(type_, Arrow):
        type_ = type_.result
    return type_


def assignments(supertags: Sequence[Supertags], goal: Type | None, budget: Budget) -> Iterator[Assignment]:
    """The balanced assignments, most probable first, `MAX_ASSIGNMENTS` at most. A goal that is inferred is an atom."""
    results = [{final_result(type_): None for type_, _ in found if type_} for found in supertags]
    goals = [goal] if goal else list({result: None for found in results for result in found})
    choices = [[pair for supertag in found for pair in _spelled_out(*supertag, results, budget)] for found in supertags]
    # The most doubtful words go first: the bounds on what the others can still add are then tight.
    order = sorted(range(len(choices)), key=lambda index: -len(choices[index]))
    counter = Counter()
    options = [[(cost, counter.count(type_) if type_ else 0) for type_, cost in choices[index]] for index in order]
    options.insert(0, [(0.0, -counter.count(candidate)) for candidate in goals])
    left = MAX_ASSIGNMENTS if goals else 0
    for cost, chosen in balanced(options, 0, budget, left) if left else ():
        if chosen:
            types = [choices[index][choice][0] for index, choice in sorted(zip(order, chosen[1:], strict=True))]
            yield Assignment(cost, types, goals[chosen[0]])
            if not (left := left - 1):
                return


def imbalance(types: Sequence[Type | None], goal: Type | None) -> dict[str, int]:
    """How many more of each atom the types offer than they and the goal want, with two conjuncts for a `⋆`."""
    counter = Counter()
    total = sum(counter.count(spell_out(type_, 2)) for type_ in types if type_)
    return counter.surplus(total - counter.count(goal) if goal else total)


def _spelled_out(
    type_: Type | None, probability: float, results: Sequence[dict[Type, None]], budget: Budget
) -> list[tuple[Type | None, float]]:
    cost = -log(max(probability, _LEAST))
    match type_:
        case Arrow(Star(conjunct)):
            most = max(2, sum(final_result(conjunct) in found for found in results) + 1)
            budget.spend(most * most // 2)
            return [(spell_out(type_, number), cost + _A_CONJUNCT * (number - 2)) for number in range(2, most + 1)]
    return [(type_, cost)]
