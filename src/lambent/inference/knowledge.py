r"""Knowledge is a list of facts about words, such as `poodle -> dog`, `wet -> not dry` and `couch = sofa`.

>>> [str(fact) for fact in read_facts("couch = sofa  # by hand\nWet -> not dry", "mine.txt")]
['couch -> sofa', 'sofa -> couch', 'wet -> not dry']
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from lambent.logic.errors import LambentError
from lambent.text.words import folded

_WORDS = r"[^\s=>→](?:[^=>→]*?[^\s=>→])??"
_FACT = re.compile(rf"({_WORDS})\s*(->|→|=)\s*(not\s+)?({_WORDS})", re.IGNORECASE)
MAX_FACT_CHARACTERS = 200


class WordFact(NamedTuple):
    """Whatever `left` is true of, `right` is true of; or, if they are `opposed`, false of. A side has lemmas."""

    left: str
    right: str
    opposed: bool = False
    source: str = ""

    def __str__(self) -> str:
        return f"{self.left} -> {'not ' * self.opposed}{self.right}"

    def in_words(self, part: str) -> str:
        """The fact as a sentence, by the part of speech of its left side."""
        no = "not " * self.opposed
        if part == "n":
            left, right = (f"{'an' if word[0] in 'aeiou' else 'a'} {word}" for word in (self.left, self.right))
            return f"{left} is {no}{right}"
        return f"to {self.left} is {no}to {self.right}" if part == "v" else f"what is {self.left} is {no}{self.right}"


def read_facts(text: str, file: str, source: str | None = None) -> Iterator[WordFact]:
    """The facts of a file: one a line, with comments after `#`. Each says on which line it stands."""
    for number, line in enumerate(text.splitlines(), 1):
        if not (line := line.partition("#")[0].strip()):
            continue
        found = _FACT.fullmatch(line) if len(line) <= MAX_FACT_CHARACTERS else None
        if not found or (found[2] == "=" and found[3]):
            cause = "expected a fact such as `poodle -> dog`, `couch = sofa` or `wet -> not dry`"
            raise LambentError(cause, file, number, 1, line)
        left, right = (" ".join(map(folded, side.replace("_", " ").split())) for side in (found[1], found[4]))
        yield WordFact(left, right, bool(found[3]), source or f"{file}, line {number}")
        if found[2] == "=":
            yield WordFact(right, left, False, source or f"{file}, line {number}")


class Knowledge:
    """Facts by their left side."""

    def __init__(self, facts: Iterable[WordFact] = ()) -> None:
        self.facts = list(facts)
        self._by_left: dict[str, list[WordFact]] = defaultdict(list)
        for fact in self.facts:
            self._by_left[fact.left].append(fact)

    def following(self, words: Iterable[str], depth: int = 3) -> list[WordFact]:
        """The facts about these words, and about what those lead to within some steps."""
        seen, found = dict.fromkeys(words), []
        reached = list(seen)
        for _ in range(depth):
            facts = [fact for word in reached for fact in self._by_left.get(word, ())]
            reached = list(dict.fromkeys(fact.right for fact in facts if not fact.opposed and fact.right not in seen))
            seen |= dict.fromkeys(reached)
            found += facts
        return found
