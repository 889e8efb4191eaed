"""What a sentence leaves unsaid, where the meaning of its first reading does not fill it in, or does so in one way.

>>> left = [Predication("leave", ("e1",), "verb"), Predication("Subject", ("e1", "x1"))]
>>> names = [Referent(name, features=("name",)) for name in ("x1", "x2")]
>>> box = Drs(names, [*left, Predication("before", ("e1", "x2"), "preposition")])
>>> [(_, [other])] = completions([box], 1, {"order": {"before": 1}})
>>> [one.arguments for one in facts_of(other)[2:]]
[('e1c',), ('e1c', 'x2'), ('e1', 'e1c')]
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from msgspec.structs import replace

from lambent.inference.rewriting import about, everywhere, facts_of, featured, introduced, merged, split, substituted
from lambent.inference.translation import TENSES
from lambent.semantics.drs import Argument, Complex, Condition, Drs, Predication, Referent, boxes, predications

_STRICT = "a pronoun in what is left out stands for what it stood for before"
_PHRASAL = "a name stands for a clause"
MAX_COMPLETIONS = 6


def with_contained(box: Drs, table: Mapping[str, Any]) -> Drs:
    """In `wrote to everyone that Ben did`, Ben wrote to them. Of things, `did` may be a verb of its own."""

    def filled(condition: Condition) -> Condition:
        if not isinstance(condition, Complex) or len(condition.boxes) != 2 or not condition.arguments:
            return condition
        (restrictor, scope), name = condition.boxes, condition.arguments[0]
        gaps = [one.arguments[0] for one in facts_of(restrictor) if one.predicate == table.get("do")]
        models = [one.arguments[0] for one in facts_of(scope) if one.arguments[1:] == (name,)]
        if not (gaps and models and any(one.predicate == "Person" for one in about(restrictor, name))):
            return condition
        dropped = [one for one in about(restrictor, gaps[0]) if one.kind == "verb" or one.arguments[1:] == (name,)]
        copied = [one for one in about(scope, models[0]) if one.kind == "verb" or one.arguments[1:] == (name,)]
        if len(dropped) != 2 or any(one.predicate == "Subject" for one in (*dropped, *copied)):
            return condition
        kept = [one for one in restrictor.conditions if one not in dropped]
        whole = Drs(restrictor.referents, [*kept, *substituted(copied, {models[0]: gaps[0]})])
        return replace(condition, boxes=(whole, scope))

    return everywhere(lambda inner: Drs(inner.referents, list(map(filled, inner.conditions))), box)


def with_sluices(premises: Sequence[Drs]) -> list[Drs]:
    """`Anna left. Ben knows why` says that he knows why Anna left."""
    return [*premises[:1], *map(_sluiced, premises, premises[1:])]


def _sluiced(earlier: Drs, box: Drs) -> Drs:
    told = [one.arguments[0] for one in facts_of(earlier) if one.predicate in TENSES]
    has_clause = any(one.predicate in ("Question", "Complement") for one in predications(box))
    if len(told) != 1 or has_clause:
        return box

    def filled(inner: Drs) -> Drs:
        asked = [one for one in facts_of(inner) if one.predicate == "Asked"]
        links = [one for one in facts_of(inner) if asked and one.arguments[1:] == asked[0].arguments]
        if len(links) != 1 or links[0].kind == "logic":
            return inner
        (event, name), question = links[0].arguments, f"{links[0].arguments[0]}q"
        wh, rest = split(inner, [str(name)])
        clause = merged(split(earlier, introduced(earlier))[0], Drs(wh.referents, []))
        content = merged(clause, Drs([], [*substituted(facts_of(wh), {event: told[0]})]))
        ties = Predication("Question", (question,)), Predication("Complement", (event, question))
        return merged(rest, Drs([Referent(question)], [Complex("content", (content,), (question,)), *ties]))

    return everywhere(filled, box)


def completions(texts: Sequence[Drs], count: int, table: Mapping[str, Any]) -> Iterator[tuple[str, list[Drs]]]:
    """Other ways to read what is left out, each with its description. The first `count` texts are the premises."""
    yield from ((_STRICT, [*other, *texts[count:]]) for other in _strict(texts[:count]))
    for role in ("Subject", "Object"):
        premises = [*texts[:1], *(_stripped(*pair, role) for pair in pairwise(texts[:count]))][:count]
        if (other := [_clausal(box, role, table) for box in (*premises, *texts[count:])]) != list(texts):
            yield _PHRASAL, other


def with_fulfilment(box: Drs, table: Mapping[str, Any]) -> Drs:
    """In `Anna wanted to leave, and she did`, she left: to say again that she wanted to would be idle."""
    facts = facts_of(box)
    same = {one.arguments[0]: one.arguments[1] for one in facts if one.kind == "anaphor"}
    subjects = {one.arguments[0]: one.arguments[1] for one in facts if one.predicate == "Subject"}
    verbs = [one for one in facts if one.predicate in table.get("intending", ()) and one.arguments[0] in subjects]
    repeated = {
        copy.arguments[0]
        for model, copy in pairwise(verbs)
        if model.tokens == copy.tokens and same.get(subjects[copy.arguments[0]]) == subjects[model.arguments[0]]
    }
    contents = (one.arguments[1] for one in facts if one.predicate == "Complement" and one.arguments[0] in repeated)
    return merged(box, Drs([], [Predication("Holds", (name,)) for name in contents]))


def _strict(premises: Sequence[Drs]) -> Iterator[list[Drs]]:
    """`Anna feeds her cat, and so does Ben` may be about Anna's cat. After a strict pronoun, all are strict (Dahl)."""
    firsts: dict[tuple[int, ...], str] = {}
    originals: dict[Argument, str] = {}
    referents = [one for box in premises for inner in boxes(box) for one in inner.referents if one.tokens]
    for one in (one for one in referents if {"pronoun", "definite"} & set(one.features)):
        if firsts.setdefault(one.tokens, one.name) != one.name:
            originals[one.name] = firsts[one.tokens]
    copies = sorted((one.tokens, one.name) for one in referents if one.name in originals and "pronoun" in one.features)
    owned = [one.arguments for box in premises for one in predications(box) if one.predicate == "Of"]
    for start in range(len(copies)):
        pronouns = {name for _, name in copies[start:]}
        strict = pronouns | {thing for thing, owner in owned if owner in pronouns}
        yield [_tied(box, {name: first for name, first in originals.items() if name in strict}) for box in premises]


