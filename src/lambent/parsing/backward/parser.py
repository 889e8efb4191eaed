"""The backward parser: from the supertags of a record to its checked readings.

>>> from lambent.logic.notation import read_type
>>> from lambent.record import Token
>>> tokens = [Token("Ada", 0, 3), Token("leest", 4, 9)]
>>> record = Record(id="1", text="Ada leest", calculus="linear", status="tagged", tokens=tokens)
>>> parse_backward(record, Options(pins=((0, read_type("np")), (1, read_type("np -su-> smain")))))
>>> record.status, record.readings[0].goal, record.readings[0].dependencies
('proved', smain, [(1, 'su', 0)])
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from msgspec import UNSET

from lambent.calculi import calculus_of
from lambent.calculi.linear import is_linear
from lambent.certify import Claim, TypedTerm, certify
from lambent.logic.errors import LambentError, LimitError
from lambent.logic.reduction import renumber
from lambent.logic.types import Arrow, Star, Type
from lambent.parsing.backward.assignments import MAX_ASSIGNMENTS, Assignment, assignments, imbalance
from lambent.parsing.backward.search import BackwardSearch, SplitProof
from lambent.parsing.backward.sequents import Premises
from lambent.parsing.backward.splitter import Contiguity, Splitter
from lambent.parsing.engine import Options
from lambent.prover.budget import Budget, BudgetError
from lambent.record import Record, is_word
from lambent.tagging.tagger import Supertags

STEPS = 400_000  # for a sentence
MAX_SYMBOLS = 20_000  # atoms and arrows, in one type for each word of a sentence
_SHARES = 4  # an assignment that is not the only one gets this part of the steps

SplitterFor = Callable[[Sequence[Type | None]], Splitter]
"""The splitter for a sentence, once its types are chosen."""


def parse_backward(record: Record, options: Options, splitter: SplitterFor | None = None, steps: int = STEPS) -> None:
    """Fill in the status, reason and readings of a record, from `options.pins` and its tokens' supertags.

    The status is `failed` if these types have no proof, and `undecided` if the search stopped before it could tell.
    """
    try:
        supertags = _given_types(record, options)
    except LambentError as error:
        record.status = "refused" if isinstance(error, LimitError) else "error"
        record.reason, record.readings = error.cause, []
        return
    budget, proofs, tried, complete = Budget(steps), list[tuple[Assignment, SplitProof]](), 0, True
    share = steps if all(len(found) == 1 for found in supertags) else steps // _SHARES
    try:
        for assignment in assignments(supertags, options.goal, budget):
            part = Budget(min(share, steps - budget.spent))
            choose = splitter(assignment.types) if splitter else Contiguity()
            search = BackwardSearch(Premises(assignment.types), choose, part, options.nbest - len(proofs))
            with suppress(BudgetError):
                proofs += [(assignment, found) for found in search.prove(assignment.goal)]
            tried += 1
            complete = complete and search.complete and part.spent <= part.steps and tried < MAX_ASSIGNMENTS
            if len(proofs) >= options.nbest:
                break
            budget.spend(part.spent + 10 * len(supertags))
    except BudgetError:
        complete = False
    claims = [
        Claim(TypedTerm(renumber(found.term), types, goal), 0.0 - round(cost + found.cost, 4))
        for (cost, types, goal), found in proofs
    ]
    record.readings, record.shallow = [], UNSET
    certify(record, sorted(claims, key=lambda claim: -claim.score), calculus_of(record), identity=id)
    if proofs:
        return
    if not complete:
        record.status, record.reason = "undecided", f"no proof was found within the budget of {steps:,} steps"
    else:
        record.reason = "the atoms balance, but there is no proof" if tried else _unbalanced(supertags, options.goal)


def _given_types(record: Record, options: Options) -> list[Supertags]:
    pins = dict(options.pins)
    if outside := [index for index in pins if not 0 <= index < len(record.tokens)]:
        raise LambentError(f"a type is pinned on token {outside[0]}, but there are {len(record.tokens)} tokens")
    supertags: list[Supertags] = []
    for index, token in enumerate(record.tokens):
        found = [(pins[index], 1.0)] if index in pins else token.supertags or [(None, 1.0)]
        supertags.append([(type_, share) for type_, share in found if type_ or not is_word(token.form)])
        if not supertags[-1]:
            raise LambentError(f"token {index}, {token.form!r}, has no type")
    if sum(max(type_.size if type_ else 0 for type_, _ in found) for found in supertags) > MAX_SYMBOLS:
        raise LimitError(f"the types have more than the limit of {MAX_SYMBOLS:,} symbols")
    for type_ in {type_: None for found in (*supertags, [(options.goal, 1.0)]) for type_, _ in found if type_}:
        if not all(is_linear(part) for part in _without_star(type_)):
            raise LambentError(f"the backward parser needs linear types, such as `np -su-> smain`, and not `{type_}`")
    return supertags


def _without_star(type_: Type) -> Iterator[Type]:
    match type_:
        case Arrow(Star(conjunct), result, _, ""):
            yield from (conjunct, result)
        case _:
            yield type_


def _unbalanced(supertags: Sequence[Supertags], goal: Type | None) -> str:
    surplus = imbalance([found[0][0] for found in supertags], goal)
    listed = ", ".join(f"{atom} {number:+d}" for atom, number in surplus.items()) or "nothing"
    wanted = "the goal should use all of it" if goal else "one atom should be left as the goal"
    return f"the atoms do not balance: the best types leave {listed}, and {wanted}"
