r"""Focused proof search (Andreoli 1992): first the rules that cannot be wrong, then one formula down to its head.

Focusing gives each reading of slashes once. A subproblem is a goal and the resources for it, and is solved once, as a
lazy stream that all its users share. Resources are dealt out only in ways that keep the counts in balance and, as far
as the logic keeps it, the word order.

>>> from lambent.logic.postulates import find_logic
>>> from lambent.prover.sequents import read_sequent
>>> sequent = read_sequent(r"s/(np\s), (np\s)/np, (s/np)\s => s")
>>> [len(list(proofs(sequent, find_logic(name), Budget()))) for name in ("NL", "L")]
[0, 2]
"""

from collections.abc import Callable, Iterator, Sequence
from copy import copy
from functools import partial
from itertools import chain, tee
from operator import attrgetter

from lambent.logic.proofs import steps
from lambent.logic.structures import Group, Logic
from lambent.logic.types import Arrow, Box, Diamond, Product, Type
from lambent.logic.unification import Bindings, unify
from lambent.prover.budget import Budget
from lambent.prover.counts import Counter
from lambent.prover.dealing import Context, Dealer, Row
from lambent.prover.resources import POSITIVE, Focus, Goal, Occurrences, Resource, head_name
from lambent.prover.rewriting import Move, Rewriter, applied, introduced, unpacked
from lambent.prover.sequents import Sequent
from lambent.prover.shapes import Shape, Splits
from lambent.prover.spelling import Draft, Found, spell
from lambent.prover.theory import theory_of

SPELLING_STEPS = 4  # for each step of a proof that is written out and checked

Stream = Iterator[Draft]
_NUMBER = attrgetter("number")
_NOTHING: Bindings = {}


def proofs(sequent: Sequent, logic: Logic, budget: Budget) -> Iterator[Found]:
    """A proof for every reading. With diamonds or products a reading may come more than once."""
    search = Search([[formula] for formula in sequent.formulas], [sequent.goal], logic, budget)
    return search.proofs(sequent.antecedent, sequent.goal)


