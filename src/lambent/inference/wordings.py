"""A wording is a word, or two or three that hang together, with what it says of one thing `x`.

Facts are about wordings, so that `young dog -> puppy` and `look at -> watch` need no notation of their own.

>>> box = Drs([], [Predication("dog", ("x1",), "noun", (1,)), Predication("young", ("x1",), "adjective", (0,))])
>>> [(wording.text, wording.part) for wording in wordings_of(box, lambda fact: fact.predicate)]
[('dog', 'n'), ('young dog', 'n'), ('young', 'a')]
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from lambent.inference.statements import Relation, Statement, both, exists, for_all, implies, negated, word_of
from lambent.inference.translation import PARTS
from lambent.semantics.drs import Argument, Drs, Predication, predications

Namer = Callable[[Predication], str]


class Wording(NamedTuple):
    """`part` is its head's part of speech. `y` is what a preposition still needs, and `z` is anything else."""

    text: str
    part: str
    relations: tuple[Relation, ...]

    @property
    def is_open(self) -> bool:
        return any("y" in relation.operands for relation in self.relations)

    def spellings(self, prefixes: Sequence[str]) -> list[str]:
        """The wording as one word. A verb's particle may come first, and some prefixes may be left out."""
        words = self.text.split()
        if self.part != "v":
            return ["".join(words)]
        bare = [self.text.removeprefix(prefix) for prefix in prefixes if len(words) == 1]
        return list(dict.fromkeys(["".join(words), "".join(words[::-1]), *bare]))


def single(text: str, part: str) -> Wording:
    return Wording(text, part, (Relation(f"{text.replace(' ', '_')}/{part}", ("x", "y") if part == "p" else ("x",)),))


def wordings_of(box: Drs, name: Namer) -> Iterator[Wording]:
    """`name` gives the predicate that stands for a word's condition."""
    facts: dict[Argument, list[Predication]] = defaultdict(list)
    for fact in predications(box):
        if fact.predicate == "Person":
            fact = replace(fact, predicate=word_of(name(fact)), kind="noun")
        if fact.arguments and not fact.degree:
            facts[fact.arguments[0]].append(fact)

    def said(fact: Predication, *operands: str) -> Relation:
        return Relation(name(fact), operands)

    for own in facts.values():
        links = [fact for fact in own if len(fact.arguments) == 2 and fact.predicate not in ("Subject", "=")]
        ends = [(link, end) for link in links for end in facts.get(link.arguments[1], ()) if end.kind == "noun"]
        for word in (fact for fact in own if fact.kind in PARTS and len(fact.arguments) <= 2):
            part, head = PARTS[word.kind], said(word, *"xy"[: len(word.arguments)])
            yield Wording(_text([word]), part, (head,))
            if part not in "nv" or len(word.arguments) > 1:
                continue
            for other in own:
                if other is not word and len(other.arguments) == 1 and PARTS.get(other.kind) == "a":
                    yield Wording(_text([word, other]), part, (head, said(other, "x")))
                elif other in links and other.kind == "preposition" and part == "v":
                    yield Wording(_text([word, other]), part, (head, said(other, "x", "y")))
            if part == "v" and any(link.predicate == "Object" for link in links):
                roles = Relation("Subject", ("z", "x")), Relation("Object", ("z", "y"))
                yield Wording(_text([word]), "p", (said(word, "z"), *roles))
            for link, end in ends:
                yield Wording(_text([word, link, end]), part, (head, said(link, "x", "z"), said(end, "z")))
        for link, end in ends:
            if link.predicate == "Compound" or link.kind == "preposition":
                yield Wording(_text([link, end]), "a", (said(link, "x", "z"), said(end, "z")))


def _text(facts: Sequence[Predication]) -> str:
    words = sorted((fact for fact in facts if fact.kind in PARTS), key=lambda fact: fact.tokens)
    return " ".join(fact.predicate for fact in words).replace("_", " ")


def rule(left: Wording, right: Wording, opposed: bool, world: str) -> Statement | None:
    """That one wording implies or excludes another. The object of a verb answers to that of a preposition.

    A transitive verb can stand for a preposition, as a relation between its subject and its object.
    """
    if "p" in (left.part, right.part) and (
        left.part != right.part or min(len(left.relations), len(right.relations)) > 1
    ):
        return None
    if left.is_open != right.is_open:
        if (left.part, right.part) != ("v", "v"):
            return None
        left, right = (_with_object(wording) for wording in (left, right))
    if {one.name for one in left.relations if one.operands == ("x",)} & {
        one.name for one in right.relations if one.operands == ("z",)
    }:
        return None  # `ice -> ice rink` would have no end
    conditions, results = ([_placed(one, world) for one in wording.relations] for wording in (left, right))
    result = exists(["z"], both(results))
    if any("z" in one.operands for one in right.relations):
        # Once for each `x` and not for each `z`, or what the result brings in could set the rule off again.
        inner = exists(["z"], both(one for one in conditions if "z" in one.operands))
        condition = both([*(one for one in conditions if "z" not in one.operands), inner])
    else:
        condition = both(conditions)
    return for_all(["x", "y", "z", world], implies(condition, negated(result) if opposed else result))


def _with_object(wording: Wording) -> Wording:
    return (
        wording if wording.is_open else wording._replace(relations=(*wording.relations, Relation("Object", ("x", "y"))))
    )


def _placed(relation: Relation, world: str) -> Relation:
    return relation._replace(world=world) if world and "/" in relation.name else relation
