"""LFG analyses measured against a Polish dependency treebank, whose labels become gold functions by `gold.toml`.

A function is right if its word has the gold head and the gold function. Words that are only markers, such as
prepositions and punctuation, have no function.

>>> score = Attachment()
>>> score.add(Arc(1, "SUBJ"), Arc(1, "OBJ"))
>>> score.unlabelled, score.labelled
(100.0, 0.0)
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from functools import cache

import msgspec

from lambent.bundle import language_table
from lambent.corpora.conllu import Sentence
from lambent.languages.pl.lfg.morfeusz import read_tag
from lambent.lfg.analysis import Analysis, Fragment
from lambent.lfg.fstructures import FIRST, TOKEN
from lambent.lfg.gluing.conversion import conversion_for, is_among
from lambent.lfg.gluing.functions import MARKER, Arc, arcs_of
from lambent.lfg.gluing.tree_scores import retokenised


class _Row(msgspec.Struct, forbid_unknown_fields=True):
    label: list[str]
    function: str
    lemma: list[str] = []
    case: list[str] = []
    word_class: list[str] = []
    head_class: list[str] = []
    bare: bool = False


class _Gold(msgspec.Struct):
    rows: list[_Row]
    merged: dict[str, str]


@cache
def _table() -> _Gold:
    return msgspec.convert(language_table("pl", "lfg/gold.toml"), _Gold)


def gold_function(sentence: Sentence, position: int) -> str:
    word = sentence.words[position]
    kind, values = read_tag(word.xpos)
    has_preposition = any(other.head == position and other.relation == "case" for other in sentence.words)
    facts = word.lemma, min(values.get("case", [""])), kind, read_tag(sentence.words[word.head].xpos)[0]
    for row in _table().rows:
        conditions = zip(facts, (row.lemma, row.case, row.word_class, row.head_class), strict=True)
        fits = all(not wanted or fact in wanted for fact, wanted in conditions) and not (row.bare and has_preposition)
        if fits and (not row.label or is_among(word.relation, row.label)):
            return row.function
    return word.relation


def percent(part: int, whole: int) -> float:
    return 100 * part / whole if whole else 0.0


@dataclass
class Attachment:
    """Attachment scores over some words, and precision and recall by function."""

    total: int = 0
    heads: int = 0
    functions: int = 0
    gold: Counter[str] = field(default_factory=Counter)
    found: Counter[str] = field(default_factory=Counter)
    right: Counter[str] = field(default_factory=Counter)

    def add(self, gold: Arc, found: Arc) -> None:
        self.total += 1
        self.heads += gold.head == found.head
        self.functions += gold.function == found.function
        self.gold[gold.function] += 1
        self.found[found.function] += 1
        self.right[gold.function] += gold == found

    def __add__(self, other: "Attachment") -> "Attachment":
        return Attachment(*(getattr(self, own.name) + getattr(other, own.name) for own in fields(self)))

    @property
    def unlabelled(self) -> float:
        return percent(self.heads, self.total)

    @property
    def labelled(self) -> float:
        return percent(self.right.total(), self.total)

    def __str__(self) -> str:
        label = percent(self.functions, self.total)
        return f"UAS {self.unlabelled:.1f}, LAS {self.labelled:.1f}, LA {label:.1f} of {self.total:,}"

    def by_function(self) -> str:
        rows = ["| Function | Gold | Precision | Recall |", "|---|---|---|---|"]
        for name, count in self.gold.most_common():
            right = self.right[name]
            rows.append(f"| {name} | {count} | {percent(right, self.found[name]):.0f} | {percent(right, count):.0f} |")
        return "\n".join(rows)


@dataclass
class Report:
    """`whole` and `glued` score the words of such sentences; `pieces` and `tokens` what gluing attached.

    A piece is taken as it is, and should be attached by the gold arc that leaves it. `tops` is stricter: it asks for
    the gold arc of the piece's top word, and so also counts it against gluing if the grammar chose the wrong one.
    """

    statuses: Counter[str] = field(default_factory=Counter)
    out_of_steps: int = 0
    connected: int = 0
    whole: Attachment = field(default_factory=Attachment)
    glued: Attachment = field(default_factory=Attachment)
    pieces: Attachment = field(default_factory=Attachment)
    tops: Attachment = field(default_factory=Attachment)
    tokens: Attachment = field(default_factory=Attachment)

    def add(self, sentence: Sentence, analysis: Analysis) -> None:
        self.statuses[analysis.status] += 1
        self.out_of_steps += analysis.out_of_steps
        if (root := analysis.fstructure) is None:
            return
        words = {word for part in root.walk() for word in part.words}
        self.connected += root.get(FIRST) is None and len(words) == len(analysis.tokens)
        pairs = compared(sentence, analysis)
        for gold, found in pairs.values():
            if (gold.function, found.function) != (MARKER, MARKER):
                (self.whole if analysis.status == "parsed" else self.glued).add(gold, found)
        for piece in analysis.pieces:
            if piece.word in pairs:
                gold, found = pairs[piece.word]
                if piece.category == TOKEN:
                    self.tokens.add(gold, found)
                else:
                    self.tops.add(gold, found)
                    self.pieces.add(_leaving(piece, {word: gold for word, (gold, _) in pairs.items()}), found)

    def __str__(self) -> str:
        total, parsed, glued = self.statuses.total(), self.statuses["parsed"], max(1, self.statuses["glued"])
        return (
            f"sentences: {total:,}; out of steps: {self.out_of_steps}\n"
            f"whole parses: {parsed:,} ({percent(parsed, total):.1f}%); their functions: {self.whole}\n"
            f"one connected f-structure: {self.connected:,} ({percent(self.connected, total):.1f}%)\n"
            f"glued: {self.statuses['glued']:,}, with {self.pieces.total / glued:.2f} pieces"
            f" and {self.tokens.total / glued:.2f} TOKENs each\n"
            f"pieces: {self.pieces}\ntheir top words: {self.tops}\nTOKENs: {self.tokens}\n"
            f"functions in all sentences: {self.whole + self.glued}"
        )


def _leaving(piece: Fragment, gold: Mapping[int, Arc]) -> Arc:
    """The first gold arc on the way up from the top word whose head is outside the piece."""
    arc = gold[piece.word or 0]
    for _ in range(piece.start, piece.end):  # words that share a token can make a cycle
        if piece.start <= arc.head < piece.end and arc.head in gold:
            arc = gold[arc.head]
    return arc


def compared(sentence: Sentence, analysis: Analysis) -> dict[int, tuple[Arc, Arc]]:
    """The gold arc and the arc found, for each token of the analysis but punctuation."""
    assert analysis.fstructure
    arcs, merged = arcs_of(analysis.fstructure, conversion_for("pl")), _table().merged
    pairs = {}
    for token, (head, word) in retokenised(sentence, analysis.tokens).items():
        if sentence.words[word].relation != "punct":
            found = arcs.get(token, Arc(token, ""))
            found = Arc(found.head, merged.get(found.function, found.function))
            pairs[token] = Arc(head, gold_function(sentence, word)), found
    return pairs
