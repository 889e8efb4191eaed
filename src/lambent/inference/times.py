"""Time and place: what `before`, `then`, `spend` and `at` say of events, and how dates hang together.

>>> from lambent.semantics.drs import Referent
>>> left, came = Predication("leave", ("e1",), "verb"), Predication("come", ("e2",), "verb")
>>> box = Drs([Referent("e1"), Referent("e2")], [left, came, Predication("before", ("e1", "e2"), "preposition")])
>>> [one.name for one in unrealised(box, {"order": {"before": 1}}).referents]
['e1']
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Any

from lambent.inference.axioms import Axiom
from lambent.inference.rewriting import about, everywhere, facts_of, introduced, merged, split, substituted
from lambent.inference.statements import Operand, Relation, both, exists, for_all, implies
from lambent.inference.translation import TENSES
from lambent.inference.uniqueness import mentioned
from lambent.semantics.drs import Argument, Complex, Drs, Predication, predications


def unrealised(box: Drs, table: Mapping[str, Any]) -> Drs:
    """`Anna left before Ben came` puts her leaving before any coming of his, and does not say that he came."""

    def rewritten(inner: Drs) -> Drs:
        for link in (one for one in facts_of(inner) if table["order"].get(one.predicate) == 1):
            event = link.arguments[-1]
            if len(link.arguments) == 2 and event in introduced(inner) and _is_event(inner, event):
                rest = Drs(inner.referents, [one for one in inner.conditions if one != link])
                names = _clause(rest, str(event))
                if link.arguments[0] not in names:
                    clause, main = split(rest, names)
                    inner = merged(main, Drs([], [Complex("if", (clause, Drs([], [link])))]))
        return inner

    return everywhere(rewritten, box)


def with_places(box: Drs, table: Mapping[str, Any]) -> Drs:
    """`Ben was a guest at the party` says that he was a guest, and at the party."""

    def rewritten(inner: Drs) -> Drs:
        identities = (one for one in facts_of(inner) if one.state and one.predicate == "=")
        nominal: dict[Argument, Argument] = {one.state: one.arguments[-1] for one in identities}
        links = [one for one in facts_of(inner) if one.predicate in table.get("places", ()) and one.arguments[1:]]
        moved = [one for one in links if one.arguments[0] in nominal and one.arguments[1] in things]
        kept = [one for one in inner.conditions if one not in moved]
        return Drs(inner.referents, [*kept, *substituted(moved, nominal)])

    things = {one.arguments[0] for one in predications(box) if one.kind == "noun"}
    return everywhere(rewritten, box)


def _is_event(box: Drs, name: Argument) -> bool:
    return any(one.kind == "verb" for one in about(box, name))


def _clause(box: Drs, event: str) -> set[str]:
    """An event, and what is brought in with it: no indefinite that was mentioned before its clause."""
    links = [mentioned(one) for one in box.conditions]
    others = {one.arguments[0] for one in facts_of(box) if one.predicate in TENSES} - {event}
    own = set(introduced(box)).difference(*(used for used in links if used & others and event not in used))
    names = {event}
    while more := set().union(*(used & own for used in links if used & names)) - names:
        names |= more
    return names


def in_sequence(earlier: Drs, box: Drs) -> Drs:
    """The box of a sentence that starts with `then`: what it tells comes after what the last one told."""
    ones, others = ([one.arguments[0] for one in facts_of(b) if one.predicate == "Past"] for b in (earlier, box))
    if len(ones) != 1 or len(others) != 1:
        return box
    return merged(box, Drs([], [Predication("Precedes", (ones[0], others[0]))]))


def with_durations(box: Drs, table: Mapping[str, Any]) -> Drs:
    """To spend an hour writing is to be writing for an hour."""

    def rewritten(inner: Drs) -> Drs:
        for verb in (one for one in facts_of(inner) if one.predicate == table["time"].get("spend")):
            said = about(inner, verb.arguments[0])
            links = {one.predicate: one.arguments[-1] for one in said}
            event, span = links.get(table["time"]["while"]), links.get("Object")
            if event and span in spans:
                own = [one for one in said if one.predicate not in ("Subject", "Object", table["time"]["while"])]
                moved = substituted((one for one in own if one != verb), {verb.arguments[0]: event})
                lasting = Predication(table["lasting"][0], (event, span), "preposition")
                kept = [one for one in inner.conditions if one not in said]
                inner = Drs(inner.referents, [*kept, *moved, lasting, Predication("Progressive", (event,))])
        return inner

    spans = {one.arguments[0] for one in predications(box) if one.kind == "noun" and one.predicate in table["units"]}
    return everywhere(rewritten, box)


def of_dates(
    all_boxes: Sequence[Drs], years: Collection[str], names: Collection[Operand], table: Mapping[str, Any]
) -> Iterator[Axiom]:
    """A date lies in its year, a year has its months, and years are ordered."""
    time, during = table["time"], f"{table['time']['in']}/p"
    has_months = any(isinstance(name, tuple) and name[0] == "Month" for name in names)
    for year, word in product(years, time.get("dating", ()) if has_months else ()):
        dated = both([Relation(f"{word}/p", ("e", "x")), Relation("=", (("Year", "x"), int(year)))])
        yield Axiom(for_all("ex", implies(dated, Relation(during, ("e", year)))), "a date lies in its year")
    for word, order in table["order"].items():
        for pair in combinations(sorted(years), 2) if f"{word}/p" in names else ():
            near, far = pair[::order]
            for link in (during, f"{word}/p"):
                rule = implies(Relation(link, ("e", near)), Relation(f"{word}/p", ("e", far)))
                yield Axiom(for_all("e", rule), f"{near} is {word} {far}")
    if (noun := f"{time.get('month')}/n") in names:
        for month, year in _months(all_boxes):
            within = both([Relation("Time", ("e", "m")), Relation(during, ("e", str(year)))])
            date = [Relation("=", (("Month", "m"), month)), Relation("=", (("Year", "m"), year))]
            rule = for_all("e", implies(within, Relation(during, ("e", "m"))))
            yield Axiom(exists("m", both([Relation(noun, ("m",)), *date, rule])), "a year has its months")


def of_order(
    all_boxes: Sequence[Drs], years: Collection[str], names: Collection[Operand], table: Mapping[str, Any]
) -> Iterator[Axiom]:
    """Order is transitive and follows the years, and there are days, weeks and months."""
    time, during = table["time"], f"{table['time']['in']}/p"
    for word in (word for word in table["order"] if f"{word}/p" in names):
        first, second, whole = (Relation(f"{word}/p", tuple(pair)) for pair in ("cd", "de", "ce"))
        yield Axiom(for_all("cde", implies(both([first, second]), whole)), f"`{word}` is transitive")
    is_ordered = any(isinstance(name, tuple) and name[0] == "Moment" for name in names)
    links = [one.arguments[0] for box in all_boxes for one in predications(box) if _is_dating(one, box, time["in"])]
    has_spans = len(set(links)) < len(links) or any(f"{word}/p" in names for word in (time["since"], time["span"][0]))
    for early, late in combinations(sorted(years), 2) if is_ordered and not has_spans else ():
        dated = both([Relation(during, ("d", early)), Relation(during, ("e", late))])
        order = Relation("<", (("Moment", "d"), ("Moment", "e")))
        yield Axiom(for_all("de", implies(dated, order)), f"{early} comes before {late}")
    for noun in (noun for noun in time.get("periods", ()) if f"{noun}/n" in names):
        yield Axiom(exists("x", Relation(f"{noun}/n", ("x",))), f"time has {noun}s")


def _is_dating(fact: Predication, box: Drs, preposition: str) -> bool:
    dates = {one.arguments[0] for one in predications(box) if one.predicate == "Year"}
    return fact.predicate == preposition and fact.arguments[-1] in dates


def _months(all_boxes: Sequence[Drs]) -> list[tuple[Argument, Argument]]:
    facts = [one for box in all_boxes for one in predications(box)]
    years = {one.arguments[0]: one.arguments[1] for one in facts if one.predicate == "Year"}
    months = (one.arguments for one in facts if one.predicate == "Month" and one.arguments[0] in years)
    return list(dict.fromkeys((month, years[name]) for name, month in months))
