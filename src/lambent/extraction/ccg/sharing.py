"""Conjuncts that are not phrases: they share their last argument, or all but the first lack the verb."""

from lambent.extraction.ccg.phrases import is_auxiliary
from lambent.extraction.ccg.words import NOMINAL, Kind, Role, Word

_ADVERBIAL = (Kind.PREPOSITION, Kind.ADVERB)


def share_arguments(root: Word) -> set[Word]:
    """In "Ada fed and Bo sold the hens" each conjunct has a gap, and the whole takes the argument. Returns the gaps."""
    gaps: dict[Word, list[Word]] = {}
    for word in root.walk():
        if word.origin:
            gaps.setdefault(word.origin, []).append(word)
    bound: set[Word] = set()
    for shared, own in gaps.items():
        own.sort(key=lambda gap: gap.position)
        if first := _first_conjunct(shared, own):
            first.adopt(shared, Role.SHARED)
            bound.update(own)
        else:
            for gap in own:
                gap.detach()
    return bound


def _first_conjunct(shared: Word, gaps: list[Word]) -> Word | None:
    """The head of a coordination that stands just before an argument, and has one of its gaps in each conjunct."""
    inside = set(shared.walk())
    for first in gaps[0].ancestors():
        later = [word for word in first.having(Role.CONJUNCT) if gaps[0].position < word.position < shared.position]
        if later and first not in inside:
            has_one = [sum(word in gaps for word in conjunct.walk()) == 1 for conjunct in later]
            is_last = all(word in inside or word.position < shared.position for word in later[-1].walk())
            return first if all(has_one) and len(later) == len(gaps) - 1 and is_last else None
    return None


def rebuild_gapping(word: Word) -> None:
    """Hang "and Bo tea", or "and Bo a hen", from the verb that it lacks, after the phrases that it answers to."""
    conjuncts = [other for other in word.having(Role.CONJUNCT) if _first_remnant(other)]
    if conjuncts and conjuncts == word.having(Role.CONJUNCT) and (verb := _elided_verb(word)):
        before = [other for other in verb.right if other.position < conjuncts[0].position]
        kinds = {_first_remnant(conjunct).role for conjunct in conjuncts}
        is_adjacent = not any(
            verb.position < other.position < conjuncts[0].position and other is not verb
            for head in verb.ancestors()
            for other in head.dependents
        )
        if len(kinds) == 1 and is_adjacent and all(_answers(conjunct, before) for conjunct in conjuncts):
            for conjunct in conjuncts:
                first = _first_remnant(conjunct)
                first.role = Role.GAPPED if first.role is Role.SUBJECT else Role.CLUSTERED
                verb.adopt(conjunct)
    first = _first_remnant(word) if word.role is Role.CONJUNCT else None
    if first and first.kind in NOMINAL and word.kind is Kind.PREPOSITION:
        first.replace(word)
        for coordinator in word.having(Role.COORDINATOR):
            first.adopt(coordinator)
        first.adopt(word, Role.MODIFIER)
    for remnant in word.having(Role.REMNANT):
        remnant.role = Role.MODIFIER


def _first_remnant(conjunct: Word) -> Word | None:
    first = None if conjunct.is_verbal else conjunct.first(Role.SUBJECT, Role.REMNANT)
    return first if first and not first.is_gap and first.position < conjunct.position else None


def _elided_verb(word: Word) -> Word | None:
    """The main verb of the first conjunct, or its copula."""
    if not word.is_verbal:
        is_predicate = word.role is Role.COMPLEMENT and word.head and is_auxiliary(word.head)
        return word.head if is_predicate else None
    while (is_auxiliary(word) or word.feature == "to") and (lower := word.first(Role.COMPLEMENT)) and lower.is_verbal:
        word = lower
    subject = word.first(Role.SUBJECT)
    is_plain = not (subject and subject.position > word.position) and all(
        w.role is not Role.COMPLEMENT for w in word.left
    )
    return word if is_plain and not any(other.is_gap for other in word.walk()) else None


def _answers(conjunct: Word, before: list[Word]) -> bool:
    """Whether the remnants are like the last phrases of the first conjunct, of which no argument follows an adjunct."""
    first = _first_remnant(conjunct)
    if first.role is Role.SUBJECT:
        return first.kind in NOMINAL and bool(before) and _is_like(conjunct, before[-1])
    if len(before) < 2 or (before[-2].role, before[-1].role) == (Role.MODIFIER, Role.COMPLEMENT):
        return False
    return _is_like(first, before[-2]) and _is_like(conjunct, before[-1])


def _is_like(remnant: Word, other: Word) -> bool:
    if other.role is Role.MODIFIER:
        return remnant.kind in _ADVERBIAL and other.kind in _ADVERBIAL
    is_plain = other.role is Role.COMPLEMENT and other.kind in (*NOMINAL, Kind.PREPOSITION, Kind.ADJECTIVE)
    return is_plain and not other.category and (remnant.kind is other.kind or {remnant.kind, other.kind} == {*NOMINAL})
