"""What follows if a description fits just one thing, or one group: then it says the same in any scope.

"The dog does not bark" thus says that no dog barks, and "The dogs bark" that every dog does.

>>> dog = Predication("dog", ("x1",), "noun")
>>> silent = Complex("not", (Drs([], [Predication("bark", ("x1",), "verb")]),))
>>> [denial] = narrowed(Drs([Referent("x1", features=(PRESUPPOSED,))], [dog, silent])).conditions
>>> [condition.predicate for condition in predications(denial.boxes[0])]
['dog', 'bark']
"""

from collections import Counter

from msgspec.structs import replace

from lambent.semantics.drs import Complex, Condition, Drs, Predication, Referent, predications

PRESUPPOSED = "presupposed"
_ROLES = ("Subject", "Object")
_DOWNWARD = ("not", "if", "every", "few", "at_most", "fewer_than")  # in their first box


def mentioned(condition: Condition) -> set[str]:
    names = {argument for argument in condition.arguments if isinstance(argument, str)}
    if isinstance(condition, Complex):
        return names.union(*(mentioned(inner) for box in condition.boxes for inner in box.conditions))
    return names


def _description(box: Drs, names: set[str], movable: set[str]) -> Drs:
    """The movable referents that hang together with these, and the conditions that are about them alone."""
    fixed = {referent.name for referent in box.referents} - movable
    plain = [one for one in box.conditions if isinstance(one, Predication) or one.operator in ("content", "or")]
    about = [(one, used) for one in plain if fixed.isdisjoint(used := mentioned(one))]
    names = names & movable
    while more := set().union(*(used & movable for _, used in about if used & names)) - names:
        names |= more
    return Drs([one for one in box.referents if one.name in names], [one for one, used in about if used & names])


def _presupposed(box: Drs) -> set[str]:
    names = {one.arguments[0] for one in box.conditions if isinstance(one, Predication) and one.kind == "name"}
    return {one.name for one in box.referents if PRESUPPOSED in one.features or one.name in names}


def narrowed(box: Drs, indefinites: bool = False, subjects: bool = True) -> Drs | None:
    """The box with its definite descriptions inside the negations and restrictors that use them, if there are any.

    With `indefinites`, any description is taken to be unique, unless the box has its noun twice. Without
    `subjects`, those stay where they are.
    """
    nested = [one for one in box.conditions if isinstance(one, Complex)]
    if not nested:
        return None
    movable = {one.name for one in box.referents} if indefinites else _presupposed(box)
    if not subjects:
        topics = {str(one.arguments[1]) for one in predications(box) if one.predicate == "Subject"}
        movable -= {one.name for one in _description(box, topics, movable).referents}
    nouns = Counter(one.predicate for one in box.conditions if isinstance(one, Predication) and one.kind == "noun")
    moved: list[Condition] = []

    def sunk(condition: Condition) -> Condition:
        if isinstance(condition, Predication):
            return condition
        first, *others = (Drs(inner.referents, list(map(sunk, inner.conditions))) for inner in condition.boxes)
        if condition.operator in _DOWNWARD:
            names = set().union(*map(mentioned, condition.boxes[0].conditions))
            described = _description(box, names, movable)
            heads = [one for one in predications(described) if one.kind == "noun" and one.arguments[0] in names]
            is_telling = (
                any(one.kind != "name" for one in predications(described)) and condition not in described.conditions
            )
            if is_telling and all(nouns[head.predicate] == 1 for head in heads):
                first = Drs(described.referents + first.referents, described.conditions + first.conditions)
                moved.extend(described.conditions)
        return replace(condition, boxes=(first, *others))

    changed = list(map(sunk, box.conditions))
    return Drs(box.referents, [one for one in changed if one not in moved]) if moved else None


def unresolved(box: Drs, pronouns: bool) -> Drs:
    """The box without what ties its descriptions, and perhaps its pronouns, to another text."""
    own = {referent.name for referent in box.referents}
    described = {one.arguments[0] for one in predications(box) if one.kind == "noun"}
    ties = [one for one in predications(box) if one.kind == "anaphor" and one.arguments[1] not in own]
    cut = [one for one in ties if pronouns or one.arguments[0] in described]
    return Drs(box.referents, [one for one in box.conditions if one not in cut])


