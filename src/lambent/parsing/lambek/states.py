r"""The state of a phrase in the multimodal chart: its type, and what it still carries for a larger phrase to settle.

Types here are schemes, whose features may be variables. A word's own type is known only when the whole derivation is,
so each use of a rule can say what its daughters must be, given what it has to be itself.

>>> from lambent.calculi.lambek.supertags import formula, scheme, spell
>>> ne, partir = (State(scheme(formula(text))) for text in (r"(np\s)/(np\s)", r"np\s_inf"))
>>> [step] = derive("apply", (ne, partir), State(ne.type.result), [(ne.type.argument, partir.type)])
>>> [spell(daughter[0]) for daughter in step.rule[(step.state.type,)]]
[(np\s_inf)/(np\s_inf), np\s_inf]
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from lambent.calculi.lambek.supertags import spell, with_feature
from lambent.logic.types import Arrow, Diamond, Type, Variable, substituted
from lambent.logic.unification import instantiate, unify, variables
from lambent.parsing.rules import Step

Signature = tuple[Type, ...]  # a state's type, and then what is pending in it
Equations = tuple[tuple[Type, Type], ...]
Substitution = tuple[tuple[Type, Type], ...]  # variables and their values; a tuple, so that results can be cached
Last = Literal["", "before", "after", "half", "inverted"]

MAX_PENDING = 3
# A gap `A` is pending as `Diamond(A, kind)`. A lent verb is a gap that the first of some gapped clauses leaves.
ANYWHERE, RIGHT_EDGE, LEFT_EDGE, LENT = "anywhere", "right", "left", "lent"
_cached = lru_cache(maxsize=1 << 15)


class State(Struct, frozen=True, gc=False):
    """`pending` holds gaps, and adverbs that wait for their verb's arguments.

    `last` says which kind of modifier came last, so that one order of modifiers can be preferred, or that the phrase
    is the first half of a product, or that it is an auxiliary with its verb phrase and lacks only its subject.
    """

    type: Type
    pending: tuple[Type, ...] = ()
    last: Last = ""

    @property
    def signature(self) -> Signature:
        return (self.type, *self.pending)

    @property
    def is_complete(self) -> bool:
        return not self.pending and self.last != "half"

    @property
    def adverbs(self) -> list[Arrow]:
        return [item for item in self.pending if isinstance(item, Arrow)]

    def has_gap(self, kind: str) -> bool:
        return bool(self.pending) and any(isinstance(item, Diamond) and item.mode == kind for item in self.pending)


class Use(dict[Signature, tuple[Signature, ...]]):
    """A use of the rule `name`. It leads from its result's signature, once that is known, to those of its daughters.

    `detail` is the number of the pending item that the rule settles, or what else the rule needs to be repeated.
    """

    __slots__ = ("_daughters", "_equations", "_result", "detail", "name")

    def __init__(
        self, name: str, detail: int | str, daughters: Sequence[State], result: State, equations: Equations
    ) -> None:
        self.name, self.detail = name, detail
        self._daughters, self._result, self._equations = daughters, result, equations

    def __missing__(self, known: Signature) -> tuple[Signature, ...]:
        solution = solve((*self._equations, *zip(self._result.signature, known, strict=True))) or ()
        self[known] = found = tuple(settled(daughter.signature, solution) for daughter in self._daughters)
        return found


def derive(
    name: str,
    daughters: Sequence[State],
    result: State,
    equations: Iterable[tuple[Type, Type]] = (),
    *,
    detail: int | str = 0,
    head: int = 0,
    cost: float = 0.0,
) -> list[Step]:
    """The step from `daughters` to `result`, or none if the equations between their types cannot be solved."""
    equations = tuple(equations)
    if (solution := solve(equations)) is None:
        return []
    signature = _renamed(tuple([_substitute(type_, solution) for type_ in result.signature]), "")
    state = State(signature[0], signature[1:], result.last)
    return [Step(state, Use(name, detail, daughters, result, equations), head, cost)]


@_cached
def apart(state: State) -> State:
    """The state with variables that no state in the chart has."""
    signature = _renamed(state.signature, "other")
    return State(signature[0], signature[1:], state.last)


def without(pending: tuple[Type, ...], number: int) -> tuple[Type, ...]:
    return pending[:number] + pending[number + 1 :]


def settled(signature: Signature, solution: Substitution) -> Signature:
    """The signature under a solution, with the default for each feature that is still unknown."""
    return tuple(with_feature(spell(_substitute(type_, solution))) for type_ in signature)


@_cached
def solve(equations: Equations) -> Substitution | None:
    bindings: dict[Variable, Type] = {}
    for left, right in equations:
        if left is not right:
            if (extended := unify(left, right, bindings)) is None:
                return None
            bindings = extended
    return tuple((variable, instantiate(value, bindings)) for variable, value in bindings.items())


@_cached
def _substitute(type_: Type, substitution: Substitution) -> Type:
    return substituted(type_, dict(substitution)) if substitution and _variables(type_) else type_


@_cached
def _renamed(signature: Signature, prefix: str) -> Signature:
    """The signature with its variables numbered in order, so that states which differ only in names are equal."""
    found = dict.fromkeys(variable for type_ in signature for variable in _variables(type_))
    names = tuple((variable, Variable(f"{prefix}{number}")) for number, variable in enumerate(found))
    return tuple([_substitute(type_, names) for type_ in signature])


_variables = _cached(variables)
