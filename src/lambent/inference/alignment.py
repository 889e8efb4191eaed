"""Where one sentence is another with some modifiers left out or words replaced, one analysis serves for both.

A parser may attach the same words differently in the two. Reading the shorter off the longer rules that out.
"""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from lambent.inference.translation import PARTS
from lambent.inference.uniqueness import mentioned
from lambent.semantics.drs import Argument, Complex, Condition, Drs, Predication, boxes, predications
from lambent.text.words import folded


class Analysed:
    """A sentence's words and its box, whose tokens count from `start`."""

    def __init__(self, words: Sequence[str], box: Drs, start: int) -> None:
        self.box, self.start = box, start
        self.words = ["a" if (word := folded(one)) == "an" else word for one in words]
        while self.words and not self.words[-1].isalnum():
            self.words.pop()

    def lexical(self, index: int) -> Predication | None:
        """What one word says, if it is said of a plain thing or event."""
        own = (one for one in predications(self.box) if one.tokens == (self.start + index,) and one.kind in PARTS)
        contents = {one.arguments[0] for one in _complex(self.box) if one.operator == "content"}
        return next((one for one in own if not one.degree and contents.isdisjoint(one.arguments)), None)


def shared_words(words: Sequence[str], others: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Where the words that two sentences each have once stand in them."""
    ones, twos = ([folded(word) for word in side] for side in (words, others))
    return ((index, twos.index(word)) for index, word in enumerate(ones) if ones.count(word) == twos.count(word) == 1)


class _UnalignedError(Exception):
    """The words that differ are no modifiers."""


def read_off(longer: Analysed, shorter: Analysed) -> Drs | None:
    """The shorter sentence's box as the longer one's analysis has it, with referents of its own."""
    dropped: set[int] = set()
    replaced: dict[tuple[int, ...], str] = {}
    for kind, start, end, first, last in SequenceMatcher(None, longer.words, shorter.words, False).get_opcodes():
        if kind == "insert" or last - first > end - start:
            return None
        kept = end - start if kind == "equal" else last - first
        dropped.update(range(longer.start + start, longer.start + end - kept))
        for index, other in zip(range(end - kept, end), range(first, last), strict=True) if kind != "equal" else ():
            old, new = longer.lexical(index), shorter.lexical(other)
            takes_clause = any(one.operator == "content" for one in (*_complex(longer.box), *_complex(shorter.box)))
            if not (old and new and PARTS[old.kind] == PARTS[new.kind]) or (old.kind == "verb" and takes_clause):
                return None
            replaced[old.tokens] = new.predicate
    try:
        box = _Pruning(longer.box, dropped, replaced).box(longer.box)
    except _UnalignedError:
        return None
    return box if box.conditions and islands(box) <= islands(longer.box) else None


def raised(box: Drs, model: Drs) -> Drs | None:
    """`a man in a hat sitting` with the man sitting and not the hat, if the model has such a man sit."""
    wanted = {words for words, _, _ in _chains(model, high=True)}
    moves = {(fact.arguments, host) for words, fact, host in _chains(box, high=False) if words in wanted}

    def moved(condition: Condition) -> Condition:
        if isinstance(condition, Complex):
            return replace(
                condition, boxes=tuple(Drs(one.referents, list(map(moved, one.conditions))) for one in condition.boxes)
            )
        hosts = [
            host for arguments, host in moves if (arguments, "Subject") == (condition.arguments, condition.predicate)
        ]
        return replace(condition, arguments=(condition.arguments[0], min(hosts))) if hosts else condition

    return Drs(box.referents, list(map(moved, box.conditions))) if moves else None


def _chains(box: Drs, high: bool) -> Iterator[tuple[tuple[str | None, ...], Predication, str]]:
    """A verb, and two nouns that a preposition links, of which the first or else the second is its subject."""
    facts = list(predications(box))
    words = {one.arguments[0]: one.predicate for one in facts if one.kind in ("noun", "verb")}
    links = [one.arguments for one in facts if one.kind == "preposition" and len(one.arguments) == 2]
    for fact in (one for one in facts if one.predicate == "Subject"):
        for link in (link for link in links if link[not high] == fact.arguments[1] and link[0] != fact.arguments[0]):
            yield tuple(map(words.get, (fact.arguments[0], *link))), fact, str(link[0])


def _complex(box: Drs) -> Iterator[Complex]:
    return (one for inner in boxes(box) for one in inner.conditions if isinstance(one, Complex))


class _Pruning:
    def __init__(self, whole: Drs, dropped: set[int], replaced: dict[tuple[int, ...], str]) -> None:
        self._dropped, self._replaced = dropped, replaced
        self._own = {one.name for box in boxes(whole) for one in box.referents}
        words = [one for one in predications(whole) if one.kind in ("noun", "verb", "name")]
        self._gone = {one.name for box in boxes(whole) for one in box.referents if self._is_dropped(one.tokens)}
        self._gone |= {str(one.arguments[0]) for one in words if self._is_dropped(one.tokens)}
        self._gone -= {one.arguments[0] for one in words if not self._is_dropped(one.tokens)}

    def _is_dropped(self, tokens: Sequence[int]) -> bool:
        return bool(tokens) and self._dropped.issuperset(tokens)

    def _name(self, argument: Argument) -> Argument:
        return f"{argument}0{len(self._own)}" if argument in self._own else argument

    def box(self, box: Drs) -> Drs:
        referents = [replace(one, name=self._name(one.name)) for one in box.referents if one.name not in self._gone]
        return Drs(referents, [kept for one in box.conditions if (kept := self._condition(one))])

    def _condition(self, condition: Condition) -> Condition | None:
        arguments = tuple(map(self._name, condition.arguments))
        if isinstance(condition, Complex):
            inner = tuple(map(self.box, condition.boxes))
            if not any(box.conditions for box in inner):
                return None
            is_changed = not self._dropped.isdisjoint(condition.tokens) and condition.operator != "content"
            if is_changed or not all(box.conditions for box in inner) or self._gone.intersection(condition.arguments):
                raise _UnalignedError
            return replace(condition, boxes=inner, arguments=arguments)
        is_orphan = not self._gone.isdisjoint(condition.arguments)
        if self._is_dropped(condition.tokens) or (is_orphan and condition.kind not in PARTS):
            return None
        if is_orphan or (condition.kind != "logic" and not self._dropped.isdisjoint(condition.tokens)):
            raise _UnalignedError
        word = self._replaced.get(condition.tokens) if condition.kind in PARTS else None
        return replace(
            condition, predicate=word or condition.predicate, arguments=arguments, state=self._name(condition.state)
        )


def islands(box: Drs) -> int:
    """Into how many parts a structure falls that share no referent."""
    own = {one.name for inner in boxes(box) for one in inner.referents}
    links = [{*one.arguments, one.state} & own for one in predications(box)]
    links += [{*mentioned(one) & own} for one in _complex(box) if one.operator == "content"]
    parts: list[set[Argument]] = []
    for link in filter(None, links):
        parts = [part for part in parts if not part & link] + [link.union(*(part for part in parts if part & link))]
    return len(parts)
