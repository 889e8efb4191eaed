"""The record of a problem: its verdict, and the evidence for it.

>>> print(show_judgement(Judgement(id="1", premise="It rains.", hypothesis="It snows.", unsupported=["snow"])))
[1] It rains.
  ? It snows.
neutral
  nothing supports: snow
"""

from collections.abc import Iterator, Mapping
from typing import Literal, get_args

from msgspec import Struct

Verdict = Literal["entailment", "contradiction", "neutral", "undecided"]
VERDICTS: tuple[Verdict, ...] = get_args(Verdict)


class UsedFact(Struct, frozen=True):
    """`source` is WordNet, a line of a file of facts, the language's grammar, logic or `--same-scene`."""

    text: str
    source: str


class Judgement(Struct, kw_only=True):
    """For a proof, `formulas` are those of the premises that it used and last the hypothesis, and `facts` all else.

    For `neutral`, `unsupported` has the words of the hypothesis that nothing can make true, or else `situation` has
    what is true where the premises hold and the hypothesis fails. Premises that are `inconsistent` entail nothing.
    `readings` says which analyses were used, if not the first, and `notes` what was missing.
    """

    id: str
    premise: str
    hypothesis: str
    verdict: Verdict = "neutral"
    label: str | None = None
    inconsistent: bool = False
    formulas: list[str] = []
    facts: list[UsedFact] = []
    unsupported: list[str] = []
    situation: list[str] | None = None
    readings: str | None = None
    notes: list[str] = []

    def __str__(self) -> str:
        return show_judgement(self)


def show_judgement(judgement: Judgement) -> str:
    premise, hypothesis = (" ".join(text.split()) for text in (judgement.premise, judgement.hypothesis))
    label = f" (labelled {judgement.label})" if judgement.label not in (None, judgement.verdict) else ""
    head = [f"[{judgement.id}] {premise}", f"  ? {hypothesis}", judgement.verdict + label]
    return "\n".join([*head, *(f"  {line}" for line in _evidence(judgement))])


def _evidence(judgement: Judgement) -> Iterator[str]:
    if judgement.inconsistent:
        yield "the premises contradict each other, and so entail nothing"
    last = {"entailment": "therefore", "contradiction": "against"}.get(judgement.verdict)
    if last or judgement.inconsistent:
        yield from (f"premise: {formula}" for formula in judgement.formulas[: -1 if last else None])
        yield from (f"{fact.text}: {fact.source}" for fact in judgement.facts)
        yield from [f"{last}: {judgement.formulas[-1]}"] if last else ()
    if judgement.unsupported:
        yield f"nothing supports: {', '.join(judgement.unsupported)}"
    if judgement.situation is not None:
        facts = " ".join(judgement.situation)
        yield f"it fails where just this is so: {facts}" if facts else "it fails where none of these words applies"
    if judgement.readings:
        yield f"readings: {judgement.readings}"
    yield from (f"note: {note}" for note in judgement.notes)


def show_scores(counts: Mapping[str, int]) -> str:
    """Accuracy, precision, recall and the confusion table, from counts of `label verdict`.

    Precision and recall are those of the proofs: of `entailment` and `contradiction` together.

    >>> print(show_scores({"entailment entailment": 3, "entailment neutral": 1}).splitlines()[0])
    accuracy 75.0% (3/4), precision 100.0% (3/3), recall 75.0% (3/4)
    """
    table = [[counts.get(f"{label} {verdict}", 0) for verdict in VERDICTS] for label in VERDICTS[:3]]
    proved = table[0][0] + table[1][1]
    shares = {
        "accuracy": (proved + table[2][2], sum(map(sum, table))),
        "precision": (proved, sum(row[0] + row[1] for row in table)),
        "recall": (proved, sum(table[0]) + sum(table[1])),
    }
    figures = (f"{name} {part / whole:.1%} ({part:,}/{whole:,})" for name, (part, whole) in shares.items() if whole)
    rows = [("label \\ verdict", VERDICTS), *zip(VERDICTS, table, strict=False)]
    return "\n".join(
        [", ".join(figures), *(f"{name:15}" + "".join(f"{cell:>15}" for cell in row) for name, row in rows)]
    )
