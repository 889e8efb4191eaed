r"""The multimodal rules: application, extraction, head wrap, quotation, products, node raising and gapping.

They are shortcuts for a chart, which cannot try postulates blindly. A gap starts where a functor lacks its argument,
and is carried up to the word that asks for it. An adverb is carried up to where its verb has all that follows it.

>>> from lambent.corpora.french.conventions import formula
>>> from lambent.parsing.chart import Chart
>>> from lambent.parsing.scores import Scores
>>> livre_que_Ada_lit = [formula(text) for text in ("n", r"(n\n)/(s/<1>[1]np)", "np", r"(np\s)/np")]
>>> [parse.proof.type for parse in Chart(LambekRules()).search(Scores.given(livre_que_Ada_lit))][0]
n
"""

from collections.abc import Hashable, Iterator
from functools import lru_cache

from msgspec import Struct

from lambent.corpora.french.conventions import expand, formula, is_modifier, passes_head, scheme, shape, with_feature
from lambent.logic.multimodal import EXTRACTION, WRAP, gap_of
from lambent.logic.postulates import Logic, find_logic
from lambent.logic.proofs import Proof
from lambent.logic.types import Arrow, Atom, Box, Diamond, Product, Type, Variable, arrows, under
from lambent.parsing.chart import Level
from lambent.parsing.lambek.proofs import build_proof
from lambent.parsing.lambek.states import (
    ANYWHERE,
    LEFT_EDGE,
    LENT,
    RIGHT_EDGE,
    Last,
    State,
    apart,
    derive,
    settled,
    solve,
    substitute,
)
from lambent.parsing.rules import Licence, Node, Step

MAX_PENDING = 3
NP, S, _CLAUSE = Atom("np"), Atom("s"), Atom("s", (Variable("clause"),))

# Costs are in log probability. The small ones choose among scopes that supertags and arcs cannot tell apart.
UNUSUAL_ORDER = 0.05
LATE_ADVERB = 0.5
RARE_RULE = 1.0
GOAL_COSTS = {
    formula(text): cost
    for texts, cost in {"txt": 0.0, "s np n": 0.1, r"pp np\s n\n s/s s\1s": 2.0}.items()
    for text in texts.split()
}
FUNCTOR_PIECE = 2.0


class LambekRules:
    """The rule set. The non-logical rules of `logic`, if it has any, are unary rules."""

    levels = (Level(0.1, 0.02, 20, 0.1, 6), Level(0.01, 1e-3, 60, 0.2, 8), Level(2e-4, 1e-5, 400, 0.6, 8))

    def __init__(self, logic: Logic | None = None) -> None:
        rules = (logic or find_logic("french")).rules
        self._changes = [(name, with_feature(given), with_feature(result)) for name, (given, result) in rules.items()]

    def lexical(self, type_: Type) -> list[Step]:
        return _priced(derive("word", (), State(scheme(type_))))

    def offers(self, type_: Type) -> tuple[list[Licence], list[Licence]]:
        offered: dict[str, list[Licence]] = {"\\": [], "/": [], "": []}
        for arrow in arrows(shape(expand(type_))):
            if wanted := _wanted_gap(arrow.argument):
                offered[arrow.direction].append(_GapLicence(LENT if _is_gapping(arrow) else wanted[0], wanted[1]))
            elif isinstance(arrow.argument, Product):
                offered[arrow.direction].append(_PairLicence(arrow.argument.left))
        return offered["\\"], offered["/"]

    def unary(self, state: State) -> Iterator[Step]:
        if state.last == "half":
            return
        yield from _wrap_up(state)
        for name, given, result in self._changes:
            if shape(given) is shape(state.type):
                yield from _priced(derive("rule", [state], State(result, state.pending), [(given, state.type)], name))

    def contacts(self, state: State) -> tuple[list[Hashable], list[Hashable]]:
        return ([], ["pair"]) if state.last == "half" else _contacts(shape(state.type))

    def combine(self, left: State, right: State) -> list[Step]:
        if right.last == "half" or len(left.pending) + len(right.pending) > MAX_PENDING:
            return []
        if left.last == "half":
            other = apart(right)
            return (
                [] if right.pending else _priced(derive("pair", (left, other), State(Product(left.type, other.type))))
            )
        steps: list[Step] = []
        right = apart(right)
        if isinstance(left.type, Arrow) and left.type.direction == "/":
            steps += _apply(left, right, 0)
        if isinstance(right.type, Arrow) and right.type.direction == "\\":
            steps += _wrap(left, right) if right.type.mode == WRAP else _apply(left, right, 1)
        if not left.pending:
            steps += _front(left, right)
        if not (left.pending or right.pending):
            steps += _quote(left, right)
        return steps

    def finish(self, state: State, goal: Type | None) -> float | None:
        if state.pending or state.last == "half":
            return None
        if goal is None:
            return GOAL_COSTS.get(shape(state.type))
        return None if solve([(state.type, with_feature(expand(goal)))]) is None else 0.0

    def piece(self, state: State) -> float | None:
        if state.pending or state.last == "half":
            return None
        return 0.0 if shape(state.type) in GOAL_COSTS else FUNCTOR_PIECE

    def prove(self, node: Node, goal: Type | None) -> Proof:
        signature = node.step.state.signature
        if goal is not None:
            signature = substitute(signature, solve([(signature[0], with_feature(expand(goal)))]) or {})
        return build_proof(node, settled(signature))


