"""The scores of a supertagger: multitagging by β, accuracy by type frequency, and the precision of new types.

Records are compared token by token, with `⋆` for like conjuncts. Tokens without a gold type are left out.

>>> print(Share(181, 200))
90.50 (181/200)
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from lambent.logic.errors import LambentError
from lambent.logic.types import Type
from lambent.record import Record, Token
from lambent.tagging.coordinators import abbreviate
from lambent.tagging.tagger import Supertags, best_types, within_beta

BETAS = (1.0, 0.1, 0.05, 0.01)
BINS = {"unseen": range(1), "rare (1-9)": range(1, 10), "medium (10-99)": range(10, 100), "frequent": range(100, 2**63)}


class Share(NamedTuple):
    right: int
    total: int

    @classmethod
    def of(cls, outcomes: Iterable[bool]) -> "Share":
        counts = Counter(outcomes)
        return cls(counts[True], counts.total())

    @property
    def percentage(self) -> float:
        return 100 * self.right / self.total if self.total else 0.0

    def __str__(self) -> str:
        return f"{self.percentage:.2f} ({self.right}/{self.total})" if self.total else "-"


class Tagging(NamedTuple):
    """A token's gold type, and what a tagger gave it, best first."""

    gold: Type
    supertags: Supertags

    @property
    def best(self) -> Type | None:
        return self.supertags[0][0] if self.supertags else None


class BetaRow(NamedTuple):
    beta: float
    accuracy: Share
    types_per_word: float


class NewTypes(NamedTuple):
    """How often the best supertag was never seen in training, how many such types there were, and their precision."""

    generated: int
    unique: int
    correct: Share


def untagged(record: Record) -> Record:
    """A copy with nothing but the tokens' forms and offsets, for a tagger to fill in."""
    tokens = [Token(token.form, token.start, token.end, surface=token.surface) for token in record.tokens]
    return Record(id=record.id, text=record.text, calculus=record.calculus, status="tagged", tokens=tokens)


def align(gold: Iterable[Record], tagged: Iterable[Record], max_words: int | None = None) -> list[Tagging]:
    """Pair the tokens that have a gold type with their supertags, in sentences of at most `max_words` such tokens."""
    pairs = []
    for right, found in zip(gold, tagged, strict=True):
        if right.words != found.words:
            raise LambentError(f"sentence {right.id} does not have the same tokens in both sets of records")
        typed = [(type_, token) for type_, token in zip(best_types(right), found.tokens, strict=False) if type_]
        if max_words is None or len(typed) <= max_words:
            pairs += [Tagging(type_, _abbreviated(token.supertags or [])) for type_, token in typed]
    return pairs


def _abbreviated(supertags: Supertags) -> Supertags:
    return [(type_ and abbreviate(type_), probability) for type_, probability in supertags]


def beta_table(taggings: Sequence[Tagging], betas: Sequence[float] = BETAS) -> list[BetaRow]:
    """For each β, how often the gold type is kept. The tagger must have run with the least of them."""
    rows = []
    for beta in betas:
        kept = [{type_ for type_, _ in within_beta(tagging.supertags, beta)} for tagging in taggings]
        accuracy = Share.of(tagging.gold in types for tagging, types in zip(taggings, kept, strict=True))
        rows.append(BetaRow(beta, accuracy, sum(map(len, kept)) / max(len(kept), 1)))
    return rows


def accuracy_by_frequency(taggings: Sequence[Tagging], counts: Mapping[Type, int]) -> dict[str, Share]:
    """The accuracy of the best supertag, overall and by the gold type's count in training."""
    outcomes = [(counts.get(tagging.gold, 0), tagging.best is tagging.gold) for tagging in taggings]
    bins = {name: Share.of(right for count, right in outcomes if count in span) for name, span in BINS.items()}
    return {"overall": Share.of(right for _, right in outcomes), **bins}


def new_types(taggings: Sequence[Tagging], counts: Mapping[Type, int]) -> NewTypes:
    new = [tagging for tagging in taggings if tagging.best and not counts.get(tagging.best)]
    return NewTypes(len(new), len({tagging.best for tagging in new}), Share.of(t.best is t.gold for t in new))


def tagging_report(taggings: Sequence[Tagging], counts: Mapping[Type, int] | None = None) -> str:
    """The β table and, given the types' `counts` in training, the tables by frequency and of new types."""
    lines = [f"{'β':<8}{'gold type kept, %':<26}types a word"]
    lines += [f"{row.beta:<8}{row.accuracy!s:<26}{row.types_per_word:.2f}" for row in beta_table(taggings)]
    if counts is not None:
        lines += ["", f"{'count in training':<20}accuracy, %"]
        lines += [f"{name:<20}{share}" for name, share in accuracy_by_frequency(taggings, counts).items()]
        new = new_types(taggings, counts)
        lines += ["", f"{'new types':<12}{'unique':<8}correct, %", f"{new.generated:<12}{new.unique:<8}{new.correct}"]
    return "\n".join(lines)
