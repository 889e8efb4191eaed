r"""The multimodal rules: application, extraction, head wrap, quotation, products, node raising and gapping.

They are shortcuts for a chart, which cannot try postulates blindly. A gap starts where a functor lacks its argument,
and is carried up to the word that asks for it. An adverb is carried up to where its verb has all that follows it.

>>> from lambent.parsing.chart import Chart
>>> from lambent.parsing.scores import Scores
>>> livre_que_Ada_lit = [formula(text) for text in ("n", r"(n\n)/(s/<1>[1]np)", "np", r"(np\s)/np")]
>>> [parse.proof.type for parse in Chart(LambekRules()).search(Scores.given(livre_que_Ada_lit))][0]
n
"""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from lambent.calculi.lambek.multimodal import WRAP
from lambent.calculi.lambek.supertags import expand, formula, is_modifier, scheme, shape, with_feature
from lambent.logic.proofs import Proof
from lambent.logic.structures import Logic
from lambent.logic.types import Arrow, Product, Type, arrows
from lambent.parsing.lambek.application import apply
from lambent.parsing.lambek.licences import offers, wanted_gap
from lambent.parsing.lambek.proofs import build_proof
from lambent.parsing.lambek.states import MAX_PENDING, State, Substitution, apart, derive, settled, solve
from lambent.parsing.lambek.wrapping import front, quote, wrap, wrap_up
from lambent.parsing.rules import Contacts, Level, Licence, Node, Step

# What a whole sentence may be, and what that takes from its log probability.
GOAL_COSTS = {
    formula(text): cost
    for texts, cost in {"txt": 0.0, "s np n": 0.1, r"pp np\s n\n s/s s\1s": 2.0}.items()
    for text in texts.split()
}
ODD_PIECE = 2.0  # the cost of gluing a phrase that could not be a sentence
_HALF: Contacts = frozenset(), frozenset({"pair"})


class LambekRules:
    """A rule set for the chart. The non-logical rules of `logic`, if it has any, are unary rules."""

    levels: tuple[Level, ...] = (
        Level(0.03, 0.01, 20, 0.1, 6),
        Level(0.005, 1e-3, 60, 0.2, 8),
        Level(2e-4, 1e-5, 400, 0.6, 8),
    )

    def __init__(self, logic: Logic | None = None) -> None:
        rules = logic.rules if logic else {}
        self._changes = [(name, with_feature(given), with_feature(result)) for name, (given, result) in rules.items()]

    def lexical(self, type_: Type) -> list[Step]:
        return derive("word", (), State(scheme(type_)))

    def offers(self, type_: Type) -> tuple[list[Licence], list[Licence]]:
        return offers(type_)

    def unary(self, state: State) -> list[Step]:
        if state.last == "half":
            return []
        steps = wrap_up(state)
        for name, given, result in self._changes:
            if shape(given) is shape(state.type):
                steps += derive("rule", [state], State(result, state.pending), [(given, state.type)], detail=name)
        return steps

    def contacts(self, state: State) -> Contacts:
        return _HALF if state.last == "half" else _contacts(shape(state.type))

    def combine(self, left: State, right: State) -> list[Step]:
        if right.last == "half" or len(left.pending) + len(right.pending) > MAX_PENDING:
            return []
        right = apart(right)
        if left.last == "half":
            return [] if right.pending else derive("pair", (left, right), State(Product(left.type, right.type)))
        steps: list[Step] = []
        if isinstance(left.type, Arrow) and left.type.direction == "/":
            steps += apply(left, right, 0)
        if isinstance(right.type, Arrow) and right.type.direction == "\\":
            steps += wrap(left, right) if right.type.mode == WRAP else apply(left, right, 1)
        return steps + front(left, right) + quote(left, right)

    def finish(self, state: State, goal: Type | None) -> float | None:
        if not state.is_complete or _as_goal(state, goal) is None:
            return None
        return 0.0 if goal else GOAL_COSTS.get(shape(state.type))

    def piece(self, state: State) -> float | None:
        if not state.is_complete:
            return None
        return 0.0 if shape(state.type) in GOAL_COSTS else ODD_PIECE

    def complete(self, proof: Proof, words: Sequence[str]) -> Proof:
        return proof

    def prove(self, node: Node, goal: Type | None) -> Proof:
        state = node.step.state
        return build_proof(node, settled(state.signature, _as_goal(state, goal) or ()))


def _as_goal(state: State, goal: Type | None) -> Substitution | None:
    """What makes a phrase's type the goal, if anything does."""
    return solve(((state.type, with_feature(expand(goal))),)) if goal else ()


@lru_cache(maxsize=1 << 12)
def _contacts(type_: Type) -> Contacts:
    """The ways in which a phrase of this shape can join its left neighbour, and its right one."""
    leftwards: set[Hashable] = {("/", type_), "pair", *(["take pair"] if isinstance(type_, Product) else [])}
    rightwards: set[Hashable] = {("\\", type_), (WRAP, type_), *((WRAP, arrow.result) for arrow in arrows(type_))}
    match type_:
        case Arrow(argument, _, _, direction) if type_.mode != WRAP:
            side = rightwards if direction == "/" else leftwards
            side |= {(direction, argument), "take pair" if direction == "/" else "front"}
            if isinstance(argument, Arrow) and wanted_gap(type_):
                side.add((direction, argument.result))
        case Arrow(argument) if is_modifier(type_):
            leftwards.add((WRAP, argument))
            rightwards.add("front")
        case Arrow(argument, result):
            leftwards |= {(WRAP, argument), ("/", result)}
            rightwards |= {("/", result.argument)} if isinstance(result, Arrow) else set()
    return frozenset(leftwards), frozenset(rightwards)
