"""Learn the tables of `--format sbn` from the Parallel Meaning Bank.

    python scripts/sbn/learn.py CORPORA/meanings

The training texts are parsed and drafted as any text is, so run this again when a parser or a lexicon of meanings has
changed much. It needs WordNet and SciPy, and takes a minute of CPU time.
"""

import gzip
import random
import re
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import exp
from pathlib import Path
from typing import NamedTuple

import msgspec
from alignment import Example, affinities, align, node_labels, tie_label

import lambent
from lambent.record import Record
from lambent.sbn.drafts import DraftNode, Tie
from lambent.sbn.glossaries import PIVOT
from lambent.sbn.labelling import OBLIQUE, choices, in_context, option_key, relation_key
from lambent.sbn.ranking import FILE, Counts, Option, SenseTables
from lambent.sbn.senses import MEASURES, PARTS, Senses
from lambent.sbn.sequences import read_sequence
from lambent.sbn.texts import draft_of

SOURCES = (("en", "train", 1), ("nl", "train", 1), ("nl", "silver", 0))  # language, split, and whether it is gold
EPOCHS, RATE, MEASURE_RATE = 5, 0.25, 0.04
MIN_GRADIENT, MIN_WEIGHT = 0.02, 0.2
SCALE = 20  # weights are stored as whole numbers
MAX_OPTIONS = {"name": 30}
DROPPED = 0.5  # the share of a word's occurrences without a concept, from which it may be left out
OPTIONAL = ("tense", "Anaphor", "Compared", "while", "There")  # the kinds and relations that may be left out
MAX_ROLES, MIN_COUNT = 14, 3


class Source(NamedTuple):
    language: str
    gold: bool
    records: list[Record]
    sequences: list[str]


class Lesson(NamedTuple):
    clues: list[str]
    options: list[Option]
    answer: int


Labels = dict[DraftNode | Tie, str]
Labelled = tuple[Source, Example, Labels]


def read_source(folder: Path, language: str, split: str, gold: int) -> Source:
    with gzip.open(folder / f"pmb-{language}-{split}.tsv.gz", "rt", encoding="utf-8") as lines:
        texts, sequences = zip(*(line.rstrip("\n").split("\t") for line in lines), strict=True)
    records = list(lambent.load(language).pipe(texts, discourse=True, meanings=language))
    return Source(language, bool(gold), records, list(sequences))


def learn(sources: Sequence[Source]) -> SenseTables:
    labelled = [own for language in dict.fromkeys(own.language for own in sources) for own in label(sources, language)]
    tables = count(labelled)
    fit(tables, list(lessons(labelled, tables)))
    return tables


def label(sources: Sequence[Source], language: str) -> Iterator[Labelled]:
    """Each text of a language with the labels of its draft. A longer label counts only if its word has it twice."""
    senses = Senses(language, SenseTables())
    examples = [
        (source, Example(draft_of(record, language), read_sequence(sequence)))
        for source in sources
        if source.language == language
        for record, sequence in zip(source.records, source.sequences, strict=True)
    ]
    affinity = affinities([example for _, example in examples])
    for _, example in examples:
        for node in example.draft.nodes:
            node.gloss = node.gloss or senses.gloss(node.kind, node.word)
    alignments = [align(example, senses, affinity) for _, example in examples]
    found = {
        node: node_labels(node, aligned)
        for (_, example), aligned in zip(examples, alignments, strict=True)
        for node in example.draft.nodes
        if node.label is None
    }
    counts = Counter((node.word, longer) for node, (longer, _) in found.items())
    for (source, example), aligned in zip(examples, alignments, strict=True):
        labels: Labels = {}
        for node in example.draft.nodes:
            if node in found:
                longer, plain = found[node]
                if source.gold or _is_credible(plain, senses):
                    labels[node] = longer if counts[node.word, longer] > 1 else plain
            labels |= {
                tie: role for tie in node.ties if not tie.label and (role := tie_label(tie, aligned)) is not None
            }
        yield source, example, labels


def _is_credible(label: str, senses: Senses) -> bool:
    """Silver sequences have many Dutch words for concepts."""
    return bool(senses.profile(label).synset)


def _key(node: DraftNode, label: str, senses: Senses) -> str | None:
    """Where a node's label is counted. That of a longer word is counted under that word."""
    kind, word, _, units = option_key(node, senses)
    if (unit := senses.profile(label).word) in units:
        return f"{PIVOT} unit {unit}"
    unexplained = kind in PARTS and senses.language == PIVOT and word in re.split("[_-]", unit) and word != unit
    return None if unexplained else f"{senses.language} {kind} {word}"


