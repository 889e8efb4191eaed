"""The chart: a best-first search for the derivations with the best supertags and attachments, under any rule set.

An item is a span, a head word and an interned state. Its regret is what its supertags, arcs and rules score below
the best that each word could have. Items leave the agenda in order of regret plus a bound on what the words outside
must still lose, which is A* (Lewis & Steedman 2014; Yoshikawa et al. 2017). The search starts with few supertags and
heads for each word and takes more when it fails (Clark & Curran 2004). Each level has a budget, so the number of steps
is at most linear in the length of the sentence.
"""

import threading
from collections.abc import Iterator, Sequence
from heapq import heapify, heappop, heappush
from math import inf
from typing import NamedTuple

from lambent.logic.errors import ProofError
from lambent.logic.proofs import Proof
from lambent.logic.types import Type
from lambent.parsing.items import Item, Words
from lambent.parsing.rules import InternedState, Level, Node, Rules, Step, Table
from lambent.parsing.scores import Scores, regret_limit

PIECE_COST = 6.0  # in log probability, for each further piece of a glued proof
MAX_TABLE = 500_000  # answers of the rule set that are kept between sentences: up to about 200 MB
_FINISHED = Step(None)  # the step from a phrase to the sentence


class Parse(NamedTuple):
    """A proof that has yet to be checked, its log probability, and the derivation of each piece, the root's first."""

    proof: Proof
    score: float
    nodes: tuple[Node, ...]

    def heads(self, length: int) -> list[int | None]:
        """Each token's head as the chart scored it: -1 for the root, None for skipped punctuation."""
        heads: list[int | None] = [None] * length
        root, *others = self.nodes
        pending = [(root, -1), *((node, root.head) for node in others)]
        while pending:
            node, head = pending.pop()
            heads[node.head] = head
            pending += [(daughter, head if daughter.head == node.head else node.head) for daughter in node.daughters]
        return heads

    def supertags(self, length: int) -> list[Type | None]:
        """The supertag that was chosen for each token."""
        chosen: list[Type | None] = [None] * length
        pending = list(self.nodes)
        while pending:
            node = pending.pop()
            chosen[node.head] = node.supertag or chosen[node.head]
            pending += node.daughters
        return chosen


class Chart:
    """The parser for one rule set. Each thread keeps the rule set's answers from one sentence to the next."""

    def __init__(self, rules: Rules, levels: Sequence[Level] | None = None) -> None:
        self.rules, self.levels, self._thread = rules, levels or rules.levels, threading.local()

    def search(
        self, scores: Scores, goal: Type | None = None, nbest: int = 1, levels: Sequence[Level] | None = None
    ) -> "Search":
        table: Table | None = getattr(self._thread, "table", None)
        if table is not None and table.size > MAX_TABLE:
            table.clear()
            table = None
        if table is None:
            table = self._thread.table = Table(self.rules)
        return Search(table, scores, goal, nbest, levels or self.levels)


