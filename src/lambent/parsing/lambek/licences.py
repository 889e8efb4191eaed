r"""Gaps and products, which a phrase may start only where some word of the sentence asks for one.

>>> from lambent.calculi.lambek.supertags import formula
>>> _, [licence] = offers(formula(r"(n\n)/(s/<1>[1]np)"))
>>> [step.state for step in licence(State(formula(r"(np\s)/np")))]
[State(type=np\s, pending=(<anywhere>np,), last='')]
"""

from msgspec import Struct

from lambent.calculi.lambek.multimodal import EXTRACTION, WRAP, gap_of
from lambent.calculi.lambek.supertags import expand, is_modifier, shape
from lambent.logic.types import Arrow, Atom, Box, Diamond, Product, Type, Variable, arrows, over, under
from lambent.parsing.lambek.states import ANYWHERE, LEFT_EDGE, LENT, MAX_PENDING, RIGHT_EDGE, State, derive
from lambent.parsing.rules import Licence, Step

MODIFIED_GAP = 8.0  # the cost of extracting a word from under its modifier, as if `Jean` modified a gap
INVERTED_GAP = 8.0  # the cost of extracting an inverted subject, which comes before the object: `que lit Marie`
_NP, _S, _CLAUSE = Atom("np"), Atom("s"), Atom("s", (Variable("clause"),))
_INVERTED = over(over(_S, _NP), _NP)
_VERB_RESULTS: dict[Type, Type] = {_S: _CLAUSE, under(_NP, _S): under(_NP, _CLAUSE)}  # by shape, with any feature


def offers(supertag: Type) -> tuple[list[Licence], list[Licence]]:
    """The licences that a word gives to phrases on its left, and to those on its right."""
    offered: dict[str, list[Licence]] = {"\\": [], "/": [], "": []}
    for arrow in arrows(shape(expand(supertag))):
        if wanted := wanted_gap(arrow):
            offered[arrow.direction].append(_GapLicence(*wanted))
        elif isinstance(arrow.argument, Product):
            offered[arrow.direction].append(_PairLicence(arrow.argument.left))
    return offered["\\"], offered["/"]


def wanted_gap(functor: Arrow) -> tuple[str, Type] | None:
    """The kind and the type of the gap that a functor's argument must have."""
    wanted, result = functor.argument, functor.result
    if not (isinstance(wanted, Arrow) and (gap := gap_of(wanted.argument))):
        return None
    mode, missing = gap
    if wanted.direction == "\\" and mode == EXTRACTION:
        return None
    if isinstance(result, Arrow) and isinstance(result.argument, Box):  # a coordinator of gapped clauses
        return LENT, missing
    return LEFT_EDGE if wanted.direction == "\\" else ANYWHERE if mode == EXTRACTION else RIGHT_EDGE, missing


class _GapLicence(Struct, frozen=True, cache_hash=True):
    """For a gap of this kind and shape: a functor lacks its argument, an argument its verb, or a verb is lent."""

    kind: str
    gap: Type

    def __call__(self, state: State) -> list[Step]:
        type_, kind, gap = state.type, self.kind, self.gap
        if state.last in ("half", "inverted") or len(state.pending) == MAX_PENDING or state.has_gap(RIGHT_EDGE):
            return []
        if kind == LENT:
            return self._start("lend", state, type_, type_) if shape(type_) is gap and not state.pending else []
        if isinstance(type_, Arrow) and type_.mode != WRAP and shape(type_.argument) is gap:
            fits = type_.direction == "\\" and not state.pending if kind == LEFT_EDGE else type_.direction == "/"
            cost = MODIFIED_GAP * is_modifier(type_) + INVERTED_GAP * (shape(type_) is _INVERTED)
            return self._start("gap", state, type_.result, type_.argument, cost * (kind == ANYWHERE)) if fits else []
        if kind != ANYWHERE or state.pending or not isinstance(gap, Arrow):
            return []
        if gap.argument is shape(type_) and (result := _VERB_RESULTS.get(gap.result)):
            return self._start("elide", state, result, Arrow(type_, result, "", gap.direction))
        return []

    def _start(self, name: str, state: State, result: Type, missing: Type, cost: float = 0.0) -> list[Step]:
        return derive(name, [state], State(result, (*state.pending, Diamond(missing, self.kind))), cost=cost)


class _PairLicence(Struct, frozen=True, cache_hash=True):
    """For a phrase of this shape to be the first half of a product."""

    first: Type

    def __call__(self, state: State) -> list[Step]:
        fits = shape(state.type) is self.first and state.is_complete
        return derive("half", [state], State(state.type, (), "half")) if fits else []
