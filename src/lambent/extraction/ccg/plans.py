r"""A plan is a binary tree without categories. Given the category of the whole, it gives a derivation.

Categories go down from the root, as in CCGbank: a functor takes its argument's category, and a modifier is `X/X` or
`X\X`. Rules are then chosen on the way up, and composition and type raising pass a gap to the word that binds it.

>>> from lambent.logic.proofs import steps
>>> plan = Argument(Leaf(1), Change(Leaf(0), N), NP, "\\")
>>> [step.type for step in steps(realise(plan, category("S[dcl]")))]
[S[dcl], NP, N, S[dcl]\NP]
"""

from collections.abc import Sequence
from typing import NamedTuple

from lambent.calculi.ccg.notation import category
from lambent.calculi.ccg.type_changing import type_change
from lambent.calculi.coindexation import ADVERBIAL, VERB_PHRASE, gapping_category
from lambent.logic.categories import COMMA, NP, N, S, featureless, is_modifier, matches
from lambent.logic.ccg import BACKWARD, FORWARD, combine, derive, raised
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


class Displaced(NamedTuple):
    """A phrase with a gap, and the argument that fills it: a shared one after it, or a topic before it."""

    phrase: "Plan"
    filler: "Plan"
    category: Type
    is_after: bool


class Remnants(NamedTuple):
    """A conjunct of two phrases that lacks its verb."""

    coordinator: "Plan"
    coordinator_category: Type
    first: "Plan"
    second: "Plan"


class Gapping(NamedTuple):
    """A verb with its last phrases, and conjuncts that answer to them. An adjunct has None for its category.

    If there is one such phrase, the first remnant is a subject; if there are two, the conjuncts are clusters.
    """

    verb: "Plan"
    phrases: list["Plan"]
    categories: list[Type | None]
    conjuncts: list[Remnants]


Plan = Leaf | Gap | Argument | Modification | Coordination | Change | Displaced | Gapping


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
        case Displaced(phrase, filler, own, True):
            return _Built(derive("fa", _closed(phrase, wanted, own), realise(filler, own)))
        case Displaced(phrase, filler, own):
            topic = Proof("lex", over(S, over(S, own)), (realise(filler, own),))
            return _Built(derive("fa", topic, _closed(phrase, wanted, own)))
        case Gapping():
            return _elide(plan, wanted)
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
        bare = featureless(result) if matches(featureless(result), result) else result
        slash = "/" if slash == "\\" else "\\"
        first, second = Proof("tr", raised(second.type, bare, slash), (second,)), first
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


def _elide(plan: Gapping, wanted: Type) -> _Built:
    """The verb is applied to its last phrases, once the later conjuncts have joined them."""
    for argument in filter(None, plan.categories[::-1]):
        wanted = over(wanted, argument)
    left = _cluster(plan.phrases, plan.categories)
    if len(plan.phrases) == 1:
        for conjunct in plan.conjuncts:
            rest = realise(conjunct.second, taken := plan.categories[0] or ADVERBIAL)
            coordinator = realise(conjunct.coordinator, gapping_category(taken))
            left = derive("ba", left, derive("fa", derive("fa", coordinator, realise(conjunct.first, NP)), rest))
    else:
        clusters = [left, *(_cluster(conjunct[2:], plan.categories) for conjunct in plan.conjuncts)]
        left = clusters.pop()
        for conjunct in reversed(plan.conjuncts):
            coordinator = realise(conjunct.coordinator, conjunct.coordinator_category)
            left = derive("ba", clusters.pop(), derive("conj", coordinator, left))
    return _Built(derive("ba", realise(plan.verb, wanted), left))


def _cluster(phrases: Sequence[Plan], categories: Sequence[Type | None]) -> Proof:
    """Phrases as one functor over the verb before them."""
    result: Type = VERB_PHRASE
    proofs = []
    for phrase, own in zip(phrases[::-1], categories[::-1], strict=True):
        proof = realise(phrase, own or ADVERBIAL)
        proofs.append(Proof("tr", raised(own, result, "\\"), (proof,)) if own else proof)
        result = over(result, own) if own else result
    return derive("bc", *proofs[::-1]) if len(proofs) > 1 else proofs[0]


def _change(plan: Change, wanted: Type) -> _Built:
    source = over(plan.source, plan.binds) if plan.binds else plan.source
    if not type_change(plan.rule, source, wanted):
        return _Built(_closed(plan.phrase, wanted, None)) if plan.binds else _build(plan.phrase, wanted)
    premises = [_closed(plan.phrase, plan.source, plan.binds)]
    if plan.mark:
        premises.insert(plan.rule == "rtc", word(plan.mark.position, COMMA))
    return _Built(Proof(plan.rule, wanted, tuple(premises)))
