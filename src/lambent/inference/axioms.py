"""Axioms say what the logic's own predicates mean: degrees, `most`, modals, possession, and place in a scene."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations, permutations, product
from typing import Any, NamedTuple

from lambent.inference.knowledge import WordFact
from lambent.inference.statements import (
    FALSE,
    Operand,
    Relation,
    Statement,
    both,
    exists,
    for_all,
    free_names,
    implies,
    negated,
    renamed,
    word_of,
)
from lambent.inference.translation import FEW, MANY, Gradation, Majority, graded_name
from lambent.semantics.drs import Drs, Predication, predications

LOGIC, SCENE = "logic", "--same-scene"
_PARAPHRASED = {"Of": "a possessive", "Compound": "a compound", "Recipient": "an indirect object"}


class Axiom(NamedTuple):
    """A statement, with what it says in words and where it comes from."""

    statement: Statement
    text: str
    source: str = LOGIC
    fact: WordFact | None = None


def _atom(name: str, operands: str, world: str = "") -> Relation:
    return Relation(name, tuple(operands), world=world if "/" in name else "")


def _rule(text: str, conditions: Sequence[Statement], result: Statement, source: str = LOGIC) -> Axiom:
    body = implies(both(conditions), result)
    return Axiom(for_all(sorted(name for name in free_names(body) if len(name) == 1), body), text, source)


def of_degrees(gradations: Collection[Gradation], opposites: Collection[tuple[str, str]]) -> Iterator[Axiom]:
    """An adjective holds of what is above a standard on its scale, and its opposite of what is below a lower one."""
    compared = {one.adjective for one in gradations if one.degree}
    poles, roles = dict(opposites), {one.among for one in gradations if one.degree in ("more", "less", "as")}
    for adjective in sorted(compared | {pole for pair in opposites if compared.intersection(pair) for pole in pair}):
        uses = [one for one in gradations if one.adjective == adjective]
        for gradation in uses if any(not one.degree for one in uses) else [*uses, Gradation(adjective, "", "")]:
            yield from _of_degree(gradation, poles.get(adjective, adjective), roles)
    for low, high in poles.items():
        if low in compared or high in compared:
            amongs = sorted({"", *(one.among for one in gradations)})
            order = both(Relation("<=", ((low, f"standard {one}"), (high, f"standard {one}"))) for one in amongs)
            yield Axiom(order, f"what is {low} is less {high} than what is {high}")


def _of_degree(gradation: Gradation, scale: str, roles: Collection[str]) -> Iterator[Axiom]:
    (adjective, degree, among), name = gradation, graded_name(*gradation)
    direction = (1 if scale == adjective else -1) * (-1 if degree in ("less", "least") else 1)
    scale += f" as {among}" if among and among in roles else ""
    other = (scale, "y") if degree else (adjective, f"standard {among}")
    higher = Relation("<=" if degree == "as" else "<", (other, (scale, "x"))[::direction])
    text = f"{f'{degree} ' * bool(degree)}{adjective} is a matter of degree"
    if degree in ("most", "least"):
        rivals = [_atom(f"{among}/n", "y")] if among else []
        yield _rule(text, [_atom(name, "x"), *rivals, negated(_atom("=", "xy"))], higher)
        return
    atom = _atom(name, "xy" if degree else "x")
    yield _rule(text, [atom], higher)
    yield _rule(text, [higher], atom)


def of_most(majorities: Collection[Majority]) -> Iterator[Axiom]:
    """`most` lies between `every` and `some`, grows with its scope, and two majorities of one group overlap."""

    def closed(text: str, atoms: list[Relation], body: Statement) -> Axiom:
        names = {str(name) for atom in atoms for name in atom.operands} - {"now"}
        return Axiom(for_all(sorted(names), body), text)

    for atom, name, restrictor, scope in majorities:
        yield closed("what most do, some do", [atom], implies(atom, exists([name], scope)))
        yield closed("what all do, most do", [atom], implies(for_all([name], implies(restrictor, scope)), atom))
    for one, other in permutations(majorities, 2):
        name, atoms = one.variable, [one.atom, other.atom]
        restrictor, scope = (renamed(part, {other.variable: name}) for part in (other.restrictor, other.scope))
        same = for_all([name], both([implies(restrictor, one.restrictor), implies(one.restrictor, restrictor)]))
        wider = for_all([name], implies(one.scope, scope))
        yield closed(
            "most do what follows from what most do", atoms, implies(both([one.atom, same, wider]), other.atom)
        )
        shared = exists([name], both([one.scope, scope]))
        yield closed("two majorities overlap", atoms, implies(both([*atoms, same]), shared))


def of_logic(names: Collection[Operand], table: Mapping[str, Any], world: str) -> Iterator[Axiom]:
    """The postulates for the predicates of these names. `world` is a variable if the problem has contents."""
    if FEW in names or MANY in names:
        order = [Relation("<=", (1, FEW)), Relation("<", (FEW, MANY)), Relation("<=", (3, MANY))]
        yield Axiom(both(order), "many are more than few")
    if "Necessary" in names and "Possible" in names:
        yield _rule("what must be can be", [_atom("Necessary", "p")], _atom("Possible", "p"))
    for logical in ("Of", "Recipient"):
        yield from _paraphrases(logical, names, table, world)
    if "Of" in names and (have := f"{table.get('have')}/v") in names:
        having = [_atom(have, "e"), _atom("Subject", "ey"), _atom("Object", "ex")]
        yield _rule("what one has is one's own", having, _atom("Of", "xy"))
        yield _rule(
            "what is one's own, one has", [_atom("Of", "xy")], exists("e", both([*having, _atom("Present", "e")]))
        )
    if "Compound" in names and (make := f"{table.get('make')}/v") in names:
        for word in table.get("material", ()):
            making = [_atom(make, "e"), _atom("Object", "ex"), _atom(f"{word}/p", "ey")]
            yield _rule("a compound can name the material", making, _atom("Compound", "xy"))


def _paraphrases(logical: str, names: Collection[Operand], table: Mapping[str, Any], world: str) -> Iterator[Axiom]:
    for word in table["paraphrases"][logical] if logical in names else ():
        if f"{word}/p" in names:
            text = f"`{word}` can say what {_PARAPHRASED[logical]} says"
            yield _rule(text, [_atom(f"{word}/p", "xy", world)], _atom(logical, "xy"))
            yield _rule(text, [_atom(logical, "xy")], _atom(f"{word}/p", "xy"))


def of_time(years: Collection[str], names: Collection[Operand], table: Mapping[str, Any]) -> Iterator[Axiom]:
    """What has gone on since a year went on in each year up to now, and some things happen to a thing only once."""
    if not years:
        return
    yield Axiom(both(Relation("=", (("Year", year), int(year))) for year in years), "a year has its number")
    during, since = (f"{table['time'][key]}/p" for key in ("in", "since"))
    for year in years if since in names else ():
        span = [Relation("<=", (("Year", "x"), int(year))), Relation("<=", (int(year), ("Year", "now")))]
        text = "what has gone on since a time went on at any time until now"
        yield _rule(text, [_atom(since, "ex"), *span], Relation(during, ("e", year)))
    start, end = (f"{word}/p" for word in table["time"]["span"])
    for year in years if start in names and end in names else ():
        span = [Relation("<=", (("Year", "x"), int(year))), Relation("<=", (int(year), ("Year", "y")))]
        text = "what went on from one time to another went on in between"
        yield _rule(text, [_atom(start, "ex"), _atom(end, "ey"), *span], Relation(during, ("e", year)))
    for verb in (verb for verb in table["time"]["once"] if f"{verb}/v" in names and since not in names):
        twice = [
            _atom(name, operands)
            for event, time in ("ex", "dy")
            for name, operands in ((f"{verb}/v", event), ("Object", f"{event}z"), (during, event + time))
        ]
        for one, other in combinations(years, 2):
            dated = renamed(both(twice), {"x": one, "y": other})
            yield _rule(f"one can {verb} a thing only once", [dated], FALSE)


def of_persons(all_boxes: Sequence[Drs], table: Mapping[str, Any]) -> Iterator[Axiom]:
    """Who has a man's or a woman's name is among those that `everyone` speaks of."""
    sexed = {one.name for box in all_boxes for one in box.referents if {"male", "female"} & set(one.features)}
    facts = (one for box in all_boxes for one in predications(box) if one.kind == "name")
    if any(one.predicate == "Person" for box in all_boxes for one in predications(box)):
        for name in dict.fromkeys(one.arguments[-1] for one in facts if one.arguments[0] in sexed):
            yield Axiom(Relation(f"{table['person']}/n", (name,)), f"{name} is a person's name")


def of_names(names: Collection[Operand]) -> Iterator[Axiom]:
    """A name before a noun says the same, whether it was taken for a name or for an adjective."""
    for name in (name for name in names if isinstance(name, str) and f"{name}/a" in names and "Compound" in names):
        for one, other in permutations([Relation("Compound", ("x", name)), _atom(f"{name}/a", "x")]):
            yield Axiom(for_all("x", implies(one, other)), f"{name} is a name")


def of_groups(box: Drs, said: Collection[tuple[str, int]]) -> Iterator[Axiom]:
    """`A and B` is a group of two, and is and does what both are and do. `said` has predicates with their arity."""
    members: dict[str, list[str]] = defaultdict(list)
    for fact in box.conditions:
        if isinstance(fact, Predication) and fact.predicate == "Member":
            members[str(fact.arguments[1])].append(str(fact.arguments[0]))
    counts = {fact.arguments[0]: fact.arguments[1] for fact in predications(box) if fact.predicate == "Count"}
    uncounted = {one.name for one in box.referents if "plural" in one.features} - counts.keys()
    for group, own in members.items():
        if len(own) < 2 or uncounted.intersection(own):
            continue
        size = sum(count if isinstance(count := counts.get(name, 1), int) else 1 for name in own)
        yield Axiom(Relation("=", (("Size", group), size)), "conjoined phrases add up")
        for name, arity in said:
            shared = [Relation(name, ("e", one)[-arity:]) for one in (group, *own)]
            yield _rule("a group is and does what all its members do", [*shared[1:]], shared[0])


def of_parts(said: Collection[tuple[str, int]]) -> Iterator[Axiom]:
    """What is true of a group is true of a part of it. `said` has predicates with their arity."""
    for name, arity in said:
        is_distributive = name in ("Subject", "Object") or (arity == 1 and name.endswith(("/n", "/a")))
        if is_distributive:
            whole, part = (_atom(name, operands[-arity:]) for operands in ("ey", "ex"))
            yield _rule("what is true of a group is true of each part", [_atom("Among", "xy"), whole], part)


def of_scene(links: Collection[str], names: Collection[Operand], table: Mapping[str, Any]) -> Iterator[Axiom]:
    """The liberties that two descriptions of one picture may take. `links` are the binary predicates."""
    loose = chain(_paraphrases("Compound", names, table, ""), _of_portions(links, names, table))
    yield from (axiom._replace(source=SCENE) for axiom in loose)
    for word in (word_of(name) for name in links if name.endswith("/p")):
        yield from _of_place(word) if word not in table["placeless"] else ()


def _of_portions(links: Collection[str], names: Collection[Operand], table: Mapping[str, Any]) -> Iterator[Axiom]:
    """What is done by or to a group or a piece of something is done by or to that."""
    partitives = [name for name in ("Compound", *(f"{word}/p" for word in table["paraphrases"]["Of"])) if name in links]
    for noun in (noun for noun in table.get("portions", ()) if f"{noun}/n" in names):
        for partitive, link in product(partitives, links):
            conditions = [_atom(partitive, "xy"), _atom(f"{noun}/n", "x")]
            text = f"`{noun}` only measures out what follows it"
            yield _rule(text, [*conditions, _atom(link, "zx")], _atom(link, "zy"))
            if link.endswith("/p") and link != partitive:
                yield _rule(text, [*conditions, _atom(link, "xz")], _atom(link, "yz"))


@lru_cache(maxsize=1 << 10)
def _of_place(word: str) -> list[Axiom]:
    """In one picture, an event and those who take part in it are in the same place."""
    text = f"an event is {word} what its participants are {word}"
    return [
        _rule(text, [_atom(role, "ex"), _atom(f"{word}/p", known)], _atom(f"{word}/p", shared), SCENE)
        for role in ("Subject", "Object")
        for known, shared in permutations(("ey", "xy"))
    ]