class Search:
    """The search over one row of words, each with its choice of types, for any of the `goals` and their parts."""

    def __init__(self, words: Sequence[Sequence[Type]], goals: Sequence[Type], logic: Logic, budget: Budget) -> None:
        self.theory, self.budget = theory_of(logic, chain(goals, *words)), budget
        self.occurrences = Occurrences(words, Counter(logic.rules.values()))
        self.rewriter, self.dealer = Rewriter(self.theory, budget), Dealer(budget)
        self.shapes = self.rewriter.shapes
        self._streams: dict[tuple[Context, Goal], Stream] = {}

    def proofs(self, antecedent: Group, type_: Type) -> Iterator[Found]:
        """The proofs of `type_` from the words that `antecedent` lists."""
        row = tuple(self.occurrences.words[number] for number in antecedent.numbers())
        goal = self.occurrences.goal(type_)
        if self.dealer.balances(row, goal.count):
            for draft in self.solve((row, ()) if self.theory.ordered else ((), row), goal):
                if (moves := self.rewriter.fit(draft.shape, antecedent)) is not None:
                    found = spell(draft, moves, self.theory)
                    self.budget.spend(SPELLING_STEPS * sum(1 for _ in steps(found.proof)))
                    yield found

    def solve(self, context: Context, goal: Goal) -> Stream:
        key = context, goal
        if key not in self._streams:
            # A copy of a tee starts at the beginning and shares what any other copy has computed.
            (self._streams[key],) = tee(self._derive(*context, goal), 1)
        return copy(self._streams[key])

    def _derive(self, fixed: Row, loose: Row, goal: Goal) -> Stream:
        self.budget.spend(1 + (len(fixed) + len(loose)) // 8)
        for resource in (*fixed, *loose):
            if resource.packed:
                return self._focus(resource, resource.heads[POSITIVE][0], fixed, loose, goal)
        if isinstance(goal.type, Arrow | Box):
            return self._invert(fixed, loose, goal)
        return self._decide(fixed, loose, goal)

    def _invert(self, fixed: Row, loose: Row, goal: Goal) -> Stream:
        """Introduce a slash or a box."""
        rule, binds = "[]I", tuple[int, ...]()
        if isinstance(goal.type, Arrow) and goal.assumed:
            rule, binds = f"{goal.type.direction or '->'}I", (goal.assumed.number,)
            if not self.theory.ordered:
                loose = _sorted(*loose, goal.assumed)
            else:
                fixed = (goal.assumed, *fixed) if goal.type.direction == "\\" else (*fixed, goal.assumed)
        conclude = partial(introduced, self.shapes, goal.type, binds=binds)
        for body in self.solve((fixed, loose), goal.parts[0]):
            for shape, moves in self._outcomes(body.shape, conclude):
                yield Draft(rule, goal.type, (body,), shape, body.bindings, binds, moves)

    def _decide(self, fixed: Row, loose: Row, goal: Goal) -> Stream:
        """Choose what to focus on: the goal if it is a diamond or a product, or a resource that can lead to it."""
        type_, name = goal.type, head_name(goal.type)
        if isinstance(type_, Diamond):
            for body in self.solve((fixed, loose), goal.parts[0]):
                yield Draft("<>I", type_, (body,), self.shapes.bracket(body.shape, type_.mode), body.bindings)
        elif isinstance(type_, Product):
            yield from self._pairs(type_, fixed, loose, goal)
        for key in dict.fromkeys((name, POSITIVE)):
            for resource in (*fixed, *loose):
                for chosen in resource.heads.get(key, ()):
                    yield from self._focus(resource, chosen, fixed, loose, goal)
        for rule, (given, made) in self.theory.logic.rules.items():
            if (learnt := unify(made, type_)) is not None:
                for body in self.solve((fixed, loose), self.occurrences.goal(given)):
                    if (bindings := _merged(learnt, body.bindings)) is not None:
                        yield Draft("rule", made, (body,), body.shape, bindings, name=rule)

    def _pairs(self, product: Product, fixed: Row, loose: Row, goal: Goal) -> Stream:
        sides = tuple(("/", part) for part in goal.parts)
        for contexts, _ in self.dealer.deal(sides, (), fixed, loose, whole=True):
            if streams := self._streams_for(sides, contexts):
                for left in copy(streams[0]):
                    for right in copy(streams[1]):
                        self.budget.spend()
                        if (bindings := _merged(left.bindings, right.bindings)) is not None:
                            shape = self.shapes.join(left.shape, right.shape, product.mode)
                            yield Draft("*I", product, (left, right), shape, bindings)

    def _focus(self, resource: Resource, type_: Type, fixed: Row, loose: Row, goal: Goal) -> Stream:
        """Eliminate the slashes and boxes of one type. An atom that remains is the goal; other heads are unpacked."""
        focus = self.occurrences.focus(resource, type_)
        bindings = _NOTHING if focus.released or focus.head is goal.type else unify(focus.head, goal.type)
        if bindings is None:
            return
        start = Draft(resource.rule, type_, (), self.shapes.leaf(resource.number), bindings, (resource.number,))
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
                elif len(before) + len(after) < len(fixed) and not self._floats(focus.head):
                    yield from self._unpack(start, streams, focus, ((*before, *focus.released, *after), rest), goal)
                else:
                    context = before + after, _sorted(*rest, *focus.released)
                    yield from self._unpack(start, streams, focus, context, goal)

    def _floats(self, head: Type) -> bool:
        return isinstance(head, Diamond) and head.mode in self.theory.floating

    def _streams_for(self, arguments: Sequence[tuple[str, Goal]], contexts: Sequence[Context]) -> list[Stream] | None:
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
                if (bindings := _merged(functor.bindings, argument.bindings)) is not None:
                    shape = applied(self.shapes, type_, functor.shape, argument.shape)
                    yield from self._eliminate(
                        Draft("E", type_.result, (functor, argument), shape, bindings), streams[1:]
                    )
        else:
            yield functor

    def _unpack(self, start: Draft, streams: Sequence[Stream], focus: Focus, context: Context, goal: Goal) -> Stream:
        """Eliminate a diamond or a product, whose parts are in `context`."""
        rule, binds = "<>E" if isinstance(focus.head, Diamond) else "*E", tuple(map(_NUMBER, focus.released))
        for body in self.solve(context, goal):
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
        for reached, moves in self.rewriter.reachable(shape):
            self.budget.spend(2)
            if found := conclude(reached):
                if found[0] not in covered:
                    yield found[0], (*moves, Move(found[1]))
                covered.add(found[0])
                covered.update(self.rewriter.successors(found[0]))


def _sorted(*resources: Resource) -> Row:
    return tuple(sorted(resources, key=_NUMBER))


def _merged(one: Bindings, other: Bindings) -> Bindings | None:
    """What two partial proofs assume of the feature variables, together."""
    if not one:
        return other
    merged: Bindings | None = one
    for variable, value in other.items():
        if (merged := unify(variable, value, merged)) is None:
            break
    return merged
