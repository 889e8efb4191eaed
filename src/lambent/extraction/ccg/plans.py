r"""A plan is a binary tree without categories. Given the category of the whole, it gives a derivation.

Categories go down from the root, as in CCGbank: a functor takes its argument's category, and a modifier is `X/X` or
`X\X`. Rules are then chosen on the way up, and composition and type raising pass a gap to the word that binds it.

>>> from lambent.logic.proofs import steps
>>> plan = Argument(Leaf(1), Change(Leaf(0), N), NP, "\\")
>>> [step.type for step in steps(realise(plan, category("S[dcl]")))]
[S[dcl], NP, N, S[dcl]\NP]
"""

from typing import NamedTuple

from lambent.calculi.ccg.notation import category
from lambent.calculi.ccg.type_changing import type_change
from lambent.logic.categories import COMMA, NP, N, featureless, is_modifier, matches
from lambent.logic.ccg import BACKWARD, FORWARD, combine, derive
from lambent.logic.errors import ProofError
from lambent.logic.proofs import Proof, word
from lambent.logic.types import Arrow, Atom, Direction, Type, over, under

MAX_CATEGORY = 127  # symbols; each modifier of a modifier doubles a category
_KEEPS_FEATURES = category(r"S[adj]\NP")
_CONTROL_VERB = category(r"(S[b]\NP)/(S[b]\NP)")


class Leaf(NamedTuple):
    position: int


class Gap(NamedTuple):
    pass


class Argument(NamedTuple):
    """A functor and an argument of the given category, on the side of `slash`, which may hold a gap that it `binds`."""

    functor: "Plan"
    argument: "Plan"
    category: Type
    slash: Direction
    binds: Type | None = None
    is_determiner: bool = False


class Modification(NamedTuple):
    """If `is_flat` and the head is itself `N/N`, the two compose, so that compounds stay flat."""

    head: "Plan"
    modifier: "Plan"
    is_after: bool
    is_flat: bool = False


class Coordination(NamedTuple):
    """`own` is the category that the right conjunct has by itself, which may be unlike that of the left one."""

    left: "Plan"
    coordinator: "Plan"
    coordinator_category: Type
    right: "Plan"
    own: Type


class Change(NamedTuple):
    """A phrase of the category `source` if a type-changing rule then fits it to its place, and else of that place's."""

    phrase: "Plan"
    source: Type
    binds: Type | None = None
    mark: Leaf | None = None
    rule: str = "lex"


Plan = Leaf | Gap | Argument | Modification | Coordination | Change


class _Built(NamedTuple):
    """A derivation that may lack an argument, `gap`, which its category then seeks on the right."""

    proof: Proof
    gap: Type | None = None


def realise(plan: Plan, goal: Type) -> Proof:
    """The derivation of `goal` that follows the plan. `ProofError` gives the reason if there is none."""
    return _closed(plan, goal, None)


def _closed(plan: Plan, wanted: Type, binds: Type | None) -> Proof:
    built = _build(plan, wanted)
    if built.gap is not binds:
        raise ProofError("a gap cannot reach the word that binds it")
    return built.proof


def _build(plan: Plan, wanted: Type) -> _Built:
    if wanted.size > MAX_CATEGORY:
        raise ProofError(f"a category would have more than {MAX_CATEGORY} symbols")
    match plan:
        case Leaf(position):
            return _Built(word(position, wanted))
        case Argument():
            return _take_argument(plan, wanted)
        case Modification(head, modifier, False, True) if wanted is over(N, N):
            return _Built(derive("fc", realise(modifier, wanted), realise(head, wanted)))
        case Modification(head, modifier, is_after):
            modified = _modified(wanted)
            functor = _build(modifier, Arrow(modified, modified, "", "\\" if is_after else "/"))
            return _join(functor, _build(head, wanted), "\\" if is_after else "/", modified)
        case Coordination():
            return _coordinate(plan, wanted)
        case Change():
            return _change(plan, wanted)
    raise ProofError("a gap is not an argument")


def _take_argument(plan: Argument, wanted: Type) -> _Built:
    taken = over(plan.category, plan.binds) if plan.binds else plan.category
    result = category("NP[nb]") if plan.is_determiner and wanted is NP else wanted
    if isinstance(plan.argument, Gap):
        return _Built(realise(plan.functor, over(result, taken)), taken)
    functor = _build(plan.functor, Arrow(taken, result, "", plan.slash))
    if plan.binds:
        return _join(functor, _Built(_closed(plan.argument, plan.category, plan.binds)), plan.slash, wanted)
    return _join(functor, _build(plan.argument, taken), plan.slash, wanted)


def _join(functor: _Built, other: _Built, slash: Direction, result: Type) -> _Built:
    """Apply or compose. To meet a functor that has a gap, the other is raised over `result`."""
    if functor.gap and other.gap:
        raise ProofError("a phrase has two gaps")
    first, second = functor.proof, other.proof
    if functor.gap:
        raised = featureless(result) if matches(featureless(result), result) else result
        inward = Arrow(second.type, raised, "", slash)
        slash = "/" if slash == "\\" else "\\"
        first, second = Proof("tr", Arrow(inward, raised, "", slash), (second,)), first
    premises = (first, second) if slash == "/" else (second, first)
    for rule, type_ in combine(premises[0].type, premises[1].type):
        if rule in (FORWARD if slash == "/" else BACKWARD):
            return _Built(Proof(rule, type_, premises), functor.gap or other.gap)
    raise ProofError("a gap cannot reach the word that binds it")


def _modified(head: Type) -> Type:
    r"""What a modifier of `head` takes: a verb's is that of `S\NP` or `S`, and only `S[adj]\NP` keeps its feature."""
    core = head
    while isinstance(core, Arrow) and core.direction == "/" and not _is_adjunct(core):
        core = core.result
    innermost = core.result if isinstance(core, Arrow) else core
    if _is_adjunct(head):
        return head
    if _is_adjunct(core) or not (isinstance(innermost, Atom) and innermost.name in ("S", "N")):
        core = head
    return core if core is _KEEPS_FEATURES or not matches(featureless(core), core) else featureless(core)


def _is_adjunct(type_: Type) -> bool:
    r"""`(S[b]\NP)/(S[b]\NP)` has the shape of a modifier, but is a verb such as "help"."""
    return is_modifier(type_) and type_ is not _CONTROL_VERB


def _coordinate(plan: Coordination, wanted: Type) -> _Built:
    left = _build(plan.left, wanted)
    is_unlike = not left.gap and plan.own is not wanted and type_change("conj", plan.own, under(wanted, wanted))
    right = _build(plan.right, plan.own if is_unlike else wanted)
    if left.gap is not right.gap:
        raise ProofError("a gap is in one conjunct only")
    coordinator = realise(plan.coordinator, plan.coordinator_category)
    if is_unlike:
        rest = Proof("conj", under(wanted, wanted), (coordinator, right.proof))
    else:
        rest = derive("conj", coordinator, right.proof)
    return _Built(derive("ba", left.proof, rest), left.gap)


def _change(plan: Change, wanted: Type) -> _Built:
    source = over(plan.source, plan.binds) if plan.binds else plan.source
    if not type_change(plan.rule, source, wanted):
        return _Built(_closed(plan.phrase, wanted, None)) if plan.binds else _build(plan.phrase, wanted)
    premises = [_closed(plan.phrase, plan.source, plan.binds)]
    if plan.mark:
        premises.insert(plan.rule == "rtc", word(plan.mark.position, COMMA))
    return _Built(Proof(plan.rule, wanted, tuple(premises)))