class Search:
    """The parses of one sentence, as an iterator, about best first; `glue` is for when it yields none.

    Each item is kept in up to `nbest` derivations. A wider level finds the parses of a narrower one again, so a
    caller that wants several must tell them apart. `exhausted` says whether the last level ran out of steps, and
    `unproved` counts the derivations for which the rule set could build no proof.
    """

    def __init__(self, table: Table, scores: Scores, goal: Type | None, nbest: int, levels: Sequence[Level]) -> None:
        self._table, self._scores, self._goal, self._nbest, self._levels = table, scores, goal, nbest, levels
        self._ending: list[list[Item]] = []
        self.steps, self.exhausted, self.unproved = 0, False, 0

    def __iter__(self) -> Iterator[Parse]:
        for level in self._levels:
            for item, regret in self._spanning(level):
                node = item.node()
                try:
                    proof = self._table.rules.prove(node, self._goal)
                except ProofError:
                    self.unproved += 1
                else:
                    yield Parse(proof, self._scores.best - regret, (node,))

    def glue(self, words_only: bool = False) -> Parse | None:
        """The cheapest row of pieces, where a piece pays for each arc of the best tree that it cuts.

        The piece with the likeliest root gives the type. None if a piece has no proof after all, as cannot happen with
        `words_only`, or if there are no words but skipped punctuation.
        """
        scores, piece = self._scores, self._table.rules.piece
        best: list[tuple[float, tuple[Item, ...]]] = [(inf if end else 0.0, ()) for end in range(scores.length + 1)]
        ending = [[] if words_only else list(items) for items in self._ending]
        for item in self._words.items:
            ending[item.end].append(item)
        for end, items in enumerate(ending):
            for item in items:
                regret, before = best[item.start]
                regret += item.regret + PIECE_COST
                if regret < best[end][0] and (cost := piece(item.entry.state)) is not None:
                    regret += cost + scores.outside(item.head, item.start, end) + self._words.losses[item.owing]
                    if regret < best[end][0]:
                        best[end] = regret, (*before, item)
        regret, pieces = best[-1]
        if not pieces:
            return None
        nodes = [item.node() for item in pieces]
        try:
            proofs = tuple(self._table.rules.prove(node, None) for node in nodes)
        except ProofError:
            return None
        root = min(range(len(nodes)), key=lambda number: scores.arcs[nodes[number].head, 0])
        return Parse(Proof("glue", proofs[root].type, proofs, root), scores.best - regret, (nodes.pop(root), *nodes))

    def _spanning(self, level: Level) -> Iterator[tuple[Item, float]]:
        """The items that are whole sentences, with their regrets. The loop is in one piece to spare calls."""
        scores, table, nbest, greed = self._scores, self._table, self._nbest, level.greed
        length, arcs, limit = scores.length, scores.arcs, regret_limit(level.arc_beta)
        self._words = words = Words(table, scores, level.beta, greed)
        dependents, losses, offers = words.dependents, words.losses, words.offers
        neighbours = scores.neighbours(level.arc_beta)
        agenda = words.items.copy()
        heapify(agenda)
        serial, steps, budget = len(agenda), 0, level.steps * (length + 4) * min(nbest, 10)
        starting: list[list[Item]] = [[] for _ in range(length + 1)]
        ending: list[list[Item]] = [[] for _ in range(length + 1)]
        self._ending = ending
        kept: dict[tuple[int, int, InternedState, int], int] = {}
        room = [level.beam * nbest] * (length + 1) ** 2
        while agenda and steps < budget:
            item = heappop(agenda)
            start, end, entry, head = item.start, item.end, item.entry, item.head
            steps += 1
            if item.step is _FINISHED and item.first:
                yield item.first, item.regret
                continue
            key, span, is_phrase = (start, end, entry, head), start * length + end, item.first is not None
            if (count := kept.get(key, 0)) == nbest or (is_phrase and not room[span]):
                continue
            kept[key] = count + 1
            room[span] -= is_phrase
            starting[start].append(item)
            ending[end].append(item)

            if end - start == length and (cost := table.rules.finish(entry.state, self._goal)) is not None:
                total, serial = item.regret + cost + arcs[head, 0], serial + 1
                heappush(agenda, Item(total - greed * length, serial, 0, end, entry, head, total, 0, _FINISHED, item))
            for result, _, cost, step in table.unary(entry) if entry.unary is None else entry.unary:
                rank, total, serial = item.priority + cost, item.regret + cost, serial + 1
                heappush(agenda, Item(rank, serial, start, end, result, head, total, item.owing, step, item))
            for licence, licensors in offers:
                for result, _, cost, step in entry[licence]:
                    if cost <= limit and (licensor := licensors.best(start, end)):
                        owing, total, serial = item.owing | licensor, item.regret + cost, serial + 1
                        rank = item.priority + cost + losses[owing] - losses[item.owing]
                        heappush(agenda, Item(rank, serial, start, end, result, head, total, owing, step, item))

            near, before, after = neighbours[head], ending[start], starting[end]
            steps += (len(before) + len(after)) >> 3  # a look at a neighbour is much less work than an item
            pairs, leftwards, rightwards = [], entry.leftwards, entry.rightwards
            for left in before:
                if near[left.head] and left.entry.rightwards & leftwards and (moves := left.entry[entry]):
                    pairs.append((left, item, moves))
            for right in after:
                if near[right.head] and right.entry.leftwards & rightwards and (moves := entry[right.entry]):
                    pairs.append((item, right, moves))
            for left, right, moves in pairs:
                start, end = left.start, right.end
                for result, side, cost, step in moves:
                    head, dependent = (right.head, left.head) if side else (left.head, right.head)
                    if (cost := cost + arcs[dependent, head + 1]) <= limit:
                        total, serial = left.regret + right.regret + cost, serial + 1
                        rank = total - greed * (end - start)
                        if owing := left.owing | right.owing | dependents[dependent]:
                            owing &= (-1 << 2 * end) | ((1 << 2 * start) - 1)  # only words outside count
                            rank += losses[owing]
                        heappush(agenda, Item(rank, serial, start, end, result, head, total, owing, step, left, right))
        self.steps, self.exhausted = self.steps + steps, bool(agenda)
