"""The parse of one sentence: all whole readings if the grammar has any, or else the reason why not, and fragments."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from lambent.lfg.analysis import Analysis, Structures
from lambent.lfg.charts.dotted_rules import DottedRules
from lambent.lfg.charts.forest import Edge, Forest
from lambent.lfg.charts.fragments import Fragmenter, chained
from lambent.lfg.charts.pruning import Guide
from lambent.lfg.charts.unpacking import Unpacker, reading_of
from lambent.lfg.diagnosis.nearest import nearest
from lambent.lfg.diagnosis.reasons import Explainer, lexical_reason, structural_reason
from lambent.lfg.notation.marks import Ranking
from lambent.lfg.solving.feature_graphs import OutOfSteps, Workspace
from lambent.lfg.words.lookup import Lattice
from lambent.limits import MAX_READINGS
from lambent.text.headwords import is_final_stop


class SentenceParse:
    """Each stage has a budget of `steps`. With a `guide`, the search is pruned and keeps `beam` readings at most."""

    def __init__(
        self,
        analysis: Analysis,
        rules: DottedRules,
        lattice: Lattice,
        goal: str,
        steps: int,
        guide: Guide | None,
        beam: int,
    ) -> None:
        self.analysis, self.grammar, self.lattice, self.goal, self.steps = analysis, rules.grammar, lattice, goal, steps
        self.forms, self.beam = analysis.words, beam if guide else None
        last = len(self.forms) - 1
        skips_stop = last > 0 and last in lattice.unknown and is_final_stop(self.forms[last])
        self.length = len(self.forms) - skips_stop
        self.forest = Forest(rules, lattice, goal, guide or Guide(lattice.boundaries[-1]), steps)
        grammar = self.grammar
        self.space = Workspace(grammar.governable, grammar.nondistributive, grammar.ranking, grammar.local)
        self.unpacker = Unpacker(self.space, self.beam, grammar.sees_tree)

    def find_readings(self, ranking: Ranking) -> None:
        """Count the readings, and keep the first of those that are optimal. A pruned search has weighed the marks."""
        analysis, counts = self.analysis, Counter[tuple[int, ...]]()
        self.space.steps, best = self.steps, None
        for reading in self._distinct_readings():
            profile = () if self.beam else ranking.profile(reading.marks)
            counts[profile] += 1
            if best is None or profile < best:
                best, analysis.readings = profile, []
            if profile == best and len(analysis.readings) < MAX_READINGS:
                analysis.readings.append(reading)
        analysis.out_of_steps = self.forest.cut_short or self.space.steps < 0
        if best is not None:
            analysis.status, analysis.count, analysis.suboptimal = "parsed", counts[best], counts.total() - counts[best]

    def _roots(self, forest: Forest) -> list[Edge]:
        return forest.edges(self.goal, 0, self.length)

    def _distinct_readings(self) -> Iterator[Structures]:
        """Overlapping disjuncts can lead to the same reading twice."""
        roots, seen = [(edge, None) for edge in self._roots(self.forest)], set()
        with suppress(OutOfSteps):
            for solution in islice(
                self.unpacker.solutions(roots, self.forest.guide.ceilings[self.length][0]), self.beam
            ):
                reading = reading_of(solution, self.forms)
                key = self.beam == 1 or (str(reading.cstructure), str(reading.fstructure), *sorted(reading.marks))
                if key not in seen:
                    seen.add(key)
                    yield reading
                self.space.spend(len(solution.graph.cells))  # for turning it into a reading

    def explain(self) -> None:
        """Give a sentence without readings its reason, and its nearest tree."""
        analysis, unknown = self.analysis, [token for token in self.lattice.unknown if token < self.length]
        analysis.status, analysis.reason = "failed", lexical_reason(self.grammar, self.forms, unknown)
        if analysis.reason:
            return
        if analysis.out_of_steps:
            analysis.status, analysis.reason = "undecided", "the budget of steps ran out before a whole parse was found"
        elif self.beam:
            analysis.reason = "the grammar has no whole parse that is near the dependency tree"
        else:
            self._find_nearest(
                Forest(self.forest.rules, self.lattice, self.goal, self.forest.guide, self.steps, lenient=True)
            )

    def _find_nearest(self, forest: Forest) -> None:
        analysis, roots = self.analysis, self._roots(forest)
        if miss := nearest(self.grammar, roots, self.forms, self.steps):
            analysis.nearest, analysis.reason = miss.tree, Explainer(miss, bool(self.grammar.files)).reason()
        elif not roots and not forest.cut_short:
            analysis.reason = structural_reason(forest, self.forms[: self.length])
        analysis.reason = analysis.reason or "the grammar has no whole parse"

    def find_fragments(self) -> None:
        """Give the analysis one reading: the fewest pieces, chained."""
        analysis = self.analysis
        for word in sorted(self.lattice.terminals if self.lattice.is_flat else (), key=lambda word: word.cost):
            token = analysis.tokens[word.start]  # a TOKEN is glued under its lemma
            token.lemma = token.lemma or (word.lexeme.bindings["%stem"] if word.end == word.start + 1 else None)
        fragmenter = Fragmenter(self.forest, self.unpacker)
        analysis.readings = [chained(fragmenter.pieces(self.forms, self.steps))]
        analysis.out_of_steps |= fragmenter.out_of_steps
