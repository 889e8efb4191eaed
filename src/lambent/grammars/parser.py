"""The parser for a written grammar: every reading with its meaning, or the reasons why there is none."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import product
from threading import Lock
from typing import NamedTuple

from msgspec.structs import replace

from lambent.calculi import CALCULI
from lambent.grammars.combinatory import Combinators, CombinatoryChart
from lambent.grammars.deduction import DeductiveChart, reading_of, search_logic, type_variables
from lambent.grammars.diagnosis import imbalance, largest_pieces, unknown_words
from lambent.grammars.grammar import Grammar, Sense, atoms_of, with_features
from lambent.grammars.listing import list_readings
from lambent.grammars.nltk_rules import conventional, inert
from lambent.grammars.referents import merged, owned
from lambent.grammars.tokens import lexical_tokens
from lambent.limits import MAX_READINGS
from lambent.logic.categories import matches
from lambent.logic.ccg import COORDINATORS
from lambent.logic.errors import LambentError
from lambent.logic.notation import show_type
from lambent.logic.types import Atom, Type, substituted
from lambent.logic.unification import instantiate, renamed_apart, unify
from lambent.parsing.engine import Options
from lambent.prover.budget import BOUNDED, DEFAULT_BUDGET, Budget, BudgetError
from lambent.prover.counts import Counter
from lambent.record import Reading, Record, is_word
from lambent.semantics.formulas import Formula, meaning_of
from lambent.semantics.notation import constant_for, show_formula
from lambent.text.tokeniser import split_at_spaces

DIAGNOSIS_SHARE = 20  # the pieces of a sentence that fails are sought with this part of the budget
MAX_KEPT = 2000  # readings that are kept for later sentences with the same types


class _Analysis(NamedTuple):
    """A reading without its meaning, with the type that it chooses for each word and the steps that finding it took."""

    reading: Reading | None
    chosen: Mapping[int, Type]
    steps: int


class GrammarParser:
    """An `Engine`. Readings that have the same meaning are one reading. Punctuation without an entry is left out."""

    def __init__(self, grammar: Grammar, budget: int = DEFAULT_BUDGET) -> None:
        self.grammar, self.budget = grammar, budget
        self.calculus = CALCULI[grammar.calculus].with_logic(grammar.logic)
        self.combinators = Combinators(grammar)
        self.kept: dict[Hashable, list[_Analysis]] = {}
        self._room, self._keeping = MAX_KEPT, Lock()
        self.goals, self.senses = lru_cache(64)(self._goals), lru_cache(1 << 14)(self._senses)

    def __call__(self, text: str, goal: Type | None = None) -> Record:
        """All readings of a sentence."""
        tokens = split_at_spaces(text)
        record = Record(id="1", text=text, calculus=self.calculus.name, status="empty", tokens=tokens)
        self.parse([record] if tokens else [], Options(nbest=MAX_READINGS, goal=goal))
        return record

    def _repr_html_(self) -> str:
        return self.grammar._repr_html_()

    def parse(self, records: Sequence[Record], options: Options) -> None:
        for record in records:
            self._retokenise(record, options)
            sentence = _Sentence(self, record, options)
            list_readings(record, sentence.readings(), self.calculus, options.nbest)
            if record.status == "failed":
                record.reason = "; ".join(sentence.diagnosis())

    def tag(self, records: Sequence[Record], options: Options) -> None:
        for record in records:
            self._retokenise(record, options)
        for token in (token for record in records for token in record.tokens):
            types = dict.fromkeys(self.shown(entry.type) for entry in self.grammar.entries(token.form))
            token.supertags = [(type_, 1 / len(types)) for type_ in types]

    def _retokenise(self, record: Record, options: Options) -> None:
        if not options.tokenized:
            record.tokens = lexical_tokens(record.text, record.tokens, lambda form: bool(self.grammar.entries(form)))
        if outside := [index for index, _ in options.pins if index >= len(record.tokens)]:
            raise LambentError(f"a type is pinned on token {outside[0]}, but the last is {len(record.tokens) - 1}")

    def _goals(self, goal: Type | None) -> tuple[Type, ...]:
        goals = [self.adopted(goal, "the goal")] if goal else map(self._padded, self.grammar.goals)
        return tuple(renamed_apart(type_, 0) for type_ in goals)

    def _senses(self, word: str, position: int, pin: Type | None) -> dict[Type, list[Formula]]:
        """The types of a token, with variables of its own, and its meanings at each."""
        entries = self.grammar.entries(word)
        if pin:
            pin = self.adopted(pin, f"the pin on token {position}")
            entries = list(self._pinned(entries, pin)) or [Sense(pin, constant_for(word))]
        senses: dict[Type, list[Formula]] = {}
        for type_, meaning in entries:
            senses.setdefault(renamed_apart(type_, position + 1), []).append(owned(meaning, position))
        return senses

    def _pinned(self, entries: Sequence[Sense], pin: Type) -> Iterator[Sense]:
        """The entries that a pin can stand for, with the features of both."""
        for type_, meaning in entries:
            if (bindings := unify(renamed_apart(pin, 0), type_)) is not None:
                yield Sense(instantiate(type_, bindings), meaning)
            elif self.calculus.combinatory and matches(self.shown(pin), self.shown(type_)):
                yield Sense(type_, meaning)

    def keep(self, key: Hashable, analyses: list[_Analysis]) -> None:
        with self._keeping:
            if len(analyses) > self._room:
                self.kept.clear()
                self._room = MAX_KEPT
            self.kept[key] = analyses
            self._room -= len(analyses)

    def shown(self, type_: Type) -> Type:
        return conventional(type_) if self.grammar.nltk else type_

    def adopted(self, type_: Type, role: str) -> Type:
        """A type that a caller gives, as the lexicon would hold it."""
        if not self.calculus.has_type(type_):
            raise LambentError(f"{type_} is not a type of the grammar's calculus, which is {self.calculus.name}")
        written = enumerate(dict.fromkeys(atoms_of(type_)))
        macros = self.grammar.macros
        values: dict[Type, Type] = {
            atom: renamed_apart(macros[atom.name], mark) for mark, atom in written if self._is_macro(atom)
        }
        type_ = substituted(type_, values)
        if unknown := [atom.name for atom in atoms_of(type_) if atom.name not in self._atoms]:
            listed = ", ".join(sorted(self._atoms))
            raise LambentError(f"{role} has the atom {unknown[0]}, and this grammar knows only {listed}")
        return self._padded(type_)

    def _is_macro(self, atom: Atom) -> bool:
        return not atom.features and atom.name in self.grammar.macros

    def _padded(self, type_: Type) -> Type:
        return inert(type_) if self.grammar.nltk else with_features(type_, self.grammar.arities)

    @cached_property
    def _atoms(self) -> set[str]:
        grammar = self.grammar
        types = {sense.type for senses in grammar.lexicon.values() for sense in senses}.union(grammar.goals)
        types.update(grammar.raised, *grammar.logic.rules.values())
        return {atom.name for type_ in types for atom in atoms_of(self.shown(type_))}


class _Sentence:
    def __init__(self, parser: GrammarParser, record: Record, options: Options) -> None:
        self.parser, self.grammar, self.record = parser, parser.grammar, record
        self.budget = Budget(options.budget or parser.budget)
        self.goals = parser.goals(options.goal)
        forms, pins = record.words, dict(options.pins)
        self.senses = [parser.senses(form, position, pins.get(position)) for position, form in enumerate(forms)]
        self.words = tuple(map(tuple, self.senses))
        self.live = [i for i, form in enumerate(forms) if self.words[i] or is_word(form)]
        self.unknown = [forms[position] for position in self.live if not self.words[position]]

    @cached_property
    def chart(self) -> CombinatoryChart | DeductiveChart:
        if self.parser.calculus.combinatory:
            return CombinatoryChart(self.words, self.live, self.parser.combinators, self.budget)
        logic = search_logic(self.parser.calculus, self.grammar.logic)
        return DeductiveChart(self.words, self.live, self.goals, logic, self.budget)

    def readings(self) -> Iterator[Reading]:
        seen: set[str] = set()
        for reading, chosen, _ in self.analyses() if self.live and not self.unknown else ():
            if not reading:
                continue
            for words in product(
                *[senses[chosen[i]] if i in chosen else [None] for i, senses in enumerate(self.senses)]
            ):
                self.budget.spend(4 * len(words))
                formula = meaning_of(reading.term, words)
                if (meaning := show_formula(merged(formula) if self.grammar.referents else formula)) not in seen:
                    seen.add(meaning)
                    yield replace(
                        reading, meaning=meaning, types=[*reading.types], dependencies=[*reading.dependencies]
                    )

    def analyses(self) -> Iterator[_Analysis]:
        """Sentences with the same types share one search. Each pays its steps, so no record depends on another."""
        key = self.goals, self.words, *[token.pos for token in self.record.tokens]
        if kept := self.parser.kept.get(key):
            for analysis in kept:
                self.budget.spend(analysis.steps)
                yield analysis
            return
        found = []
        for analysis in self.search():
            found.append(analysis)
            yield analysis
        if any(analysis.reading for analysis in found):
            self.parser.keep(key, found)

    def search(self) -> Iterator[_Analysis]:
        """The last analysis has no reading, and counts the steps that showed that there are no more."""
        before = self.budget.spent
        for goal in self.goals:
            for proof, chosen in self.chart.proofs(0, len(self.live), goal):
                reading = reading_of(proof, self.record.tokens, self.parser.calculus)
                yield _Analysis(reading, chosen, self.budget.spent - before)
                before = self.budget.spent
        if isinstance(self.chart, DeductiveChart) and self.chart.search.bounded:
            raise BudgetError(BOUNDED)
        yield _Analysis(None, {}, self.budget.spent - before)

    def diagnosis(self) -> Iterator[str]:
        if not self.live:
            yield "the sentence has only punctuation that the grammar does not know"
            return
        if self.unknown:
            yield unknown_words(self.unknown, self.grammar.lexicon)
        elif balance := self.balance():
            yield balance
        self.budget.spent = self.budget.steps - self.budget.steps // DIAGNOSIS_SHARE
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