def _priced(step: Step | None, head: int = 0, cost: float = 0.0) -> list[Step]:
    return [Step(step.state, step.rule, head, cost)] if step else []


def _has(state: State, kind: str) -> bool:
    return any(isinstance(item, Diamond) and item.mode == kind for item in state.pending)


def _without(items: tuple[Type, ...], number: int) -> tuple[Type, ...]:
    return items[:number] + items[number + 1 :]


def _wanted_gap(wanted: Type) -> tuple[str, Type] | None:
    """The kind and the type of the gap that a phrase must have in order to be a `wanted`."""
    if not (isinstance(wanted, Arrow) and (gap := gap_of(wanted.argument))):
        return None
    if wanted.direction == "\\":
        return None if gap[0] == EXTRACTION else (LEFT_EDGE, gap[1])
    return ANYWHERE if gap[0] == EXTRACTION else RIGHT_EDGE, gap[1]


def _is_gapping(arrow: Arrow) -> bool:
    return isinstance(arrow.result, Arrow) and isinstance(arrow.result.argument, Box)


class _GapLicence(Struct, frozen=True, cache_hash=True):
    """For a gap of this kind and shape: a functor lacks its argument, an argument its verb, or a verb is lent."""

    kind: str
    gap: Type

    def __call__(self, state: State) -> list[Step]:
        type_, kind, gap = state.type, self.kind, self.gap
        if state.last == "half" or len(state.pending) == MAX_PENDING or _has(state, RIGHT_EDGE):
            return []
        if kind == LENT:
            return self._start("lend", state, type_, type_) if shape(type_) is gap and not state.pending else []
        if isinstance(type_, Arrow) and type_.mode != WRAP and shape(type_.argument) is gap:
            fits = type_.direction == "\\" and not state.pending if kind == LEFT_EDGE else type_.direction == "/"
            return self._start("gap", state, type_.result, type_.argument) if fits else []
        is_verb = kind == ANYWHERE and isinstance(gap, Arrow) and gap.result in (S, under(NP, S))
        if is_verb and isinstance(gap, Arrow) and gap.argument is shape(type_) and not state.pending:
            result = _CLAUSE if gap.result is S else under(NP, _CLAUSE)
            return self._start("elide", state, result, Arrow(type_, result, "", gap.direction))
        return []

    def _start(self, name: str, state: State, result: Type, missing: Type) -> list[Step]:
        return _priced(derive(name, [state], State(result, (*state.pending, Diamond(missing, self.kind)))))


class _PairLicence(Struct, frozen=True, cache_hash=True):
    """For a phrase of this shape to be the first half of a product."""

    first: Type

    def __call__(self, state: State) -> list[Step]:
        fits = shape(state.type) is self.first and not state.pending and state.last != "half"
        return _priced(derive("half", [state], State(state.type, (), "half"))) if fits else []


