"""The learner takes a sample through the steps of OUTL, and shows each of them on request."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from heapq import heappop, heappush
from itertools import chain, product
from math import inf

from lambent.calculi import Calculus
from lambent.learning.apart import kept_apart, unwrapped
from lambent.learning.fitting import Fit, Fitter
from lambent.learning.lexicons import LearntLexicon, canonical, generalised, may_unify, outline
from lambent.learning.principal import most_general_typing
from lambent.learning.problems import Reduction, Sentence, reduce_sample
from lambent.learning.samples import Example
from lambent.learning.unifying import CAUTIOUS, EAGER, Table, Unifier, size_of
from lambent.logic.errors import LambentError, ProofError
from lambent.logic.types import Type, substituted
from lambent.logic.unification import Bindings, instantiate, renamed_apart, unify, variables
from lambent.record import Reading

DEFAULT_BUDGET = 3_000_000  # unifications, roughly
WIDENING = 4  # how much wider each round of the search is than the last
CAUTIOUS_WIDTH = 64  # a wider search gains nothing from caution
# Once a lexicon is known to be smallest, the others get a tenth of the budget, unless there is hope to list them all.
# So does a bank, which is too large for a wider search to find much.
FEW_SENTENCES = 20
MANY_SENTENCES = 500  # past this, a second narrow search costs more than it is likely to gain


class Learner:
    """Reading the sample finds the proofs; `lexicons` then searches only as far as it is asked to.

    `skipped` has the error of each line that was not accepted. `complete` says, once `lexicons` has run out, whether it
    gave every optimal unification.
    """

    def __init__(
        self,
        sample: Iterable[Example | LambentError],
        calculus: Calculus,
        budget: int = DEFAULT_BUDGET,
        file: str | None = None,
        apart: Collection[str] = (),
    ) -> None:
        self.budget, self.fitter, self.complete = budget, Fitter(calculus), False
        self.logic = self.fitter.logic if calculus.directional else None
        self.sample: list[Example] = []
        self.sentences: list[Sentence] = []
        self.skipped: list[LambentError] = []
        self.accepted = 0  # lines, with those that repeat an earlier one
        self._verified: set[object] = set()
        self._accept(sample, file)
        if not self.sample:
            empty = LambentError("the sample is empty; a line of one is such as  sings(Mary) : Mary sings", file)
            raise self.skipped[0] if self.skipped else empty
        self._guarded = kept_apart(self.sentences, apart) if apart else self.sentences
        self.is_bank = self.sample[0].pattern.proof is not None
        self.words = list(dict.fromkeys(word for example in self.sample for word in example.words))

    def _accept(self, sample: Iterable[Example | LambentError], file: str | None) -> None:
        """A sample is a set, so an example that is repeated counts once."""
        seen: set[object] = set()
        for example in sample:
            if isinstance(example, LambentError):
                self.skipped.append(example.at(file))
                continue
            try:
                fits = self.fitter.fits(example.pattern)
            except LambentError as error:
                self.skipped.append(error.at(file, example.line))
                continue
            self.accepted += 1
            if (key := (example.words, example.pattern)) not in seen:
                seen.add(key)
                types = ([renamed_apart(type_, example.line) for type_ in fit.types] for fit in fits)
                self.sentences.append([tuple(zip(example.constants, row, strict=True)) for row in types])
                self.sample.append(example)

    def typing(self, example: Example) -> list[tuple[str, Type]]:
        """The most general type of each word of the term. A variable carries the number of the example's line."""
        pattern = example.pattern
        general = self.fitter.fits(pattern)[0].types if pattern.proof else most_general_typing(pattern).types
        types = (renamed_apart(type_, example.line) for type_ in general)
        return list(zip(example.constants, types, strict=True))

    def proofs(self, example: Example) -> list[Reading]:
        """A checked proof for each way to type the words that fits the term and the word order."""
        readings = []
        for fit in self.fitter.fits(example.pattern):
            values: dict[Type, Type] = {
                one: renamed_apart(one, example.line) for type_ in fit.types for one in variables(type_)
            }
            readings.append(self.fitter.reading(example.pattern, fit, values))
        return readings

    def general_forms(self) -> Iterator[dict[str, list[Type]]]:
        """The lexicon of each choice of one proof a sentence. The search for lexicons does not go through these."""
        for choice in product(*self.sentences):
            entries: dict[str, dict[Type, None]] = {word: {} for word in self.words}
            for word, type_ in chain(*choice):
                entries[str(word)][type_] = None
            yield {word: list(types) for word, types in entries.items()}

    def lexicons(self) -> Iterator[LearntLexicon]:
        """The optimal unifications, each verified and each once up to renaming, with the fewest entries first."""
        reduction = reduce_sample(self._guarded)
        unifiers = list(map(Unifier, reduction.problems))
        goals = list(dict.fromkeys(example.pattern.goal for example in self.sample))
        hopeful = all(len(problem.sentences) <= FEW_SENTENCES for problem in reduction.problems)
        given: set[object] = set()
        width, spent, last = 1, 0, False
        while not last:
            caution_pays = width <= CAUTIOUS_WIDTH and len(self.sample) <= MANY_SENTENCES
            for prices in (EAGER, CAUTIOUS) if caution_pays else (EAGER,):
                for unifier in unifiers:
                    if unifier.floor < inf:
                        unifier.search(width, prices)
            cost = sum(unifier.steps for unifier in unifiers) - spent
            spent += cost
            ranked = [sorted(unifier.found.values(), key=_weight) for unifier in unifiers]
            floor = _floor(unifiers, ranked)
            patient = hopeful or (not self.is_bank and sum(size_of(tables[0]) for tables in ranked) > floor)
            self.complete = floor == inf
            last = self.complete or spent + WIDENING * cost > (self.budget if patient else self.budget // 10)
            for size, tables in _smallest_first(ranked):
                if size > floor and not last:
                    break
                entries = self._assembled(reduction, tables)
                if (key := tuple(map(tuple, entries.values()))) not in given:
                    given.add(key)
                    yield self._verify(LearntLexicon(entries, self.logic, goals, ranked=size <= floor))
            width *= WIDENING

    def _assembled(self, reduction: Reduction, tables: Sequence[Table]) -> dict[str, list[Type]]:
        found = {
            key: [substituted(type_, reduction.rigid) for type_ in table[key]] for table in tables for key in table
        }
        values: dict[Type, Type] = {key: types[0] for key, types in found.items() if not isinstance(key, str)}
        found |= {word: [substituted(type_, values)] for word, type_ in reduction.settled.items()}
        entries = canonical({word: map(unwrapped, found[word]) for word in self.words})
        return {word: generalised(types) for word, types in entries.items()}

    def _verify(self, lexicon: LearntLexicon) -> LearntLexicon:
        entries = lexicon.with_atoms()
        for example in self.sample:
            if not self.proves(entries, example):
                raise ProofError("a learnt lexicon does not prove this sentence with its term", line=example.line)
        return lexicon

    def proves(self, entries: Mapping[str, Sequence[Type]], example: Example) -> bool:
        """Whether entries with atoms prove a sentence with its term, by the word of the checker."""
        choices = {
            place: [renamed_apart(type_, place) if _is_open(type_) else type_ for type_ in entries.get(word, ())]
            for place, word in enumerate(example.constants)
        }
        for fit in self.fitter.fits(example.pattern):
            if (bindings := _instance(fit, choices, {}, set(choices))) is not None:
                values: dict[Type, Type] = {one: instantiate(one, bindings) for one in bindings}
                chosen = [substituted(type_, values) for type_ in fit.types]
                if (key := (example.pattern, *chosen)) not in self._verified:
                    reading = self.fitter.reading(example.pattern, fit, values)
                    if [reading.types[position] for position in fit.positions] != chosen:
                        return False
                    self._verified.add(key)
                return True
        return False


def _is_open(type_: Type) -> bool:
    return bool(outline(type_).variables)


def _instance(fit: Fit, choices: dict[int, list[Type]], bindings: Bindings, stale: set[int]) -> Bindings | None:
    """The bindings that make each of the fit's types one of its word's choices, the word with the fewest first.

    The choices of the `stale` words have yet to be compared with the bindings.
    """
    if not choices:
        return bindings
    choices = dict(choices)
    for place in stale:
        wanted = instantiate(fit.types[place], bindings)
        choices[place] = [type_ for type_ in choices[place] if may_unify(wanted, type_)]
    place = min(choices, key=lambda place: len(choices[place]))
    own, shared = choices.pop(place), set(outline(fit.types[place]).variables)
    neighbours = {other for other in choices if not shared.isdisjoint(outline(fit.types[other]).variables)}
    for type_ in own:
        more = unify(fit.types[place], type_, bindings)
        if more is not None and (found := _instance(fit, choices, more, neighbours)) is not None:
            return found
    return None


def _weight(table: Table) -> tuple[int, int]:
    return size_of(table), sum(type_.size for types in table.values() for type_ in types)


def _floor(unifiers: Sequence[Unifier], ranked: Sequence[Sequence[Table]]) -> float:
    """The fewest entries that the problems together can have in a solution that has not been found."""
    least = [min(unifier.floor, size_of(tables[0])) for unifier, tables in zip(unifiers, ranked, strict=True)]
    return sum(least) + min((unifier.floor - own for unifier, own in zip(unifiers, least, strict=True)), default=inf)


def _smallest_first(ranked: Sequence[Sequence[Table]]) -> Iterator[tuple[int, list[Table]]]:
    """The product of sorted lists of tables, lazily, in order of total size."""
    agenda = [(sum(size_of(tables[0]) for tables in ranked), (0,) * len(ranked), 0)]
    while agenda:
        size, choice, first = heappop(agenda)
        yield size, [tables[index] for tables, index in zip(ranked, choice, strict=True)]
        for place in range(first, len(ranked)):
            if (index := choice[place] + 1) < len(ranked[place]):
                growth = size_of(ranked[place][index]) - size_of(ranked[place][index - 1])
                heappush(agenda, (size + growth, (*choice[:place], index, *choice[place + 1 :]), place))
