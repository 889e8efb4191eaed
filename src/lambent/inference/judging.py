"""Judging a problem: its first readings are tried, and where their words would allow a proof, other readings too."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain, islice, product
from typing import NamedTuple

from msgspec.structs import replace

from lambent.calculi import calculus_of
from lambent.inference.alignment import Analysed, islands, raised, read_off, shared_words
from lambent.inference.assumptions import Assumptions, Background
from lambent.inference.attempts import Attempt
from lambent.inference.ellipses import MAX_COMPLETIONS, completions
from lambent.inference.smt import Oracle
from lambent.inference.statements import TRUE, word_of
from lambent.inference.times import in_sequence
from lambent.inference.verdicts import Judgement
from lambent.logic.types import Type
from lambent.record import Reading, Record
from lambent.semantics import drs
from lambent.semantics.drs import Complex, Drs
from lambent.semantics.lexicon import MeaningLexicon
from lambent.semantics.sentences import structures_of
from lambent.text.words import folded

READINGS = 4  # of a sentence, when the first do not give a proof
MAX_RETRIES = 2
MARGIN = 4.0  # in log probability, by which other readings may fall behind the first
_ALIKE = ("the premise is analysed as the hypothesis is", "the hypothesis is analysed as the premise is")
_CONTENT = ("noun", "name", "verb", "adjective", "adverb")
_OPEN_CLASSES = {"NOUN", "PROPN", "VERB", "ADJ", "ADV"}


class ParsedPair(NamedTuple):
    """The sentences of a problem."""

    premises: Sequence[Record]
    hypothesis: Sequence[Record]


class Judge(NamedTuple):
    """`reparse` parses a sentence again, for so many readings and with some types pinned."""

    background: Background
    lexicon: MeaningLexicon
    reparse: Callable[[Record, int, Mapping[int, Type]], Record]
    budget: int

    def __call__(self, parsed: ParsedPair, judgement: Judgement) -> Judgement:
        parsed = _with_names(parsed)
        records, count = [*parsed.premises, *parsed.hypothesis], len(parsed.premises)
        boxes, onward = structures_of(records, self.lexicon), self.background.table["time"]["next"]
        for index, record in enumerate(parsed.premises):
            if index and record.tokens and folded(record.tokens[0].form) in onward:
                boxes[index] = in_sequence(boxes[index - 1], boxes[index])
        for record, box in zip(records, boxes, strict=True):
            if not box.conditions:
                judgement.notes.append(
                    f"no meaning for `{record.text[:60]}`" + f": {record.reason}" * bool(record.reason)
                )
        theory, oracle = self.theory(boxes, count), Oracle(self.budget)
        if theory.goal == TRUE or not all(box.conditions for box in boxes[count:]):
            judgement.verdict = "undecided"
            judgement.notes += ["the hypothesis states nothing"] * all(box.conditions for box in boxes[count:])
            return judgement
        first = Attempt(theory, oracle, thorough=True)
        if not (first.is_proof or first.inconsistent):
            tried = [boxes]
            filled = islice(completions(boxes, count, self.background.table), MAX_COMPLETIONS)
            for readings, other in chain(filled, self._others(parsed, boxes) if _is_promising(first, parsed) else ()):
                if other in tried or not all(map(_is_fair, other, boxes)):
                    continue
                tried.append(other)
                if (attempt := Attempt(self.theory(other, count), oracle, thorough=False)).is_proof:
                    judgement.readings = readings
                    return attempt.report(judgement)
        if first.verdict == "undecided":
            judgement.notes.append(f"the prover found neither a proof nor a model in {self.budget:,} steps")
        return first.report(judgement)

    def theory(self, boxes: Sequence[Drs], count: int) -> Assumptions:
        """The theory of which the first `count` boxes are the premises."""
        referents = [one for box in boxes[count:] for one in box.referents]
        hypothesis = Drs(referents, [one for box in boxes[count:] for one in box.conditions])
        return Assumptions(boxes[:count], hypothesis, self.background)

    def _others(self, parsed: ParsedPair, boxes: list[Drs]) -> Iterator[tuple[str, list[Drs]]]:
        records = [*parsed.premises, *parsed.hypothesis]
        if len(parsed.premises) == len(parsed.hypothesis) == 1:
            premise = Analysed(records[0].words, boxes[0], 0)
            hypothesis = Analysed(records[1].words, boxes[1], len(records[0].tokens))
            if box := read_off(premise, hypothesis):
                yield _ALIKE[1], [boxes[0], box]
            if box := read_off(hypothesis, premise):
                yield _ALIKE[0], [box, boxes[1]]
            for side in (0, 1):
                if box := raised(boxes[side], boxes[1 - side]):
                    yield _ALIKE[side], [box, boxes[1]] if side == 0 else [boxes[0], box]
                if alike := self._alike(records[side], records[1 - side]):
                    pair = [alike, records[1]] if side == 0 else [records[0], alike]
                    yield _ALIKE[side], structures_of(pair, self.lexicon)
        records = [self.reparse(record, READINGS, {}) for record in records]
        for choice in _choices(records, len(parsed.premises))[:MAX_RETRIES]:
            yield ", ".join(str(number + 1) for number in choice), structures_of(records, self.lexicon, choice)

    def _alike(self, record: Record, model: Record) -> Record | None:
        """A sentence parsed again, with the parts of speech and the verbs' types that its words have in another."""
        tokens, pins, changed = list(record.tokens), {}, False
        if not (record.readings and model.readings):
            return None
        for index, other in shared_words(record.words, model.words):
            token, wanted = tokens[index], model.tokens[other]
            type_ = model.readings[0].types[other]
            is_retagged = token.pos != wanted.pos and {token.pos, wanted.pos} <= _OPEN_CLASSES
            if is_retagged:
                tokens[index], changed = replace(wanted, start=token.start, end=token.end), True
            is_pinned = (is_retagged or wanted.pos == "VERB") and calculus_of(record).directional
            if is_pinned and type_ and type_ is not record.readings[0].types[index]:
                pins[index] = type_
        if pins and (parsed := self.reparse(record, 1, pins)).status == "proved":
            return replace(parsed, tokens=tokens)
        return replace(record, tokens=tokens) if changed else None


