"""What a sentence leaves unsaid, where the meaning of its first reading does not fill it in, or does so in one way.

>>> left = [Predication("leave", ("e1",), "verb"), Predication("Subject", ("e1", "x1"))]
>>> names = [Referent(name, features=("name",)) for name in ("x1", "x2")]
>>> box = Drs(names, [*left, Predication("before", ("e1", "x2"), "preposition")])
>>> [[one.arguments for one in facts_of(other)[2:]] for _, [other] in completions([box], {"order": {"before": 1}})]
[[('e1c',), ('e1c', 'x2'), ('e1', 'e1c')]]
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from lambent.inference.rewriting import about, everywhere, facts_of, featured, introduced, merged, split, substituted
from lambent.inference.translation import TENSES
from lambent.semantics.drs import Argument, Complex, Condition, Drs, Predication, Referent, boxes, predications

_STRICT = "a pronoun in what is left out stands for what it stood for before"
_PHRASAL = "a phrase after a preposition of time stands for a clause"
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


def completions(premises: Sequence[Drs], table: Mapping[str, Any]) -> Iterator[tuple[str, list[Drs]]]:
    """Other ways to read what the premises leave out, each with its description."""
    yield from ((_STRICT, other) for other in _strict(premises))
    for index, box in enumerate(premises):
        for other in _clausal(box, table):
            yield _PHRASAL, [*premises[:index], other, *premises[index + 1 :]]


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


def _clausal(box: Drs, table: Mapping[str, Any]) -> Iterator[Drs]:
    """`Anna saw Ben before Carl`: before Carl saw Ben, or before she saw Carl."""
    names = featured(box, "name")
    for link in (one for one in facts_of(box) if one.predicate in table["order"] and one.arguments[-1] in names):
        event, copy = link.arguments[0], f"{link.arguments[0]}c"
        core = ("Subject", "Object", "Recipient", *TENSES)
        said = [one for one in about(box, event) if one.kind == "verb" or one.predicate in core]
        for parallel in (one.arguments[1] for one in said if one.arguments[-1] in names):
            clause = substituted(said, {event: copy, parallel: link.arguments[-1]})
            rest = Drs(box.referents, [one for one in box.conditions if one != link])
            yield merged(rest, Drs([Referent(copy)], [*clause, replace(link, arguments=(event, copy))]))
