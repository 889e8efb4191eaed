r"""Focused proof search (Andreoli 1992): first the rules that cannot be wrong, then one formula down to its head.

Focusing gives each reading of slashes once. A subproblem is a goal and the resources for it, and is solved once, as a
lazy stream that all its users share. Resources are dealt out only in ways that keep the counts in balance and, as far
as the logic keeps it, the word order. A diamond or a product is taken apart only at the start of a phase: for the whole
antecedent, or where a hypothesis has just been made.

>>> from lambent.logic.postulates import find_logic
>>> from lambent.prover.sequents import read_sequent
>>> sequent = read_sequent(r"s/(np\s), (np\s)/np, (s/np)\s => s")
>>> [len(list(proofs(sequent, find_logic(name), Budget()))) for name in ("NL", "L")]
[0, 2]
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import chain, tee
from operator import attrgetter

from lambent.logic.proofs import steps
from lambent.logic.structures import Group, Logic
from lambent.logic.types import Arrow, Box, Diamond, Product, Type
from lambent.logic.unification import Bindings, unify
from lambent.prover.budget import BOUNDED, Budget, BudgetError
from lambent.prover.counts import Counter
from lambent.prover.dealing import Context, Dealer, Row
from lambent.prover.regimes import regime_of
from lambent.prover.resources import POSITIVE, Focus, Occurrences, Resource, Subgoal, head_name
from lambent.prover.rewriting import Move, Rewriter, applied, introduced, unpacked
from lambent.prover.sequents import Sequent
from lambent.prover.shapes import Shape, Splits
from lambent.prover.spelling import Draft, UncheckedProof, linking, spell

SPELLING_STEPS = 4  # for each step of a proof that is written out and checked

Stream = Iterator[Draft]
_NUMBER = attrgetter("number")
_NOTHING: Bindings = {}


def proofs(sequent: Sequent, logic: Logic, budget: Budget) -> Iterator[UncheckedProof]:
    """A proof for every reading. With diamonds or products a reading may come more than once."""
    search = ProofSearch([[formula] for formula in sequent.formulas], [sequent.goal], logic, budget)
    yield from search.proofs(sequent.antecedent, sequent.goal)
    if search.bounded:
        raise BudgetError(BOUNDED)


class ProofSearch:
    """The search over one row of words, each with its choice of types, for any of the `goals` and their parts.

    A `sentence` shows no structure, so it may hold the brackets that the logic calls external.
    """

    def __init__(
        self,
        words: Sequence[Sequence[Type]],
        goals: Sequence[Type],
        logic: Logic,
        budget: Budget,
        sentence: bool = False,
    ) -> None:
        self.regime, self.budget = regime_of(logic, chain(*words), goals, sentence), budget
        self.external = logic.external if sentence else set()
        self.occurrences = Occurrences(words, Counter(logic.rules.values()), self.regime.order)
        self.rewriter, self.dealer = Rewriter(self.regime, budget), Dealer(budget, self.regime.empty)
        self.shapes = self.rewriter.shapes
        self._streams: dict[tuple[Context, Subgoal, bool], Stream] = {}

    def proofs(self, antecedent: Group, type_: Type) -> Iterator[UncheckedProof]:
        """The proofs of `type_` from the words that `antecedent` lists."""
        row = tuple(self.occurrences.words[number] for number in antecedent.numbers())
        goal = self.occurrences.goal(type_)
        if not self.dealer.balances(row, goal.count):
            return
        done: set[Hashable] = set()
        for draft in self.phase(_with((), (), (), row), goal):
            links = linking(draft) if self.regime.postulates else None
            if links not in done and (moves := self.rewriter.fit(draft.shape, antecedent, self.external)) is not None:
                done.update([links] if links else [])
                found = spell(draft, moves, self.regime)
                self.budget.spend(SPELLING_STEPS * sum(1 for _ in steps(found.proof)))
                yield found

    @property
    def bounded(self) -> bool:
        """Whether a structure has been given up because postulates made it too large, so that proofs may be missing."""
        return self.shapes.bounded

    def phase(self, context: Context, goal: Subgoal) -> Stream:
        """The drafts for a goal, including those that end by taking a diamond or a product apart."""
        opening = any(POSITIVE in resource.heads for row in context for resource in row)
        return self.solve(context, goal, opening)

    def solve(self, context: Context, goal: Subgoal, opening: bool = False) -> Stream:
        key = context, goal, opening
        if key not in self._streams:
            # A copy of a tee starts at the beginning and shares what any other copy has computed.
            (self._streams[key],) = tee((self._open if opening else self._derive)(*context, goal), 1)
        return copy(self._streams[key])

    def _derive(self, fixed: Row, loose: Row, goal: Subgoal) -> Stream:
        self.budget.spend(1 + (len(fixed) + len(loose)) // 8)
        return (self._invert if isinstance(goal.type, Arrow | Box) else self._decide)(fixed, loose, goal)

    def _open(self, fixed: Row, loose: Row, goal: Subgoal) -> Stream:
        resources = (*fixed, *loose)
        if packed := next((resource for resource in resources if resource.packed), None):
            return self._focus(packed, packed.heads[POSITIVE][0], fixed, loose, goal)
        if isinstance(goal.type, Arrow | Box):
            return self.solve((fixed, loose), goal)
        foci = ((resource, type_) for resource in resources for type_ in resource.heads.get(POSITIVE, ()))
        unpacking = chain.from_iterable(self._focus(resource, type_, fixed, loose, goal) for resource, type_ in foci)
        return self._distinct(chain(unpacking, self.solve((fixed, loose), goal)))

    def _distinct(self, drafts: Stream) -> Stream:
        seen: set[Hashable] = set()
        for draft in drafts:
            self.budget.spend(draft.shape.mask.bit_count())
            if (key := (draft.shape, linking(draft))) not in seen:
                seen.add(key)
                yield draft

    def _invert(self, fixed: Row, loose: Row, goal: Subgoal) -> Stream:
        """Introduce a slash or a box."""
        rule, binds, context = "[]I", tuple[int, ...](), (fixed, loose)
        if isinstance(goal.type, Arrow) and goal.assumed:
            rule, binds = f"{goal.type.direction or '->'}I", (goal.assumed.number,)
            before, after = ((), fixed) if goal.type.direction == "\\" else (fixed, ())
            context = _with(before, after, loose, (goal.assumed,))
        conclude = partial(introduced, self.shapes, goal.type, binds=binds)
        for body in self.phase(context, goal.parts[0]):
            for shape, moves in self._outcomes(body.shape, conclude):
                yield Draft(rule, goal.type, (body,), shape, body.bindings, binds, moves)

    def _decide(self, fixed: Row, loose: Row, goal: Subgoal) -> Stream:
        """Choose what to focus on: the goal if it is a diamond or a product, or a resource that ends in it."""
        type_, name = goal.type, head_name(goal.type)
        if isinstance(type_, Diamond):
            for body in self.solve((fixed, loose), goal.parts[0]):
                yield Draft("<>I", type_, (body,), self.shapes.bracket(body.shape, type_.mode), body.bindings)
        elif isinstance(type_, Product):
            yield from self._pairs(type_, fixed, loose, goal)
        else:
            for resource in (*fixed, *loose):
                for chosen in resource.heads.get(name, ()):
                    yield from self._focus(resource, chosen, fixed, loose, goal)
        for rule, (given, made) in self.regime.logic.rules.items():
            if (learnt := unify(made, type_)) is not None:
                for body in self.solve((fixed, loose), self.occurrences.goal(given)):
                    if (bindings := _merged(learnt, body.bindings)) is not None:
                        yield Draft("rule", made, (body,), body.shape, bindings, name=rule)

    def _pairs(self, product: Product, fixed: Row, loose: Row, goal: Subgoal) -> Stream:
        sides = tuple(("/", part) for part in goal.parts)
        for contexts, _ in self.dealer.deal(sides, (), fixed, loose, whole=True):
            if streams := self._streams_for(sides, contexts):
                for left in copy(streams[0]):
                    for right in copy(streams[1]):
                        self.budget.spend()
                        shape = self.shapes.join(left.shape, right.shape, product.mode)
                        if shape.viable and (bindings := _merged(left.bindings, right.bindings)) is not None:
                            yield Draft("*I", product, (left, right), shape, bindings)

    def _focus(self, resource: Resource, type_: Type, fixed: Row, loose: Row, goal: Subgoal) -> Stream:
        """Eliminate the slashes and boxes of one type. An atom that remains is the goal; other heads are unpacked."""
        focus = self.occurrences.focus(resource, type_)
        bindings = _NOTHING if focus.released or focus.head is goal.type else unify(focus.head, goal.type)
        if bindings is None:
            return
        leaf = self.shapes.leaf(resource.number, resource.place, resource.partner)
        start = Draft(resource.rule, type_, (), leaf, bindings, (resource.number,))
        if resource in fixed:
            place = fixed.index(resource)
            places = [(fixed[:place], fixed[place + 1 :])]
        else:
            loose = tuple(other for other in loose if other is not resource)
            places = [(fixed[:place], fixed[place:]) for place in range(len(fixed) + 1 if focus.arguments else 1)]
        for left, right in places:
            for contexts, (before, after, rest) in self.dealer.deal(
                focus.arguments, left, right, loose, whole=not focus.released
            ):
                if (streams := self._streams_for(focus.arguments, contexts)) is None:
                    continue
                if not focus.released:
                    yield from self._eliminate(start, streams)
                else:
                    anchored = len(before) + len(after) < len(fixed)
                    context = _with(before, after, rest, focus.released, anchored)
                    yield from self._unpack(start, streams, focus, context, goal)

    def _streams_for(
        self, arguments: Sequence[tuple[str, Subgoal]], contexts: Sequence[Context]
    ) -> list[Stream] | None:
        """The proofs of each argument, or None as soon as one has none."""
        streams = []
        for (_, goal), context in zip(arguments, contexts, strict=True):
            streams.append(self.solve(context, goal))
            if next(copy(streams[-1]), None) is None:
                return None
        return streams

    def _eliminate(self, functor: Draft, streams: Sequence[Stream]) -> Stream:
        type_ = functor.type
        if isinstance(type_, Box):
            shape = self.shapes.bracket(functor.shape, type_.mode)
            yield from self._eliminate(Draft("[]E", type_.body, (functor,), shape, functor.bindings), streams)
        elif isinstance(type_, Arrow):
            for argument in copy(streams[0]):
                self.budget.spend(2)
                shape = applied(self.shapes, type_, functor.shape, argument.shape)
                if shape.viable and (bindings := _merged(functor.bindings, argument.bindings)) is not None:
                    yield from self._eliminate(
                        Draft("E", type_.result, (functor, argument), shape, bindings), streams[1:]
                    )
        else:
            yield functor

    def _unpack(self, start: Draft, streams: Sequence[Stream], focus: Focus, context: Context, goal: Subgoal) -> Stream:
        """Eliminate a diamond or a product, whose parts are in `context`."""
        rule, binds = "<>E" if isinstance(focus.head, Diamond) else "*E", tuple(map(_NUMBER, focus.released))
        for body in self.phase(context, goal):
            for given in self._eliminate(start, streams):
                if (bindings := _merged(given.bindings, body.bindings)) is not None:
                    conclude = partial(unpacked, self.shapes, focus.head, given.shape, binds=binds)
                    for shape, moves in self._outcomes(body.shape, conclude):
                        yield Draft(rule, goal.type, (given, body), shape, bindings, binds, moves)

    def _outcomes(
        self, shape: Shape, conclude: Callable[[Shape], tuple[Shape, Splits] | None]
    ) -> Iterator[tuple[Shape, tuple[Move, ...]]]:
        """What a rule can make of a shape after any postulates, but for what postulates can still make of that."""
        covered: set[Shape] = set()
        self.budget.spend()
        for reached, moves in self.rewriter.reachable(shape):
            if (found := conclude(reached)) and found[0].viable:
                if found[0] not in covered:
                    yield found[0], (*moves, Move(found[1]))
                covered.add(found[0])
                covered.update(self.rewriter.successors(found[0]))


def _with(before: Row, after: Row, loose: Row, new: Row, anchored: bool = True) -> Context:
    """The context with further resources: the fixed ones between `before` and `after`, if that place is `anchored`."""
    placed = tuple(resource for resource in new if anchored and resource.fixed)
    free = (resource for resource in new if resource not in placed)
    return before + placed + after, tuple(sorted((*loose, *free), key=_NUMBER))


def _merged(one: Bindings, other: Bindings) -> Bindings | None:
    """What two partial proofs assume of the feature variables, together."""
    if not one:
        return other
    merged: Bindings | None = one
    for variable, value in other.items():
        if (merged := unify(variable, value, merged)) is None:
            break
    return merged
