"""Plural pronouns stand for more than one earlier phrase gives: a whole group, all that fit, or each in turn.

>>> from lambent.semantics.drs import Referent
>>> both = Drs([], [Predication("Member", (name, "x3")) for name in ("x1", "x2")])
>>> said = Predication("=", ("x4", "x2"), "anaphor"), Predication("Subject", ("e1", "x4"))
>>> _, they = with_plurals([both, Drs([Referent("x4", features=("pronoun", "plural"))], [*said])])
>>> [fact.arguments[1] for fact in facts_of(they) if fact.predicate == "Subject"]
['x4', 'x1']
"""

from collections.abc import Sequence

from lambent.inference.rewriting import about, facts_of, featured, introduced, merged, split, substituted
from lambent.semantics.drs import Argument, Complex, Drs, Predication, predications

_ROLES = ("Subject", "Object", "Recipient")
_SIZES = ("Count", "AtLeast", "MoreThan", "Several", "Many")


def with_plurals(premises: Sequence[Drs]) -> list[Drs]:
    """The premises, each with what its plural pronouns take from the one before."""
    return [*premises[:1], *map(_continued, premises, premises[1:])]


def _continued(earlier: Drs, box: Drs) -> Drs:
    pronouns = featured(box, "pronoun", "plural")
    antecedents = {one.arguments[0]: one.arguments[1] for one in facts_of(box) if one.kind == "anaphor"}
    subjects = {one.arguments[1] for one in facts_of(box) if one.predicate == "Subject"}
    loose = [name for name in pronouns if name not in antecedents]
    if loose and loose[0] in subjects and (each := _telescoped(earlier, box, loose)):
        return each
    for name in pronouns:
        if name in antecedents:
            box = _spread(_exhausted(earlier, box, name, antecedents[name]), name, _fellows(earlier, antecedents[name]))
    return box


def _fellows(box: Drs, member: Argument) -> list[Argument]:
    """The phrases that one is conjoined with: after `Anna and her friends left`, `they` includes Anna."""
    links = [one.arguments for one in facts_of(box) if one.predicate == "Member"]
    return [other for other, group in links if other != member and (member, group) in links]


def _spread(box: Drs, pronoun: str, names: Sequence[Argument]) -> Drs:
    roles = [one for one in facts_of(box) if one.predicate in _ROLES and one.arguments[1] == pronoun]
    return merged(box, Drs([], [fact for name in names for fact in substituted(roles, {pronoun: name})]))


def _exhausted(earlier: Drs, box: Drs, pronoun: str, antecedent: Argument) -> Drs:
    """In `Anna owns some boats. Ben repairs them`, they are all the boats that Anna owns (Evans)."""
    links = [one for one in facts_of(earlier) if one.predicate == "Object" and one.arguments[1] == antecedent]
    events = {one.arguments[0] for one in facts_of(box) if one.kind == "verb"}
    if not links or antecedent not in introduced(earlier) or not events.issuperset(introduced(box)):
        return box
    described, _ = split(earlier, [str(antecedent), str(links[0].arguments[0])])
    said, _ = split(box, introduced(box))
    is_plain = all(isinstance(one, Predication) for one in (*described.conditions, *said.conditions))
    if not is_plain or not any(one.predicate == "Subject" for one in about(earlier, links[0].arguments[0])):
        return box
    restrictor = Drs(described.referents, [one for one in facts_of(described) if one.predicate not in _SIZES])
    scope = Drs(said.referents, [*substituted(facts_of(said), {pronoun: antecedent})])
    return merged(box, Drs([], [Complex("every", (restrictor, scope), (antecedent,))]))


def _telescoped(earlier: Drs, box: Drs, pronouns: Sequence[str]) -> Drs | None:
    """`Each farm has a tractor. They rent them` goes on about each farm, and its tractor."""
    every = next((one for one in earlier.conditions if isinstance(one, Complex) and one.operator == "every"), None)
    if not every or any(one.predicate in _SIZES for one in predications(box)):
        return None
    restrictor, scope = every.boxes
    objects = [one.arguments[1] for one in facts_of(scope) if one.predicate == "Object"]
    ties = [Predication("=", pair, "anaphor") for pair in zip(pronouns, [every.arguments[0], *objects], strict=False)]
    if len(pronouns) != 1 + len(objects):
        return None  # one pronoun alone could as well be about the tractors
    said, given = split(box, [*introduced(box), *pronouns])
    each = merged(merged(scope, said), Drs([], [*ties]))
    return merged(given, Drs([], [Complex("every", (restrictor, each), every.arguments)]))
