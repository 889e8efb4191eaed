"""The LFG parser: an engine whose records are analyses, of our own grammars' parses or of XLE's."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice
from typing import cast

from msgspec import structs

from lambent.bundle import language_module, language_table
from lambent.calculi import LINEAR
from lambent.corpora.conllu import Sentence
from lambent.lfg.analysis import Analysis
from lambent.lfg.charts.dotted_rules import DottedRules
from lambent.lfg.charts.pruning import TreeGuide
from lambent.lfg.gluing.conversion import Conversion, conversion_for
from lambent.lfg.gluing.joining import Joiner
from lambent.lfg.gluing.tree_scores import TreeScores, predicted_trees, tree_of
from lambent.lfg.notation.compiling import LfgGrammar
from lambent.lfg.notation.marks import Ranking
from lambent.lfg.notation.morphology_section import BUNDLED
from lambent.lfg.sentences import SentenceParse
from lambent.lfg.words.lookup import MAX_WORDS, Lookup
from lambent.lfg.words.transducers import TransducerLookup
from lambent.limits import MAX_READINGS
from lambent.logic.errors import LambentError
from lambent.logic.types import Atom
from lambent.network.scorer import Network
from lambent.parsing.engine import Options
from lambent.record import Record
from lambent.text.tokeniser import Tokeniser, split_at_spaces

BATCH_SIZE = 96  # sentences; the network is fastest on many of one length
STEPS, PRUNED_STEPS = 1_000_000, 150_000  # for each stage of a sentence
_LEAST_GLUE_STEPS = 20_000  # for each reading
_START_CATEGORY = re.compile(r"\s*(\S+?)\s*:\s")


class LfgParser:
    """Parses with a grammar; without one it only ranks and glues the analyses that it is given.

    Dependency trees come from the `network`, if there is one, or with the sentence. The `options` are for direct calls.
    """

    calculus = LINEAR  # that of Glue semantics

    def __init__(
        self,
        grammar: LfgGrammar | None,
        options: Options | None = None,
        network: Network | None = None,
        conversion: Conversion | None = None,
    ) -> None:
        self.grammar, self.network = grammar, network
        self._prunes = bool(network and grammar and grammar.language)  # unless the options say
        self.options = options or Options(nbest=self.nbest())
        language = (grammar and grammar.language) or (network.model.manifest.language if network else "")
        self.joiner, self.tokeniser = Joiner(conversion or conversion_for(language)), Tokeniser(language)
        self._prepared = lru_cache(maxsize=2)(self._prepare)
        if grammar:
            self._prepared(self.options.marks)

    def __call__(self, sentence: str | Sentence) -> Analysis:
        return next(self.pipe([sentence]))

    def pipe(self, sentences: Iterable[str | Sentence], tokenized: bool = False) -> Iterator[Analysis]:
        """One analysis for each sentence. A `Sentence` brings its own id, words and tree."""
        numbered, options = (
            enumerate(sentences, 1),
            structs.replace(self.options, tokenized=tokenized or self.options.tokenized),
        )
        split = split_at_spaces if options.tokenized else self.tokeniser
        while batch := list(islice(numbered, BATCH_SIZE if self.network else 1)):
            analyses = [
                of_tree(own)
                if isinstance(own, Sentence)
                else Analysis(id=str(number), text=own, status="empty", tokens=split(own))
                for number, own in batch
            ]
            self.parse([analysis for analysis in analyses if analysis.tokens], options)
            yield from analyses

    def blank(self, id_: str, text: str) -> Analysis:
        return Analysis(id=id_, text=text, status="empty")

    def nbest(self, prune: bool | None = None) -> int:
        """The number of readings if none is asked for: all, but one of a pruned search."""
        return 1 if (self._prunes if prune is None else prune) else MAX_READINGS

    def category(self, name: str) -> Atom:
        """A category as a goal."""
        if not self.grammar or name not in self.grammar.categories:
            raise LambentError(f"the grammar has no category {name}")
        return Atom(name)

    def tag(self, records: Sequence[Record], options: Options) -> None:
        raise LambentError("in LFG, words have no types")

    def parse(self, records: Sequence[Record], options: Options) -> None:
        """An analysis that has readings already is only ranked and glued."""
        if options.pins or options.meanings or options.discourse:
            raise LambentError(
                "in LFG there are no types to pin, and meanings come from the grammar's Glue constructors"
            )
        analyses = cast(Sequence[Analysis], records)
        goals = [self._tokenise(analysis, options) for analysis in analyses]
        due = [(analysis, goal) for analysis, goal in zip(analyses, goals, strict=True) if analysis.status != "refused"]
        for (analysis, goal), scores in zip(due, self._scores([analysis for analysis, _ in due]), strict=True):
            if options.prune and not scores:
                raise LambentError("--prune needs dependency trees: add --lang, --model or --trees")
            if self.grammar:
                self._parse(analysis, goal, scores, options)
            elif analysis.readings:
                self.joiner.finish(analysis, scores, options.glue)
            del analysis.readings[options.nbest :]
            if analysis.status == "parsed" and (not self.grammar or "GLUE" in self.grammar.attributes):
                _add_meanings(analysis, options.budget or STEPS)

    def _prepare(self, marks: bool) -> tuple[DottedRules, Lookup]:
        assert self.grammar
        grammar = self.grammar if marks else replace(self.grammar, ranking=Ranking((), self.grammar.ranking.nogood))
        rules = DottedRules(grammar)
        return rules, _kind_of_lookup(grammar)(grammar, rules.check)

    def _tokenise(self, analysis: Analysis, options: Options) -> str:
        """Settle the tokens, and give the category to parse them as, which a prefix such as `NP:` may name."""
        if not (grammar := self.grammar):
            return ""
        goal = options.goal.name if isinstance(options.goal, Atom) else grammar.root
        if not analysis.tree and len(analysis.tokens) <= MAX_WORDS:
            prefix = None if grammar.language else _START_CATEGORY.match(analysis.text)
            if prefix and prefix[1] in grammar.categories and analysis.tokens[-1].start >= prefix.end():
                goal, analysis.tokens = prefix[1], [token for token in analysis.tokens if token.start >= prefix.end()]
            if grammar.language or not options.tokenized:
                analysis.tokens = self._prepared(options.marks)[1].segmented(analysis.tokens)
        if len(analysis.tokens) > MAX_WORDS:
            analysis.status, analysis.reason = "refused", f"the sentence has more than {MAX_WORDS} tokens"
        return goal

    def _scores(self, analyses: Sequence[Analysis]) -> list[TreeScores | None]:
        """The network scores all sentences without a tree together."""
        raw = [analysis.tokens for analysis in analyses if not analysis.tree]
        predicted = iter(predicted_trees(self.network, raw) if self.network and raw else ())
        return [
            tree_of(own.tree, None if self.grammar else own.tokens) if own.tree else next(predicted, None)
            for own in analyses
        ]

    def _parse(self, analysis: Analysis, goal: str, scores: TreeScores | None, options: Options) -> None:
        rules, lookup = self._prepared(options.marks)
        grammar = rules.grammar
        pruning = scores if (self._prunes if options.prune is None else options.prune) else None
        lattice, guide = lookup.lattice(analysis.tokens, pruning), None
        if pruning and lattice.is_flat:
            guide = TreeGuide(pruning, self.joiner.matrices(tuple(pruning.names), rules.functions))
        steps = options.budget or (PRUNED_STEPS if grammar.language or guide else STEPS)
        parse = SentenceParse(analysis, rules, lattice, goal, steps, guide, options.nbest)
        parse.find_readings(grammar.ranking)
        if analysis.readings:
            analysis.readings = analysis.readings if guide else self.joiner.ranked(analysis.readings, scores)
            analysis.reason = _shortfall(analysis, options.nbest)
            return
        parse.explain()
        if (grammar.asks_for_fragments or scores) if options.fragments is None else options.fragments:
            parse.find_fragments()
            self.joiner.join(analysis, scores, options.glue)


def of_tree(sentence: Sentence) -> Analysis:
    """An analysis to be filled in, with the tokens of a sentence in CoNLL-U."""
    return Analysis(id=sentence.id, text=sentence.text, status="tagged", tokens=sentence.tokens, tree=sentence)


def _kind_of_lookup(grammar: LfgGrammar) -> type[Lookup]:
    if not grammar.language:
        return TransducerLookup if any(grammar.transducers) else Lookup
    table = language_table(grammar.language, BUNDLED)
    own: type[Lookup] = getattr(language_module(grammar.language, table["module"]), table["lookup"])
    return own


def _shortfall(analysis: Analysis, nbest: int) -> str | None:
    """Why some readings are not there."""
    shown = min(nbest, len(analysis.readings))
    first = f"the first {shown:,}" if shown > 1 else "the first"
    if analysis.out_of_steps:
        counted = f"{first} of at least {analysis.count:,} readings; " * (shown < analysis.count)
        return f"{counted}the budget of steps ran out, so there may be other and better readings"
    return f"{first} of {analysis.count:,} readings" if shown < analysis.count else None


def _add_meanings(analysis: Analysis, steps: int) -> None:
    from lambent.lfg.glue_semantics.deriving import derive_meanings  # late, since the prover is slow to import

    for reading in analysis.readings:
        reading.glue = derive_meanings(reading.fstructure, max(steps // len(analysis.readings), _LEAST_GLUE_STEPS))
