r"""CCG as a rule set of the chart.

A category is raised or changed only at the moment when that lets it join a neighbour, so the chart holds no item that
is of no use. Derivations are in Eisner's (1996) normal form: what composition has made is not the functor of a
further step in the same direction, and a raised category is only ever composed.

>>> from lambent.parsing.chart import Chart
>>> from lambent.parsing.scores import Scores
>>> types = [category(text) for text in ("N", r"(S[dcl]\NP)/NP", "NP[nb]/N", "N")]
>>> [(parse.proof.rule, parse.proof.type) for parse in Chart(CombinatoryRules()).search(Scores.given(types))][0]
('ba', S[dcl])
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from lambent.calculi import Calculus
from lambent.calculi.ccg.derivations import head_side, punctuate
from lambent.calculi.ccg.notation import category
from lambent.calculi.ccg.type_changing import changes_of, type_change
from lambent.calculi.coindexation import ADVERBIAL, VERB_PHRASE
from lambent.logic.categories import COMMA, NP, PP, PUNCTUATION, N, S, featureless, is_modifier, matches
from lambent.logic.ccg import BACKWARD, COORDINATORS, FORWARD, combine, derive, raised
from lambent.logic.proofs import Proof, word
from lambent.logic.types import Arrow, Type, arrows, over, under
from lambent.parsing.rules import Contacts, Level, Licence, Node, Step

# What a rule takes from the log probability. A rule that is not listed is not tried.
COSTS = {
    **{"fa": 0.0, "ba": 0.0, "conj": 0.0, "bare": 0.0},
    **{"fc": 0.2, "bx": 0.2, "gfc": 3.0, "gbx": 1.0, "bc": 6.0, "fx": 8.0, "tr": 0.5, "cluster": 1.0},
    **{"reduced": 0.6, "relative": 0.6, "adverbial": 1.0, "gerund": 1.2, "aside": 3.0, "topic": 2.5},
    **{"extraposed": 2.0, "reporting": 2.0, "unlike": 4.0, "rp": 3.0, "lp": 6.0},
}
_ENDS_CLUSTER = frozenset({NP, PP, category(r"S[adj]\NP"), category(r"S[to]\NP")})
_SENTENCES: dict[Type, float] = {S: 0.0, NP: 0.0, N: 0.0, PP: 0.0, VERB_PHRASE: 0.4}
_TIE = 0.05  # decides for a shared determiner in "the cats and dogs", and for modifying NP rather than N

Origin = Literal["", "/", "\\", "conj"]
Changes = tuple[tuple[str, Type], ...]  # unary rules and their results, in order


class State(Struct, frozen=True, gc=False):
    """A category, and whether forward or backward composition made it, or it is a conjunct with its coordinator."""

    type: Type
    origin: Origin = ""


class _Recipe(Struct, frozen=True, gc=False):
    """A binary rule, and what happens to each premise before it."""

    rule: str
    left: Changes = ()
    right: Changes = ()


class _Variant(Struct, frozen=True, gc=False):
    """A category as it is, or after some changes."""

    type: Type
    changes: Changes = ()
    cost: float = 0.0

    @property
    def is_plain(self) -> bool:
        """Unchanged, or a bare noun as a noun phrase. No step takes two premises that are neither."""
        return not self.cost


class CombinatoryRules:
    """The rules of CCGbank; see `lambent.parsing.rules.Rules`."""

    levels: tuple[Level, ...] = (
        Level(0.005, 0.01, 40, 0.0, 10),
        Level(0.005, 1e-3, 60, 0.3, 8),
        Level(5e-4, 1e-5, 150, 0.5, 10),
    )

    def lexical(self, type_: Type) -> Iterable[Step]:
        return [Step(State(type_))]

    def offers(self, type_: Type) -> tuple[Iterable[Licence], Iterable[Licence]]:
        return (), ()

    def unary(self, state: State) -> Iterable[Step]:
        return ()

    def combine(self, left: State, right: State) -> Iterable[Step]:
        best: dict[tuple[State, int], Step] = {}
        for step in sorted(_steps(left, right), key=lambda step: step.cost):
            best.setdefault((step.state, step.head), step)
        return best.values()

    def contacts(self, state: State) -> Contacts:
        return _contacts(state.type, state.origin == "conj")

    def finish(self, state: State, goal: Type | None) -> float | None:
        if state.origin == "conj":
            return None
        if goal:
            return next((variant.cost for variant in _variants(state.type) if matches(variant.type, goal)), None)
        return 0.0 if state.type in PUNCTUATION else _SENTENCES.get(featureless(state.type))

    def piece(self, state: State) -> float | None:
        return None if state.origin == "conj" else 0.0

    def complete(self, proof: Proof, words: Sequence[str]) -> Proof:
        return punctuate(proof, words)

    def prove(self, node: Node, goal: Type | None) -> Proof:
        proof = _proof(node)
        goal = goal or (NP if matches(proof.type, N) else proof.type)
        return _changed(proof, next(way.changes for way in _variants(proof.type) if matches(way.type, goal)))


def rules_for(calculus: Calculus) -> CombinatoryRules:
    return CombinatoryRules()


@lru_cache(maxsize=1 << 14)
def _contacts(type_: Type, is_conjunct: bool) -> Contacts:
    """Those of all that a category can be changed into, and those by which marks, conjuncts and clusters join."""
    variants = [variant.type for variant in _variants(type_)]
    conjuncts: set[Hashable] = {("conj", featureless(variant)) for variant in variants}
    conjuncts |= {"unlike" for variant in variants if changes_of("conj", variant)}
    if is_conjunct:
        return frozenset({"after a mark", *conjuncts}), frozenset()
    leftwards: set[Hashable] = {"after a mark"}
    rightwards = {"before a mark", *conjuncts}
    for to_left, to_right in map(_combinator_contacts, variants):
        leftwards |= to_left
        rightwards |= to_right
    if type_ in PUNCTUATION or type_ in COORDINATORS:
        leftwards.add("before a mark")
        rightwards.add("after a mark")
    if NP in variants or type_ is PP:  # the first half of a cluster
        rightwards |= {("/", featureless(second)) for second in _ENDS_CLUSTER}
    if wanted := _wanted_raised(type_):
        leftwards.add(("\\", featureless(wanted)))
    return frozenset(leftwards), frozenset(rightwards)


@lru_cache(maxsize=1 << 14)
def _combinator_contacts(type_: Type) -> Contacts:
    """A functor shows its next two arguments to their side; a phrase shows to both sides what it is, or will be."""
    shape = featureless(type_)
    slots = list(arrows(shape))
    cores = [shape, *(slot.result for slot in slots)]
    leftwards, rightwards = {("/", core) for core in cores}, {("\\", core) for core in cores}
    for slot in slots[:2]:
        (leftwards if slot.direction == "\\" else rightwards).add((slot.direction, slot.argument))
    return frozenset(leftwards), frozenset(rightwards)


def _steps(left: State, right: State) -> Iterator[Step]:
    if left.origin == "conj":
        return
    if left.type in PUNCTUATION and right.type not in PUNCTUATION:
        yield Step(right, _Recipe("lp"), 1, COSTS["lp"])
    if right.origin == "conj":
        yield from _coordinations(left.type, right.type)
        return
    if right.type in PUNCTUATION:
        yield Step(left, _Recipe("rp"), 0, COSTS["rp"])
    elif left.type in COORDINATORS:
        yield Step(State(right.type, "conj"), _Recipe("conj"), 1, COSTS["conj"])
    yield from _marked_changes(left.type, right.type)
    for first, second in product(_variants(left.type), _variants(right.type)):
        if first.is_plain or second.is_plain:
            yield from _combinations(first, second, left.origin, right.origin)
        if first.is_plain and second.is_plain:
            yield from _raisings(first, second)
            yield from _remnants(first, second)


@lru_cache(maxsize=1 << 14)
def _variants(type_: Type) -> tuple[_Variant, ...]:
    """The category itself, and what type-changing rules make of it."""
    changed = [
        _Variant(target, (("lex", target),), COSTS[name] + _TIE * (target is under(N, N)))
        for _, name, _, target in changes_of("lex", type_)
    ]
    for plain in [variant for variant in changed if variant.is_plain]:  # a bare noun can be a topic too
        changed += [replace(later, changes=plain.changes + later.changes) for later in _variants(plain.type)[1:]]
    return _Variant(type_), *changed


def _combinations(left: _Variant, right: _Variant, left_origin: Origin, right_origin: Origin) -> Iterator[Step]:
    if _combinator_contacts(left.type)[1].isdisjoint(_combinator_contacts(right.type)[0]):
        return
    for rule, result in combine(left.type, right.type):
        is_forward, applies = rule in FORWARD, rule in ("fa", "ba")
        if rule not in COSTS or not (is_forward or rule in BACKWARD):
            continue
        functor, origin, direction = (left, left_origin, "/") if is_forward else (right, right_origin, "\\")
        if origin == direction and not functor.changes:
            continue
        if not applies and ((right if is_forward else left).changes or not _may_compose(rule, functor.type)):
            continue
        state = State(result) if applies else State(result, "/" if is_forward else "\\")
        head = head_side(rule, left.type, right.type)
        yield Step(state, _Recipe(rule, left.changes, right.changes), head, COSTS[rule] + left.cost + right.cost)


def _may_compose(rule: str, functor: Type) -> bool:
    """A modifier of nouns keeps its place: it does not cross, as an adverb may."""
    return rule in ("fc", "gfc", "bc") or (isinstance(functor, Arrow) and featureless(functor.argument) not in (N, NP))


def _raisings(left: _Variant, right: _Variant) -> Iterator[Step]:
    """Raise an argument over a functor that still seeks another one first."""
    match right.type:
        case Arrow(_, Arrow(wanted, result, _, "\\"), _, "/") if matches(wanted, left.type):
            yield from _composed("fc", _raised(left, result, "/"), right, COSTS["tr"])
    match left.type:
        case Arrow(_, Arrow(wanted, result, _, "/"), _, "/") if matches(wanted, right.type):
            yield from _composed("bx", left, _raised(right, result, "\\"), COSTS["tr"])


def _remnants(left: _Variant, right: _Variant) -> Iterator[Step]:
    """Raise what a verbless conjunct answers to: two phrases as a cluster, or one before a gapped conjunct."""
    if left.type in (NP, PP) and right.type in _ENDS_CLUSTER:
        first, second = _over(left, over(VERB_PHRASE, right.type)), _over(right, VERB_PHRASE)
        yield from _composed("bc", first, second, COSTS["cluster"])
    elif left.type in (NP, PP) and right.type is ADVERBIAL:
        yield from _composed("bc", _over(left, VERB_PHRASE), right, COSTS["cluster"])
    elif (wanted := _wanted_raised(right.type)) and matches(wanted, left.type):
        changes = (*left.changes, ("tr", tail := raised(wanted, VERB_PHRASE, "\\")))
        yield Step(State(tail), _Recipe("ba", changes, right.changes), 0, COSTS["tr"])


def _wanted_raised(type_: Type) -> Type | None:
    """The argument that a gapped conjunct wants on its left, raised over the verb."""
    match type_:
        case Arrow(Arrow(Arrow(wanted)) as tail, result, _, "\\") if result is tail:
            return wanted if tail is raised(wanted, VERB_PHRASE, "\\") else None
    return None


def _over(variant: _Variant, result: Type) -> _Variant:
    type_ = raised(variant.type, result, "\\")
    return _Variant(type_, (*variant.changes, ("tr", type_)))


def _raised(variant: _Variant, result: Type, direction: Literal["/", "\\"]) -> _Variant:
    if not is_modifier(result) and matches(featureless(result), result):
        result = featureless(result)
    type_ = raised(variant.type, result, direction)
    return _Variant(type_, (*variant.changes, ("tr", type_)))


def _composed(rule: str, left: _Variant, right: _Variant, cost: float) -> Iterator[Step]:
    for name, result in combine(left.type, right.type):
        if name == rule:
            state, head = State(result, "/" if rule == "fc" else "\\"), head_side(rule, left.type, right.type)
            yield Step(state, _Recipe(rule, left.changes, right.changes), head, cost)


def _marked_changes(left: Type, right: Type) -> Iterator[Step]:
    """A comma turns a noun phrase or a reporting clause into a modifier."""
    for rule, mark, other in (("ltc", left, right), ("rtc", right, left)):
        for variant in _variants(other) if mark is COMMA else ():
            for change in changes_of(rule, variant.type) if variant.is_plain else ():
                recipe = _Recipe(rule, (), variant.changes) if rule == "ltc" else _Recipe(rule, variant.changes)
                yield Step(State(change.target), recipe, int(rule == "ltc"), COSTS[change.name])


def _coordinations(left: Type, right: Type) -> Iterator[Step]:
    """Conjuncts are alike, perhaps once a noun is a noun phrase, or are a pair that the closed list allows."""
    if matches(left, right):
        yield Step(_conjoined(left, right), _Recipe("coordination"))
        return
    for first, second in product(_variants(left), _variants(right)):
        changes, cost = (first.changes, second.changes), first.cost + second.cost
        if matches(first.type, second.type) and (first.is_plain or second.is_plain):
            yield Step(_conjoined(first.type, second.type), _Recipe("coordination", *changes), 0, cost + _TIE)
        elif first.is_plain and second.is_plain and type_change("conj", second.type, under(first.type, first.type)):
            yield Step(State(first.type), _Recipe("unlike", *changes), 0, COSTS["unlike"])


def _conjoined(left: Type, right: Type) -> State:
    return State(dict(combine(left, under(right, right)))["ba"])


def _proof(node: Node) -> Proof:
    state, recipe = node.step.state, node.step.rule
    if not node.daughters:
        return word(node.head, state.type)
    left = _changed(_proof(node.daughters[0]), recipe.left)
    if recipe.rule in ("coordination", "unlike"):
        return derive("ba", left, _conjunct(node.daughters[1], recipe, left.type))
    return Proof(recipe.rule, state.type, (left, _changed(_proof(node.daughters[1]), recipe.right)))


def _conjunct(node: Node, recipe: _Recipe, left: Type) -> Proof:
    """A conjunct with its coordinator, made into a modifier of the conjunct on its left."""
    mark, rest = node.daughters
    if node.step.rule.rule == "lp":
        return derive("lp", _proof(mark), _conjunct(rest, recipe, left))
    premises = _proof(mark), _changed(_proof(rest), recipe.right)
    return Proof("conj", under(left, left), premises) if recipe.rule == "unlike" else derive("conj", *premises)


def _changed(proof: Proof, changes: Changes) -> Proof:
    for rule, type_ in changes:
        proof = Proof(rule, type_, (proof,))
    return proof