def _with_names(parsed: ParsedPair) -> ParsedPair:
    """A word that is a name inside one sentence is a name at the start of another."""
    inner = (token for side in parsed for record in side for token in record.tokens[1:])
    names = {token.form: token for token in inner if token.pos == "PROPN" and token.form[0].isupper()}

    def named(record: Record) -> Record:
        if not record.tokens or (first := record.tokens[0]).pos != "NOUN" or first.form not in names:
            return record
        return replace(
            record, tokens=[replace(names[first.form], start=first.start, end=first.end), *record.tokens[1:]]
        )

    return ParsedPair(*(list(map(named, side)) for side in parsed))


def _is_fair(box: Drs, first: Drs) -> bool:
    """A reading that falls apart, loses words, changes a limit or turns who does what around would prove too much."""
    is_whole = bool(box.conditions) and islands(box) <= islands(first) and _content(box) >= _content(first)
    is_turned = _fillers(first, "Subject") & _fillers(box, "Object") - _fillers(first, "Object")
    return is_whole and _limits(box) == _limits(first) and not is_turned


def _limits(box: Drs) -> list[str]:
    operators = (one.operator for inner in drs.boxes(box) for one in inner.conditions if isinstance(one, Complex))
    return sorted(operator for operator in operators if operator in ("not", "exactly"))


def _fillers(box: Drs, role: str) -> set[tuple[object, ...]]:
    """The verbs that have this role, each with the word that fills it."""
    facts = list(drs.predications(box))
    words = {
        one.arguments[0]: (one.predicate, *one.arguments[1:]) for one in facts if one.kind in ("noun", "name", "verb")
    }
    return {tuple(map(words.get, one.arguments)) for one in facts if one.predicate == role}


def _content(box: Drs) -> int:
    states = {one.name for inner in drs.boxes(box) for one in inner.referents if "state" in one.features}
    words = (one for one in drs.predications(box) if one.kind in _CONTENT and states.isdisjoint(one.arguments[:1]))
    return len({token for one in words for token in one.tokens})


def _is_promising(attempt: Attempt, parsed: ParsedPair) -> bool:
    """Whether some question lacks only words that both texts have, so that their analysis may be what is wrong."""
    given, asked = ({_key(record, index) for record in side for index in range(len(record.tokens))} for side in parsed)
    shared = {lemma for form, lemma in given | asked if _is_in(form, lemma, given) and _is_in(form, lemma, asked)}
    return any(
        all(shared.issuperset(word_of(name).partition("_for_")[0].split("_")) for name in answer.lacking)
        for answer in attempt.answers
        if answer.lacking or not answer.is_evident
    )


def _key(record: Record, index: int) -> tuple[str, str]:
    token = record.tokens[index]
    return folded(token.form), folded(token.lemma or token.form)


def _is_in(form: str, lemma: str, words: set[tuple[str, str]]) -> bool:
    return any(form == other or lemma == its_lemma for other, its_lemma in words)


def _choices(records: Sequence[Record], count: int) -> list[list[int]]:
    """Other readings of the hypothesis and of one premise at a time: first those that link the same words most."""
    links = [[_links(record, reading) for reading in record.readings] for record in records]
    ranked = []
    for premise in range(count):
        for one, other in product(range(len(links[premise])), range(len(links[-1]))):
            chosen = [(premise, one), (-1, other)]
            loss = sum(records[at].readings[0].score - records[at].readings[number].score for at, number in chosen)
            gain = len(links[premise][one] & links[-1][other]) - len(links[premise][0] & links[-1][0])
            if (one or other) and loss <= MARGIN and gain >= 0:
                ranked.append((loss - 2 * gain, [one * (at == premise) for at in range(len(records) - 1)] + [other]))
    return [list(choice) for choice in dict.fromkeys(tuple(choice) for _, choice in sorted(ranked))]


def _links(record: Record, reading: Reading) -> set[tuple[str | None, str | None]]:
    return {(record.tokens[head].lemma, record.tokens[word].lemma) for head, _, word in reading.dependencies}