@lru_cache(maxsize=1 << 12)
def _contacts(type_: Type) -> tuple[list[Hashable], list[Hashable]]:
    """The ways in which a phrase of this shape can join its left neighbour, and its right one."""
    leftwards: list[Hashable] = [("/", type_), "pair", *(["take pair"] if isinstance(type_, Product) else [])]
    rightwards: list[Hashable] = [("\\", type_), (WRAP, type_), *((WRAP, arrow.result) for arrow in arrows(type_))]
    if not isinstance(type_, Arrow):
        return leftwards, rightwards
    argument, result = type_.argument, type_.result
    if type_.mode != WRAP:
        lacking = [argument.result] if isinstance(argument, Arrow) and _wanted_gap(argument) else []
        side = rightwards if type_.direction == "/" else leftwards
        side += [(type_.direction, wanted) for wanted in (argument, *lacking)]
        side.append("take pair" if type_.direction == "/" else "front")
    elif is_modifier(type_):
        leftwards.append((WRAP, argument))
        rightwards.append("front")
    else:
        leftwards += [(WRAP, argument), ("/", result)]
        rightwards += [("/", result.argument)] if isinstance(result, Arrow) else []
    return leftwards, rightwards


def _apply(left: State, right: State, side: int) -> Iterator[Step]:
    """The functor, which is on the given side, takes the other phrase: as it is, for its gap, or part by part."""
    functor, argument = (right, left) if side else (left, right)
    arrow = functor.type
    assert isinstance(arrow, Arrow)
    pending, daughters = left.pending + right.pending, (left, right)
    head = 1 - side if passes_head(arrow) else side
    edges = _has(left, RIGHT_EDGE) + _has(right, LEFT_EDGE)  # gaps that would no longer be at the edge
    if shape(arrow.argument) is shape(argument.type) and not edges:
        last, cost = _order(arrow, argument, functor)
        step = derive("apply", daughters, State(arrow.result, pending, last), [(arrow.argument, argument.type)], side)
        yield from _priced(step, head, cost + _lateness(functor, argument))
    elif (gap := _wanted_gap(arrow.argument)) and isinstance(arrow.argument, Arrow):
        kind = LENT if _is_gapping(arrow) else gap[0]
        if shape(arrow.argument.result) is not shape(argument.type):
            return
        if edges > (kind == (RIGHT_EDGE if side else LEFT_EDGE)):
            return
        for number, item in enumerate(argument.pending, 0 if side else len(left.pending)):
            if isinstance(item, Diamond) and item.mode == kind:
                equations = [(arrow.argument.result, argument.type), (gap[1], item.body)]
                rest, cost = _without(pending, number), _lateness(functor, argument)
                if kind != LENT:
                    name, result = "close on the left" if side else "close on the right", State(arrow.result, rest)
                    yield from _priced(derive(name, daughters, result, equations, number), head, cost)
                elif isinstance(arrow.result, Arrow):
                    for name, kept in (("return", rest), ("lend again", pending)):
                        result = State(arrow.result.result, kept)
                        yield from _priced(derive(name, daughters, result, equations, number), head, cost)
    elif not side and isinstance(argument.type, Product) and not edges:
        yield from _take_pair(functor, argument, arrow, argument.type)


def _order(arrow: Arrow, argument: State, functor: State) -> tuple[Last, float]:
    """Nouns and clauses take what precedes them before what follows; verb phrases take adverbs before `ne`."""
    if not is_modifier(arrow):
        return functor.last if arrow.direction == "\\" and arrow.argument is NP else "", 0.0
    if isinstance(arrow.result, Atom):
        if arrow.direction == "\\":
            return "after", 0.0
        return "", UNUSUAL_ORDER * (argument.last == "after")
    return "before" if arrow.direction == "/" and shape(arrow.result) is shape(under(NP, S)) else "", 0.0


def _lateness(functor: State, argument: State) -> float:
    """The cost of carrying an adverb past the first phrase that it can modify."""
    late = sum(isinstance(item, Arrow) for item in argument.pending)
    late += sum(isinstance(item, Arrow) and _core(functor.type, item) is not None for item in functor.pending)
    return LATE_ADVERB * late