def _tied(box: Drs, originals: Mapping[Argument, str]) -> Drs:
    def tied(inner: Drs) -> Drs:
        old = [one for one in facts_of(inner) if one.kind == "anaphor" and one.arguments[0] in originals]
        names = [one.name for one in inner.referents if one.name in originals]
        new = [Predication("=", (name, originals[name]), "anaphor") for name in names]
        return Drs(inner.referents, [*(one for one in inner.conditions if one not in old), *new])

    return everywhere(tied, box)


def _filler(box: Drs, role: str, event: Argument) -> Argument | None:
    """The name that has this role in an event."""
    fillers = (one.arguments[-1] for one in about(box, event) if one.predicate == role)
    return next((name for name in fillers if name in featured(box, "name")), None)


def _stripped(earlier: Drs, box: Drs, role: str) -> Drs:
    """`Anna saw Ben. Carl too`: Carl saw Ben, or Anna saw Carl."""
    names = featured(box, "name")
    if len(names) != 1 or len(box.referents) != 1 or facts_of(box) != box.conditions:
        return box
    if any(one.kind not in ("name", "discourse") and one.predicate != "Mentioned" for one in facts_of(box)):
        return box
    told = [one.arguments[0] for one in facts_of(earlier) if one.predicate in TENSES]
    said, _ = split(earlier, introduced(earlier))
    if len(told) != 1 or facts_of(said) != said.conditions or not (parallel := _filler(earlier, role, told[0])):
        return box
    clause = Drs(said.referents, [*substituted(facts_of(said), {parallel: names[0]})])
    return merged(box, Drs([], [Complex("or", (clause,))]))


def _clausal(box: Drs, role: str, table: Mapping[str, Any]) -> Drs:
    """`Anna saw Ben before Carl`: before Carl saw Ben, or before she saw Carl."""
    names = featured(box, "name")
    for link in (one for one in facts_of(box) if one.predicate in table["order"] and one.arguments[-1] in names):
        event, copy = link.arguments[0], f"{link.arguments[0]}c"
        if parallel := _filler(box, role, event):
            core = ("Subject", "Object", "Recipient", *TENSES)
            said = [one for one in about(box, event) if one.kind == "verb" or one.predicate in core]
            clause = substituted(said, {event: copy, parallel: link.arguments[-1]})
            rest = Drs(box.referents, [one for one in box.conditions if one != link])
            return merged(rest, Drs([Referent(copy)], [*clause, replace(link, arguments=(event, copy))]))
    return box
