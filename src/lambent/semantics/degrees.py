"""Degrees: which adjective or adverb a word such as `more` or `very` grades, and what `than` compares with."""

from collections.abc import Sequence

from lambent.semantics.drs import Degree
from lambent.semantics.forms import Entity, Fact

_DEGREES: tuple[Degree, ...] = ("more", "less", "as", "most", "least")
_GRADABLE = ("adjective", "adverb")
_AMOUNTS = {"more": "More", "less": "Less", "as": "AsMany", "most": "Greatest", "least": "Least"}


def intensify(entity: Entity) -> None:
    """An adverb before an adjective is not said of the entity: one who is `very tall` is `tall` and `very_tall`."""
    qualities = {fact.word.tokens: fact for fact in entity.facts if fact.kind in _GRADABLE and fact.word.tokens}
    for tokens, fact in qualities.items():
        if "superlative" in fact.word.classes and len(fact.arguments) == 1:
            fact.degree = "most"
        grades = "degree" in fact.word.classes or (fact.kind == "adverb" and entity.sort == "x")
        if grades and fact.predicate and (graded := qualities.get((tokens[-1] + 1,))):
            fact.predicate, fact.word = f"{fact.predicate}_{graded.predicate}", fact.word.beside(graded.word)
            fact.arguments, fact.state = graded.arguments, graded.state


def compare(facts: Sequence[Fact]) -> None:
    """Settle a sentence's comparatives, its `Graded` facts and its `Than` facts, which are in the order of scope."""
    standards = [fact for fact in facts if fact.predicate == "Than"]
    order = {fact: place for place, fact in enumerate(facts)}
    for fact in facts:
        if fact.predicate == "Than" or len(fact.arguments) != 1:
            continue
        quality = _graded(fact) if fact.predicate == "Graded" else fact
        quality.degree = quality.degree or ("more" if quality.kind in _GRADABLE else "")
        later = [other for other in standards if other.word.tokens >= fact.word.tokens]
        if quality.degree in ("most", "least") or not later:
            continue
        standards.remove(than := min(later, key=lambda other: other.word.tokens))
        if not quality.degree:
            than.arguments[0] = quality.arguments[0]
            continue
        # The comparison goes where both of its terms are in scope.
        kept, other = (than, quality) if order[than] > order[fact] else (quality, than)
        kept.predicate, kept.kind, kept.degree = quality.predicate, quality.kind, quality.degree
        kept.arguments, kept.state = [quality.arguments[0], than.arguments[1]], quality.state
        kept.word, other.predicate = quality.word.beside(than.word), ""


def _graded(grader: Fact) -> Fact:
    """The quality that a word such as `more` stands before. Without one it is about an amount, and is a fact itself."""
    degree: Degree = next((name for name in _DEGREES if f"degree-{name}" in grader.word.classes), "more")
    if "Superlative" in grader.arguments[0].marks:
        degree = "least" if degree == "less" else "most"
    after = tuple(token + 1 for token in grader.word.tokens[-1:])
    for fact in (grader.state or grader.arguments[0]).facts:
        if fact.kind in _GRADABLE and fact.word.tokens[:1] in (after, grader.word.tokens) and len(fact.arguments) == 1:
            fact.degree, fact.word, grader.predicate = degree, fact.word.beside(grader.word), ""
            return fact
    grader.predicate = _AMOUNTS[degree]
    return grader