def _core(type_: Type, adverb: Arrow) -> tuple[Type, Type] | None:
    """The part of a type that an adverb takes, if only atoms on the left are missing, and the new type."""
    if shape(type_) is shape(adverb.argument):
        return type_, adverb.result
    if not (isinstance(type_, Arrow) and type_.direction == "\\" and isinstance(type_.argument, Atom)):
        return None
    if type_.mode == WRAP or shape(adverb.argument) is not shape(adverb.result):
        return None
    inner = _core(type_.result, adverb)
    return inner and (inner[0], under(type_.argument, inner[1]))


def _wrap(left: State, right: State) -> list[Step]:
    """A functor of mode 1 applies at once if it can, and otherwise waits in a phrase that will become its argument."""
    adverb = right.type
    assert isinstance(adverb, Arrow)
    modifies = shape(adverb.argument) is shape(adverb.result)
    if right.pending and (_has(left, RIGHT_EDGE) or any(isinstance(item, Arrow) for item in right.pending)):
        return []
    if _has(right, LEFT_EDGE):
        return []
    if core := _core(left.type, adverb):
        result = State(core[1], left.pending + right.pending, "after" if modifies else "")
        cost = UNUSUAL_ORDER * (left.last == "before") + _lateness(left, right)
        return _priced(derive("wrap", (left, right), result, [(core[0], adverb.argument)]), int(not modifies), cost)
    becomes = any(shape(arrow.result) is shape(adverb.argument) for arrow in arrows(left.type))
    if modifies and becomes and not right.pending and len(left.pending) < MAX_PENDING:
        return _priced(derive("wait", (left, right), State(left.type, (*left.pending, adverb))))
    return []


def _front(left: State, right: State) -> list[Step]:
    """An adverb of mode 1 stands before its verb phrase, as in `qui, en principe, décide`."""
    adverb = left.type
    if not (isinstance(adverb, Arrow) and adverb.mode == WRAP and is_modifier(adverb)) or _has(right, LEFT_EDGE):
        return []
    right = apart(right)
    if not (core := _core(right.type, adverb)) or core[0] is right.type or _has(right, RIGHT_EDGE):
        return []
    step = derive("front", (left, right), State(core[1], right.pending), [(core[0], adverb.argument)])
    return _priced(step, 1, RARE_RULE + _lateness(left, right))


def _wrap_up(state: State) -> list[Step]:
    """Apply the first waiting adverb that can be applied."""
    for number, item in enumerate(state.pending):
        if isinstance(item, Arrow) and (core := _core(state.type, item)):
            result = State(core[1], _without(state.pending, number), "after")
            return _priced(derive("wrap up", [state], result, [(core[0], item.argument)], number))
    return []


def _quote(left: State, right: State) -> list[Step]:
    r"""A verb `s\1A` that reports a sentence joins its auxiliary or its subject before it takes that sentence."""
    for side, (verb, other) in enumerate([(left.type, right.type), (right.type, left.type)]):
        if isinstance(verb, Arrow) and verb.mode == WRAP and verb.direction == "\\" and not is_modifier(verb):
            functor, argument = (other, verb.result) if side else (verb.result, other)
            if isinstance(functor, Arrow) and functor.direction == "/" and shape(functor.argument) is shape(argument):
                result = State(under(verb.argument, functor.result, WRAP))
                return _priced(derive("quote", (left, right), result, [(functor.argument, argument)]))
    return []


def _take_pair(functor: State, pair: State, arrow: Arrow, product: Product) -> list[Step]:
    """A verb takes a product: two arguments, or an argument and an adverb."""
    equations, second = [(arrow.argument, product.left)], product.right
    if (gap := gap_of(second)) and isinstance(arrow.result, Arrow) and arrow.result.direction == "/":
        equations.append((arrow.result.argument, gap[1]))
        result = arrow.result.result
    elif isinstance(second, Arrow) and second.mode == WRAP and (core := _core(arrow.result, second)):
        equations.append((core[0], second.argument))
        result = core[1]
    else:
        return []
    return _priced(derive("take pair", (functor, pair), State(result, functor.pending + pair.pending), equations))