def implicated(box: Drs) -> Drs | None:
    """That some do what the box says that few do."""
    few = [one.boxes for one in box.conditions if isinstance(one, Complex) and one.operator == "few"]
    some = [Drs(first.referents + last.referents, first.conditions + last.conditions) for first, last in few]
    return Drs([], [Complex("or", (inner,)) for inner in some]) if some else None


def apart(box: Drs) -> Drs | None:
    """The box with an event for each of some conjoined participants, if it has any: what each does, they do."""
    facts = [one for one in box.conditions if isinstance(one, Predication)]
    shared = Counter((one.predicate, one.arguments[0]) for one in facts if one.predicate in _ROLES)
    role, event = next((key for key, count in shared.items() if count > 1), ("", ""))
    own = [one for one in facts if event in one.arguments]
    is_joint = any(one.kind == "adverb" for one in own) or (role == "Subject" and ("Object", event) not in shared)
    if not role or is_joint or sum(event in mentioned(one) for one in box.conditions) > len(own):
        return None
    conjuncts = [one for one in own if (one.predicate, one.arguments[0]) == (role, event)]
    events = [Drs([Referent(str(event))], [*(one for one in own if one not in conjuncts), each]) for each in conjuncts]
    kept = [one for one in box.conditions if one not in own]
    return Drs(box.referents, [*kept, *(Complex("or", (inner,)) for inner in events)])


def distributed(box: Drs) -> Drs | None:
    """The box with `every` for a plural subject that is definite and has no antecedent, or that is generic."""
    facts = [one for one in box.conditions if isinstance(one, Predication)]
    subjects = {one.arguments[1] for one in predications(box) if one.predicate == "Subject"}
    subjects -= {one.arguments[0] for one in facts if one.predicate in ("=", "Member", "Among")}
    clauses = (one.arguments for one in facts if one.predicate == "Complement" and one.arguments[0] not in subjects)
    known = _presupposed(box).difference(*clauses)  # each has a `right to vote` of their own
    given = _description(box, known, known)
    for referent in (one for one in box.referents if one.name in subjects):
        if {PRESUPPOSED, "definite", "plural"} <= set(referent.features):
            described = _description(box, {referent.name}, known)
        elif "bare" in referent.features and (found := _generic(box, referent)):
            described = found
        else:
            continue
        restrictor = [one for one in described.conditions if not _is_count(one, referent)]
        scope = _without(_without(box, given), described)
        every = Complex("every", (Drs(described.referents, restrictor), scope), (referent.name,))
        return Drs(box.referents, [*_without(given, described).conditions, every])
    return None


def _generic(box: Drs, subject: Referent) -> Drs | None:
    """The description of a bare plural, if a simple present says a habit or a property of it."""
    facts = list(predications(box))
    events = {one.arguments[0] for one in facts if one.predicate == "Subject" and one.arguments[1] == subject.name}
    verb = max((one for one in facts if one.kind == "verb" and one.arguments[0] in events), key=_start, default=None)
    if not verb or _start(verb) < min(subject.tokens, default=0):
        return None
    said = {one.predicate for one in facts if one.arguments[:1] == verb.arguments}
    is_place = any(one.state == verb.arguments[0] and one.kind == "preposition" for one in facts)
    is_existential = any("existential" in one.features for one in box.referents)
    if "Present" not in said or "Progressive" in said or is_place or is_existential:
        return None
    later = {one.name for one in box.referents if one is not subject and min(one.tokens, default=0) >= _start(verb)}
    early = [one for one in box.conditions if _start(one) < _start(verb) and later.isdisjoint(mentioned(one))]
    names = {one.name for one in box.referents} - later - {verb.arguments[0]}
    return _description(Drs(box.referents, early), {subject.name}, names)


def _start(condition: Condition) -> int:
    return min(condition.tokens, default=0)


def _without(box: Drs, part: Drs) -> Drs:
    referents = [one for one in box.referents if one not in part.referents]
    return Drs(referents, [one for one in box.conditions if one not in part.conditions])


def _is_count(condition: Condition, referent: Referent) -> bool:
    return isinstance(condition, Predication) and (condition.predicate, condition.arguments[:1]) == (
        "Count",
        (referent.name,),
    )
