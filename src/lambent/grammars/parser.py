"""The parser for a written grammar: every reading with its meaning, or the reasons why there is none."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from msgspec.structs import replace

from lambent.grammars.combinatory import Combinators, CombinatoryChart
from lambent.grammars.deduction import DeductiveChart, checked_reading, search_logic, type_variables
from lambent.grammars.diagnosis import imbalance, largest_pieces, unknown_words
from lambent.grammars.grammar import Entry, Grammar, apart, with_features
from lambent.grammars.listing import list_readings
from lambent.grammars.nltk_lexicon import conventional, inert
from lambent.limits import MAX_READINGS
from lambent.logic.ccg import COORDINATORS
from lambent.logic.notation import show_type
from lambent.logic.prover.budget import DEFAULT_BUDGET, Budget, BudgetError
from lambent.logic.prover.counts import Counter
from lambent.logic.types import Type
from lambent.parsing.engine import Options
from lambent.record import Reading, Record, Token
from lambent.semantics.formulas import Formula, meaning_of
from lambent.semantics.notation import constant_for, show_formula


class GrammarParser:
    """An `Engine`. Readings that have the same meaning are one reading. Punctuation without an entry is left out."""

    def __init__(self, grammar: Grammar, budget: int = DEFAULT_BUDGET) -> None:
        self.grammar, self.budget = grammar, budget
        self.calculus = grammar.calculus
        self.combinators = Combinators(grammar)

    def __call__(self, text: str, goal: Type | None = None) -> Record:
        """All readings of a sentence that has spaces between its tokens."""
        tokens = [Token(found[0], *found.span()) for found in re.finditer(r"\S+", text)]
        record = Record(id="1", text=text, calculus=self.calculus, status="empty", tokens=tokens)
        self.parse([record] if tokens else [], Options(nbest=MAX_READINGS, goal=goal))
        return record

    def parse(self, records: Sequence[Record], options: Options) -> None:
        for record in records:
            if self.calculus == "lambek":
                record.logic = self.grammar.logic.source
            sentence = _Sentence(self, record, options)
            list_readings(record, sentence.readings(), options.nbest)
            if record.status == "failed":
                record.reason = "; ".join(sentence.diagnosis())

    def tag(self, records: Sequence[Record], options: Options) -> None:
        for token in (token for record in records for token in record.tokens):
            types = dict.fromkeys(self.shown(entry.type) for entry in self.grammar.entries(token.form))
            token.supertags = [(type_, 1 / len(types)) for type_ in types]

    def shown(self, type_: Type) -> Type:
        return conventional(type_) if self.grammar.nltk else type_

    def adopted(self, type_: Type) -> Type:
        """A type that a caller gives, as the lexicon would hold it."""
        return inert(type_) if self.grammar.nltk else with_features(type_, self.grammar.arities)


class _Sentence:
    def __init__(self, parser: GrammarParser, record: Record, options: Options) -> None:
        self.parser, self.grammar, self.record = parser, parser.grammar, record
        self.budget = Budget(parser.budget)
        goals = [options.goal] if options.goal else self.grammar.goals
        self.goals = [apart(parser.adopted(goal), 0) for goal in goals]
        self.meanings: list[dict[Type, list[Formula]]] = [{} for _ in record.tokens]
        pins = dict(options.pins)
        for position, word in enumerate(record.words):
            entries = self.grammar.entries(word)
            if position in pins:
                pinned = parser.adopted(pins[position])
                entries = [entry for entry in entries if entry.type is pinned] or [Entry(pinned, constant_for(word))]
            for type_, meaning in entries:
                self.meanings[position].setdefault(apart(type_, position + 1), []).append(meaning)
        self.words = [list(types) for types in self.meanings]
        self.live = [i for i, word in enumerate(record.words) if self.words[i] or any(map(str.isalnum, word))]
        self.unknown = [record.tokens[position].form for position in self.live if not self.words[position]]

    @cached_property
    def chart(self) -> CombinatoryChart | DeductiveChart:
        if self.grammar.calculus == "ccg":
            return CombinatoryChart(self.words, self.live, self.parser.combinators, self.budget)
        logic = search_logic(self.grammar.calculus, self.grammar.logic)
        return DeductiveChart(self.words, self.live, self.goals, logic, self.budget)

    def readings(self) -> Iterator[Reading]:
        seen: set[Formula] = set()
        tokens, grammar = self.record.tokens, self.grammar
        for goal in self.goals if self.live and not self.unknown else ():
            for proof, chosen in self.chart.proofs(0, len(self.live), goal):
                if not (reading := checked_reading(proof, tokens, grammar.calculus, grammar.logic)):
                    continue
                senses = (self.meanings[i][chosen[i]] if i in chosen else [None] for i in range(len(tokens)))
                for words in product(*senses):
                    self.budget.spend(4 * len(words))
                    if (meaning := meaning_of(reading.term, words)) not in seen:
                        seen.add(meaning)
                        yield replace(reading, meaning=show_formula(meaning))

    def diagnosis(self) -> Iterator[str]:
        if not self.live:
            yield "the sentence has only punctuation that the grammar does not know"
            return
        if self.unknown:
            yield unknown_words(self.unknown, self.grammar.lexicon)
        elif balance := self.balance():
            yield balance
        self.budget.spent = 0
        try:
            pieces = largest_pieces([self.record.tokens[position].form for position in self.live], self.chart.piece)
        except BudgetError:
            return
        if pieces:
            shown = (f"[{text}] {show_type(self.parser.shown(type_), self.grammar.calculus)}" for text, type_ in pieces)
            yield f"largest pieces: {', '.join(shown)}"

    def balance(self) -> str | None:
        """Counts say nothing where a CCG coordinator may stand for any category."""
        if isinstance(self.chart, DeductiveChart):
            words = [self.chart.words[position] for position in self.live]
            return imbalance(words, self.goals, Counter(self.grammar.logic.rules.values()))
        words = [list(map(self.parser.shown, self.words[position])) for position in self.live]
        if any(type_variables(type_) or type_ in COORDINATORS for types in words for type_ in types):
            return None
        return imbalance(words, list(map(self.parser.shown, self.goals)), Counter())
