r"""The state of a phrase in the multimodal chart: its type, and what it still carries for a larger phrase to settle.

Types here are schemes, whose features may be variables. A word's own type is known only when the whole derivation is,
so each use of a rule can say what its daughters must be, given what it has to be itself.

>>> from lambent.corpora.french.conventions import formula, scheme, spell
>>> ne, partir = (State(scheme(formula(text))) for text in (r"(np\s)/(np\s)", r"np\s_inf"))
>>> step = derive("apply", (ne, partir), State(ne.type.result), [(ne.type.argument, partir.type)])
>>> [spell(daughter[0]) for daughter in step.rule[(step.state.type,)]]
[(np\s_inf)/(np\s_inf), np\s_inf]
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from lambent.corpora.french.conventions import spell, with_feature
from lambent.logic.types import Type, Variable, map_parts
from lambent.logic.unification import unify, variables
from lambent.parsing.rules import Step

Signature = tuple[Type, ...]  # a state's type, and then what is pending in it
Last = Literal["", "before", "after", "half"]

# A gap `A` is pending as `Diamond(A, kind)`. A lent verb is a gap that the first of some gapped clauses leaves.
ANYWHERE, RIGHT_EDGE, LEFT_EDGE, LENT = "anywhere", "right", "left", "lent"


class State(NamedTuple):
    """`pending` holds gaps, and adverbs that wait for their verb's arguments.

    `last` says which kind of modifier came last, so that one order of modifiers can be preferred, or that the phrase
    is the first half of a product.
    """

    type: Type
    pending: tuple[Type, ...] = ()
    last: Last = ""

    @property
    def signature(self) -> Signature:
        return (self.type, *self.pending)


class Use(dict[Signature, tuple[Signature, ...]]):
    """A use of the rule `name`. It leads from its result's signature, once that is known, to those of its daughters.

    `detail` is the number of the pending item that the rule settles, or what else the rule needs to be repeated.
    """

    def __init__(self, name: str, detail: int | str, result: Signature, daughters: Sequence[Signature]) -> None:
        self.name, self.detail, self._result, self._daughters = name, detail, result, daughters

    def __missing__(self, result: Signature) -> tuple[Signature, ...]:
        bindings = solve(zip(self._result, result, strict=True)) or {}
        self[result] = found = tuple(settled(substitute(daughter, bindings)) for daughter in self._daughters)
        return found


def derive(
    name: str,
    daughters: Sequence[State],
    result: State,
    equations: Iterable[tuple[Type, Type]] = (),
    detail: int | str = 0,
) -> Step | None:
    """The step from `daughters` to `result`, if the equations between their types can be solved."""
    if (bindings := solve(equations)) is None:
        return None
    signature = substitute(result.signature, bindings)
    use = Use(name, detail, signature, [substitute(daughter.signature, bindings) for daughter in daughters])
    type_, *pending = renamed(signature, "")
    return Step(State(type_, tuple(pending), result.last), use)


def apart(state: State) -> State:
    """The state with variables that no state in the chart has."""
    type_, *pending = renamed(state.signature, "other")
    return State(type_, tuple(pending), state.last)


def settled(signature: Signature) -> Signature:
    """The signature with the default for each feature that is still unknown."""
    return tuple(with_feature(spell(type_)) for type_ in signature)


def solve(equations: Iterable[tuple[Type, Type]]) -> dict[Variable, Type] | None:
    bindings: dict[Variable, Type] | None = {}
    for left, right in equations:
        if left is not right and (bindings := unify(left, right, bindings)) is None:
            return None
    return bindings


def substitute(signature: Signature, bindings: dict[Variable, Type]) -> Signature:
    def change(type_: Type) -> Type:
        if type_ in bindings:
            return change(bindings[type_])
        return map_parts(change, type_) if _variables(type_) else type_

    return tuple(map(change, signature)) if bindings else signature


@lru_cache(maxsize=1 << 14)
def renamed(signature: Signature, prefix: str) -> Signature:
    """The signature with its variables numbered in order, so that states which differ only in names are equal."""
    found = dict.fromkeys(variable for type_ in signature for variable in _variables(type_))
    names = {variable: Variable(f"{prefix}{number}") for number, variable in enumerate(found)}

    def change(type_: Type) -> Type:
        return names[type_] if type_ in names else map_parts(change, type_) if _variables(type_) else type_

    return tuple(map(change, signature))


_variables = lru_cache(maxsize=1 << 14)(variables)
