"""The LFG parser: a whole parse if the grammar has one, and otherwise fragments, glued along a dependency tree."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from lambent.corpora.conllu import Sentence
from lambent.lfg.analysis import Analysis, Structures
from lambent.lfg.charts.dotted_rules import DottedRules
from lambent.lfg.charts.forest import Forest
from lambent.lfg.charts.fragments import Fragmenter, chained
from lambent.lfg.charts.pruning import Guide, TreeGuide
from lambent.lfg.charts.unpacking import Solution, Unpacker, reading_of
from lambent.lfg.gluing.conversion import Conversion, conversion_for
from lambent.lfg.gluing.joining import Joiner
from lambent.lfg.gluing.tree_scores import TreeScores, predicted_trees, tree_of
from lambent.lfg.notation.compiling import LfgGrammar
from lambent.lfg.notation.marks import Ranking
from lambent.lfg.solving.feature_graphs import OutOfSteps, Workspace
from lambent.lfg.words.lookup import MAX_WORDS, Terminal, lookup_for
from lambent.limits import MAX_READINGS
from lambent.network.scorer import Network
from lambent.text.tokeniser import Tokeniser, split_at_spaces

BATCH_SIZE = 48  # sentences


@dataclass(frozen=True)
class Options:
    """`nbest` readings are kept. `prune` lets the dependency tree prune the chart and weighs marks against it.

    `steps` is the budget of each stage: the chart, the search for a whole parse, and that for fragments.
    """

    nbest: int = MAX_READINGS
    prune: bool = False
    marks: bool = True
    glue: bool = True
    constrain: bool = True
    steps: int = 150_000


class LfgParser:
    """Parses with a grammar. Trees come from the `network`, if there is one, or with the sentence in CoNLL-U."""

    def __init__(
        self,
        grammar: LfgGrammar,
        options: Options | None = None,
        network: Network | None = None,
        conversion: Conversion | None = None,
    ) -> None:
        self.options, self.network = options or Options(), network
        self.grammar = grammar if self.options.marks else replace(grammar, ranking=Ranking((), grammar.ranking.nogood))
        language = grammar.language or (network.model.manifest.language if network else "")
        self.joiner = Joiner(conversion or conversion_for(language), self.options.glue, self.options.constrain)
        self.rules = DottedRules(self.grammar)
        self.lexicon = lookup_for(self.grammar, self.rules.check)
        self.tokeniser = Tokeniser(language)

    def __call__(self, sentence: str | Sentence) -> Analysis:
        return next(self.pipe([sentence]))

    def pipe(self, sentences: Iterable[str | Sentence], tokenized: bool = False, first: int = 1) -> Iterator[Analysis]:
        """One analysis for each sentence, numbered from `first`. A `Sentence` brings its own id, words and tree."""
        numbered = enumerate(sentences, first)
        while batch := list(islice(numbered, BATCH_SIZE if self.network else 1)):
            yield from self.analyse(batch, tokenized)

    def analyse(self, numbered: Sequence[tuple[int, str | Sentence]], tokenized: bool) -> Iterator[Analysis]:
        """The analyses of sentences with their numbers. The network scores them together."""
        analyses = [self._unparsed(number, sentence, tokenized) for number, sentence in numbered]
        due = [(a, sentence) for a, (_, sentence) in zip(analyses, numbered, strict=True) if a.tokens and not a.reason]
        guesses = {analysis: None if isinstance(own, str) else tree_of(own) for analysis, own in due}
        if self.network and (raw := [analysis for analysis, guess in guesses.items() if not guess]):
            guesses.update(zip(raw, predicted_trees(self.network, [analysis.tokens for analysis in raw]), strict=True))
        for analysis in analyses:
            if analysis in guesses:
                self._parse(analysis, guesses[analysis])
            yield analysis

    def _unparsed(self, number: int, sentence: str | Sentence, tokenized: bool) -> Analysis:
        if isinstance(sentence, Sentence):
            analysis = Analysis(sentence.id, sentence.text, "empty", tokens=sentence.tokens)
        else:
            tokens = split_at_spaces(sentence) if tokenized else self.tokeniser(sentence)
            if len(tokens) <= MAX_WORDS:
                tokens = self.lexicon.segmented(tokens)
            analysis = Analysis(str(number), sentence, "empty", tokens=tokens)
        if len(analysis.tokens) > MAX_WORDS:
            analysis.status, analysis.reason = "refused", f"the sentence has more than {MAX_WORDS} tokens"
        return analysis

    def _parse(self, analysis: Analysis, guess: TreeScores | None) -> None:
        options, grammar, forms = self.options, self.grammar, [token.form for token in analysis.tokens]
        guide = None
        if guess and options.prune:
            guide = TreeGuide(guess, self.joiner.matrices(tuple(guess.names), self.rules.functions))
        words = self.lexicon.words(analysis.tokens, guess if guide else None)
        chart = Forest(self.rules, words, guide or Guide(len(forms)), options.steps)
        space = Workspace(grammar.governable, grammar.nondistributive, grammar.ranking)
        search = Unpacker(space, options.nbest if guide else None)

        # A pruned search finds the best readings first. Any other must find all before it can rank them.
        is_ranked = not guide and bool(guess or grammar.ranking.levels)
        space.steps = options.steps
        found = self._whole(chart, search, len(forms), MAX_READINGS if is_ranked else options.nbest)
        analysis.out_of_steps = chart.cut_short or space.steps < 0
        if found:
            readings = _distinct(reading_of(solution, forms) for solution in found)
            readings = self.joiner.ranked(_optimal(readings, grammar.ranking), guess) if is_ranked else readings
            analysis.status, analysis.readings = "parsed", readings[: options.nbest]
            if analysis.out_of_steps:
                analysis.reason = "the budget of steps ran out, so there may be other and better readings"
            elif len(found) == MAX_READINGS:
                analysis.reason = f"only the first {MAX_READINGS:,} readings were looked at"
            return

        analysis.reason = _reason(forms, words, analysis.out_of_steps, bool(guide))
        for word in sorted(words, key=lambda word: word.cost):  # a TOKEN is glued under its lemma
            token = analysis.tokens[word.start]
            token.lemma = token.lemma or (word.lexeme.bindings["%stem"] if word.end == word.start + 1 else None)
        fragmenter = Fragmenter(chart, search)
        analysis.readings = [chained(fragmenter.pieces(forms, options.steps))]
        analysis.out_of_steps |= fragmenter.out_of_steps
        self.joiner.join(analysis, guess)

    def _whole(self, chart: Forest, search: Unpacker, length: int, wanted: int) -> list[Solution]:
        found: list[Solution] = []
        roots = [(edge, None) for edge in chart.edges(self.grammar.root, 0, length)]
        with suppress(OutOfSteps):
            for solution in islice(search.solutions(roots, chart.guide.ceilings[length][0]), wanted):
                found.append(solution)
                search.space.spend(len(solution.graph.cells))  # for turning it into a reading
        return found


def _optimal(readings: Sequence[Structures], ranking: Ranking) -> list[Structures]:
    best = min(ranking.profile(reading.marks) for reading in readings)
    return [reading for reading in readings if ranking.profile(reading.marks) == best]


def _distinct(readings: Iterable[Structures]) -> list[Structures]:
    """Overlapping disjuncts can lead to the same reading twice."""
    first, *others = readings
    if not others:
        return [first]
    found: dict[object, Structures] = {}
    for reading in (first, *others):
        found.setdefault((str(reading.cstructure), str(reading.fstructure), tuple(sorted(reading.marks))), reading)
    return list(found.values())


def _reason(forms: Sequence[str], words: Sequence[Terminal], out_of_steps: bool, pruned: bool) -> str:
    known = {position for word in words for position in range(word.start, word.end)}
    if unknown := [form[:40] for position, form in enumerate(forms) if position not in known]:
        return f"the lexicon lacks {' '.join(list(dict.fromkeys(unknown))[:10])}"
    if out_of_steps:
        return "the budget of steps ran out before a whole parse was found"
    return f"the grammar has no whole parse{' that is near the dependency tree' if pruned else ''}"