def count(labelled: Sequence[Labelled]) -> SenseTables:
    words, kinds, synsets = (defaultdict[str, Counter[str]](Counter) for _ in range(3))
    readers = {source.language: Senses(source.language, SenseTables()) for source, _, _ in labelled}
    for source, _, labels in labelled:
        senses = readers[source.language]
        for item, own in labels.items():
            if isinstance(item, Tie):
                kinds[relation_key(item)][own] += source.gold
                kinds[OBLIQUE][own] += source.gold and bool(item.word)
            elif key := _key(item, own, senses):
                if source.gold or (item.kind in PARTS and item.word not in senses.glossary and item.word != "be"):
                    words[key][own] += 1
                if item.kind not in PARTS:
                    kinds[item.kind][own] += source.gold
                elif source.gold and "Name" not in own and (synset := senses.profile(own).synset):
                    synsets[synset][own] += own.count(".") == 2 or "Role" in own.split()[1:2]
    for key, counts in words.items():
        kind = key.split()[1]
        if kind in ("thing", "noun") or (kind != "tense" and counts[""] < max(2, DROPPED * counts.total())):
            del counts[""]
    for key, counts in kinds.items():
        if not key.endswith(OPTIONAL):
            del counts[""]
    usual = {key: _commonest(own, MAX_OPTIONS.get(key, MAX_ROLES)) for key, own in kinds.items()}
    return SenseTables(
        _filled(words.items()), _filled(usual.items()), _filled(synsets.items()), {}, [0.0] * (MEASURES + 1)
    )


def _commonest(counts: Counter[str], most: int) -> Counter[str]:
    least = 1 + (counts.total() > 50) + counts.total() // 500
    return Counter({own: n for own, n in counts.most_common(most) if n >= least and counts.total() >= MIN_COUNT})


def _filled(tables: Iterable[tuple[str, Counter[str]]]) -> dict[str, Counts]:
    return {key: dict((+counts).most_common()) for key, counts in sorted(tables) if +counts}


def lessons(labelled: Sequence[Labelled], tables: SenseTables) -> Iterator[Lesson]:
    """The choices of the gold texts. A word's options are those that it would have had without its own text."""
    readers = {source.language: Senses(source.language, tables) for source, _, _ in labelled}
    for source, example, labels in labelled:
        senses = readers[source.language]
        for item, clues, options in choices(example.draft, senses) if source.gold else ():
            item.label = own = labels.get(item, "")
            if isinstance(item, DraftNode):
                options = _options_without(item, own, senses)
            offered = [option.label for option in options]
            if item in labels and own in offered and len(offered) > 1:
                yield Lesson(clues, options, offered.index(own))


def _options_without(node: DraftNode, label: str, senses: Senses) -> list[Option]:
    tables = (
        senses.tables.words.get(_key(node, label, senses) or "", {}),
        senses.tables.senses.get(senses.profile(label).synset, {}),
    )
    counted = [counts for counts in tables if label in counts]
    for counts in counted:
        counts[label] -= 1
    options = senses.list_options(*option_key(node, senses))
    for counts in counted:
        counts[label] += 1
    return in_context(options, node, senses)


def fit(tables: SenseTables, lessons: list[Lesson]) -> None:
    """Logistic regression, by stochastic gradient descent. Small steps and small weights are left out."""
    shuffle = random.Random(0).shuffle
    for epoch in range(EPOCHS):
        shuffle(lessons)
        for lesson in lessons:
            _step(tables, lesson, 1 / (1 + epoch))
    kept = {
        trait: {clue: round(SCALE * weight) for clue, weight in sorted(row.items()) if abs(weight) >= MIN_WEIGHT}
        for trait, row in sorted(tables.weights.items())
    }
    tables.weights = {trait: dict(row) for trait, row in kept.items() if row}
    tables.measures = [round(SCALE * weight, 1) for weight in tables.measures]


def _step(tables: SenseTables, lesson: Lesson, rate: float) -> None:
    scores = tables.scores(lesson.clues, lesson.options)
    best = max(scores)
    odds = [exp(score - best) for score in scores]
    total, gradients = sum(odds), defaultdict[str, float](float)
    for place, option in enumerate(lesson.options):
        gradient = (place == lesson.answer) - odds[place] / total
        for trait in option.traits:
            gradients[trait] += gradient
        for number, measure in enumerate(option.measures):
            tables.measures[number] += MEASURE_RATE * rate * gradient * measure
    for trait, gradient in gradients.items():
        if abs(gradient) > MIN_GRADIENT:
            row, step = tables.weights.setdefault(trait, {}), RATE * rate * gradient
            for clue in lesson.clues:
                row[clue] = row.get(clue, 0) + step


def save(tables: SenseTables, path: Path = FILE) -> None:
    path.write_bytes(gzip.compress(msgspec.json.encode(tables), mtime=0))


if __name__ == "__main__":
    save(learn([read_source(Path(sys.argv[1]), *source) for source in SOURCES]))
