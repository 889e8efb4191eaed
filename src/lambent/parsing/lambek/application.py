r"""Application: a functor takes its neighbour as it is, for the gap in it, or as the two parts of a product.

>>> from lambent.calculi.lambek.supertags import formula
>>> [(step.state.type, step.head) for step in apply(State(formula("np")), State(formula(r"np\s")), side=1)]
[(s, 1)]
"""

from lambent.calculi.lambek.multimodal import WRAP, gap_of
from lambent.calculi.lambek.supertags import is_modifier, passes_head, shape
from lambent.logic.types import Arrow, Atom, Diamond, Product, Type, over, under
from lambent.parsing.lambek.licences import wanted_gap
from lambent.parsing.lambek.states import LEFT_EDGE, LENT, RIGHT_EDGE, Last, State, derive, without
from lambent.parsing.lambek.wrapping import UNUSUAL_ORDER, lateness, modified_core
from lambent.parsing.rules import Step

_NP = Atom("np")
_VERB_PHRASE = under(_NP, Atom("s"))
_INVERTED_AUXILIARY = over(over(Atom("s"), _NP), _VERB_PHRASE)  # the subject that follows is never a gap


def apply(left: State, right: State, side: int) -> list[Step]:
    """`side` is that of the functor: 0 for the left, 1 for the right."""
    functor, argument = (right, left) if side else (left, right)
    arrow = functor.type
    assert isinstance(arrow, Arrow)
    enclosed = left.has_gap(RIGHT_EDGE) + right.has_gap(LEFT_EDGE)  # gaps that would no longer be at an edge
    head = 1 - side if passes_head(arrow) else side
    if shape(arrow.argument) is shape(argument.type) and not enclosed:
        last, cost = _modifier_order(arrow, functor, argument)
        result, equations = State(arrow.result, left.pending + right.pending, last), [(arrow.argument, argument.type)]
        cost += lateness(functor, argument)
        return derive("apply", (left, right), result, equations, detail=side, head=head, cost=cost)
    if gap := wanted_gap(arrow):
        closes_an_edge = gap[0] == (RIGHT_EDGE if side else LEFT_EDGE)
        return [] if enclosed > closes_an_edge else _close_gap(left, right, side, head, *gap)
    return _take_pair(left, right) if not (side or enclosed) else []


def _modifier_order(arrow: Arrow, functor: State, argument: State) -> tuple[Last, float]:
    """Nouns and clauses take what precedes them before what follows; verb phrases take adverbs before `ne`."""
    if shape(arrow) is _INVERTED_AUXILIARY:
        return "inverted", 0.0
    if not is_modifier(arrow):
        return functor.last if arrow.direction == "\\" and arrow.argument is _NP else "", 0.0
    if isinstance(arrow.result, Atom):
        return ("after", 0.0) if arrow.direction == "\\" else ("", UNUSUAL_ORDER * (argument.last == "after"))
    return "before" if arrow.direction == "/" and shape(arrow.result) is _VERB_PHRASE else "", 0.0


def _close_gap(left: State, right: State, side: int, head: int, kind: str, missing: Type) -> list[Step]:
    """Withdraw any fitting gap of the argument. A lent verb returns to its clause, or stays out for another."""
    functor, argument = (right, left) if side else (left, right)
    arrow = functor.type
    assert isinstance(arrow, Arrow) and isinstance(arrow.argument, Arrow)
    if shape(arrow.argument.result) is not shape(argument.type):
        return []
    pending, cost, steps = left.pending + right.pending, lateness(functor, argument), []
    for number, item in enumerate(argument.pending, 0 if side else len(left.pending)):
        if isinstance(item, Diamond) and item.mode == kind:
            equations, rest = [(arrow.argument.result, argument.type), (missing, item.body)], without(pending, number)
            if kind == LENT and isinstance(arrow.result, Arrow):
                clause = arrow.result.result
                results = {"return": State(clause, rest), "lend again": State(clause, pending)}
            else:
                results = {"close on the left" if side else "close on the right": State(arrow.result, rest)}
            for name, result in results.items():
                steps += derive(name, (left, right), result, equations, detail=number, head=head, cost=cost)
    return steps


def _take_pair(functor: State, pair: State) -> list[Step]:
    """A verb takes a product: two arguments, or an argument and an adverb."""
    arrow, product = functor.type, pair.type
    if not (isinstance(arrow, Arrow) and isinstance(product, Product)):
        return []
    equations, second = [(arrow.argument, product.left)], product.right
    if (gap := gap_of(second)) and isinstance(arrow.result, Arrow) and arrow.result.direction == "/":
        equations.append((arrow.result.argument, gap[1]))
        result = arrow.result.result
    elif isinstance(second, Arrow) and second.mode == WRAP and (core := modified_core(arrow.result, second)):
        equations.append((core[0], second.argument))
        result = core[1]
    else:
        return []
    return derive("take pair", (functor, pair), State(result, functor.pending + pair.pending), equations)
