"""The scores of a parser against gold proofs: statuses, dependencies, whole terms, parts of speech and lemmas.

A sentence without a reading has no dependencies, so all its gold ones count as missed.

>>> f1(Share(8, 10), Share(8, 16))
61.54
"""

from collections import Counter
from collections.abc import Sequence

from lambent.evaluation.tagging import Share
from lambent.logic.reduction import normalise
from lambent.record import Record

_LABELS = 10  # in the list of errors


def f1(precision: Share, recall: Share) -> float:
    return round(Share(precision.right + recall.right, precision.total + recall.total).percentage, 2)


def calibration_error(assessed: Sequence[tuple[float, bool]], bins: int = 10) -> float:
    """How far confidence is from the share that is right, on average over bins of one width.

    >>> calibration_error([(0.75, True), (0.75, False), (0.25, False), (0.25, False)])
    0.25
    """
    gaps = [0.0] * bins
    for confidence, is_right in assessed:
        gaps[min(int(confidence * bins), bins - 1)] += confidence - is_right
    return sum(map(abs, gaps)) / len(assessed)


def parsing_report(gold: Sequence[Record], parsed: Sequence[Record]) -> str:
    pairs = list(zip(gold, parsed, strict=True))
    statuses = Counter(record.status for record in parsed)
    rows: dict[str, object] = {status: Share(count, len(parsed)) for status, count in statuses.most_common()}
    wanted, found, right = Counter[str](), Counter[str](), Counter[str]()
    same_dependencies, same_terms, assessed = [], [], list[tuple[float, bool]]()
    for known, guess in ((known.readings[0], guess.readings[:1]) for known, guess in pairs if known.readings):
        gold_arcs, arcs = set(known.dependencies), {arc for reading in guess for arc in reading.dependencies}
        for counts, some in (wanted, gold_arcs), (found, arcs), (right, gold_arcs & arcs):
            counts.update(label for _, label, _ in some)
        same_dependencies.append(bool(guess) and arcs == gold_arcs)
        assessed += [(own.confidence, arcs == gold_arcs) for own in guess if own.confidence is not None]
        same_terms.append(any(normalise(reading.term) == normalise(known.term) for reading in guess))
    if same_terms:
        precision, recall = Share(right.total(), found.total()), Share(right.total(), wanted.total())
        rows |= {"dependency precision": precision, "dependency recall": recall, "dependency F1": f1(precision, recall)}
        rows |= {"exact dependencies": Share.of(same_dependencies), "exact terms": Share.of(same_terms)}
    if assessed:
        rows["calibration error"] = f"{100 * calibration_error(assessed):.1f} of {len(assessed):,} readings"
    tokens = [pair for known, guess in pairs for pair in zip(known.tokens, guess.tokens, strict=True)]
    for name, field in ("parts of speech", "pos"), ("treebank's tags", "tag"), ("lemmas", "lemma"):
        values = [(getattr(known, field), getattr(guess, field)) for known, guess in tokens if getattr(known, field)]
        if any(guess for _, guess in values):
            rows[name] = Share.of(known == guess for known, guess in values)
    lines = [f"{name + ', %':<26}{value}" for name, value in rows.items()]
    if errors := (wanted - right) + (found - right):
        lines += ["", f"{'label':<18}{'gold':>8}{'missed':>8}{'wrong':>8}"]
        for label, _ in sorted(errors.items(), key=lambda pair: (-pair[1], pair[0]))[:_LABELS]:
            lines.append(f"{label:<18}{wanted[label]:>8}{(wanted - right)[label]:>8}{(found - right)[label]:>8}")
    return "\n".join(lines)
