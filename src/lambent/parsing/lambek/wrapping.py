r"""Head wrap: the rules for functors of mode 1, which are adverbs `s\1s` and verbs that report a quotation.

An adverb may stand between a verb and its arguments. It is then pending in the phrase, until the verb has all that
follows it.

>>> from lambent.calculi.lambek.supertags import formula
>>> [step.state for step in wrap(State(formula(r"(np\s)/np")), State(formula(r"s\1s")))]
[State(type=(np\s)/np, pending=(s\1s,), last='')]
"""

from functools import lru_cache

from lambent.calculi.lambek.multimodal import WRAP
from lambent.calculi.lambek.supertags import is_modifier, shape
from lambent.logic.types import Arrow, Atom, Type, arrows, under
from lambent.parsing.lambek.states import LEFT_EDGE, MAX_PENDING, RIGHT_EDGE, State, derive, without
from lambent.parsing.rules import Step

# Costs are in log probability. The small ones choose among scopes that supertags and arcs cannot tell apart.
UNUSUAL_ORDER = 0.05
LATE_ADVERB = 0.5
FRONTED_ADVERB = 1.0


def wrap(left: State, right: State) -> list[Step]:
    """A functor of mode 1 applies at once if it can, and otherwise waits in a phrase that will become its argument."""
    adverb = right.type
    assert isinstance(adverb, Arrow)
    modifies = shape(adverb.argument) is shape(adverb.result)
    if right.pending and (left.has_gap(RIGHT_EDGE) or right.has_gap(LEFT_EDGE) or right.adverbs):
        return []
    if core := modified_core(left.type, adverb):
        result = State(core[1], left.pending + right.pending, "after" if modifies else "")
        cost = UNUSUAL_ORDER * (left.last == "before") + lateness(left, right)
        return derive("wrap", (left, right), result, [(core[0], adverb.argument)], head=int(not modifies), cost=cost)
    becomes = any(shape(arrow.result) is shape(adverb.argument) for arrow in arrows(left.type))
    if modifies and becomes and not right.pending and len(left.pending) < MAX_PENDING:
        return derive("wait", (left, right), State(left.type, (*left.pending, adverb)))
    return []


def wrap_up(state: State) -> list[Step]:
    """Apply the first waiting adverb that can be applied."""
    for number, item in enumerate(state.pending):
        if isinstance(item, Arrow) and (core := modified_core(state.type, item)):
            result = State(core[1], without(state.pending, number), "after")
            return derive("wrap up", [state], result, [(core[0], item.argument)], detail=number)
    return []


def front(left: State, right: State) -> list[Step]:
    """An adverb stands before its verb phrase, as in `qui, en principe, décide`."""
    adverb = left.type
    if left.pending or not (isinstance(adverb, Arrow) and adverb.mode == WRAP and is_modifier(adverb)):
        return []
    core = modified_core(right.type, adverb)
    if not core or core[0] is right.type or right.has_gap(LEFT_EDGE) or right.has_gap(RIGHT_EDGE):
        return []
    result, cost = State(core[1], right.pending), FRONTED_ADVERB + lateness(left, right)
    return derive("front", (left, right), result, [(core[0], adverb.argument)], head=1, cost=cost)


def quote(left: State, right: State) -> list[Step]:
    r"""A verb `s\1A` that reports a sentence joins its auxiliary or its subject before it takes that sentence."""
    if left.pending or right.pending:
        return []
    for side, (verb, other) in enumerate([(left.type, right.type), (right.type, left.type)]):
        if isinstance(verb, Arrow) and verb.mode == WRAP and verb.direction == "\\" and not is_modifier(verb):
            functor, argument = (other, verb.result) if side else (verb.result, other)
            if isinstance(functor, Arrow) and functor.direction == "/" and shape(functor.argument) is shape(argument):
                result = State(under(verb.argument, functor.result, WRAP))
                return derive("quote", (left, right), result, [(functor.argument, argument)])
    return []


def lateness(functor: State, argument: State) -> float:
    """The cost of carrying an adverb past the first phrase that it can modify."""
    late = [adverb for adverb in functor.adverbs if modified_core(functor.type, adverb)]
    return LATE_ADVERB * (len(argument.adverbs) + len(late))


@lru_cache(maxsize=1 << 14)
def modified_core(type_: Type, adverb: Arrow) -> tuple[Type, Type] | None:
    """The part of a type that an adverb takes, if only atoms on the left are missing, and the new type."""
    if shape(type_) is shape(adverb.argument):
        return type_, adverb.result
    if not (isinstance(type_, Arrow) and type_.direction == "\\" and isinstance(type_.argument, Atom)):
        return None
    if type_.mode == WRAP or shape(adverb.argument) is not shape(adverb.result):
        return None
    inner = modified_core(type_.result, adverb)
    return inner and (inner[0], under(type_.argument, inner[1]))
