"""Finished structures: f-structures, which are graphs of attributes and values, and c-structures, which are trees.

>>> ada = FStructure({"PRED": SemanticForm("Ada")})
>>> print(FStructure({"PRED": SemanticForm("sing", ("SUBJ",)), "SUBJ": ada, "TOPIC": ada}))
[PRED 'sing<SUBJ>' SUBJ #1[PRED 'Ada'] TOPIC #1]
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from importlib import import_module
from typing import Any, TypeAlias

from lambent.lfg.solving.feature_graphs import PRED

NEW = "*"  # before an attribute that gluing added
GOVERNABLE = ("SUBJ", "OBJ", "OBL", "COMP", "XCOMP")  # how such functions begin, where no grammar declares them
FIRST, REST, TOKEN, FRAGMENTS = "FIRST", "REST", "TOKEN", "FRAGMENTS"


@dataclass(eq=False, slots=True)
class SemanticForm:
    """The value of PRED. Arguments are attribute names, or paths with spaces; `word` is the word that brought it.

    The `absent` arguments are optional ones that are not there.
    """

    lemma: str
    arguments: tuple[str, ...] = ()
    nonthematic: tuple[str, ...] = ()
    word: int = -1
    absent: tuple[str, ...] = ()

    def __str__(self) -> str:
        thematic = f"<{','.join(self.arguments)}>" if self.arguments or self.nonthematic else ""
        return f"'{self.lemma}{thematic}{','.join(self.nonthematic)}'"


@dataclass(eq=False, slots=True, repr=False)
class FStructure:
    """An attribute-value matrix, a set of `members`, or both, as a coordination is. `words` are those that head it."""

    attributes: dict[str, "FValue"] = field(default_factory=dict)
    members: list["FValue"] = field(default_factory=list)
    words: list[int] = field(default_factory=list)

    def get(self, attribute: str) -> "FValue | None":
        """The value of an attribute, whether the grammar gave it or gluing did."""
        return self.attributes.get(attribute) or self.attributes.get(NEW + attribute)

    def __getitem__(self, attribute: str) -> "FValue":
        if (value := self.get(attribute)) is None:
            raise KeyError(attribute)
        return value

    @property
    def predicate(self) -> SemanticForm | None:
        return value if isinstance(value := self.get(PRED), SemanticForm) else None

    @property
    def is_dropped(self) -> bool:
        """Whether this is a pronoun that no word stands for."""
        return not self.words and (predicate := self.predicate) is not None and predicate.lemma.lower() == "pro"

    @property
    def is_coordination(self) -> bool:
        """Whether this is a set that is more than a list of its members, as that of adjuncts is."""
        return bool(self.members and (self.attributes or self.words))

    def parts(self) -> list["FStructure"]:
        return [value for value in (*self.attributes.values(), *self.members) if isinstance(value, FStructure)]

    def walk(self) -> list["FStructure"]:
        """This f-structure and all in it, each once, outer ones first."""
        found, seen = [self], {self}
        for structure in found:
            for part in structure.parts():
                if part not in seen:
                    seen.add(part)
                    found.append(part)
        return found

    def shared(self) -> dict["FStructure", int]:
        """A number for each f-structure that stands in more than one place."""
        places = Counter([self, *(part for structure in self.walk() for part in structure.parts())])
        return {part: number for number, part in enumerate((part for part in places if places[part] > 1), 1)}

    def copy(self) -> "FStructure":
        """A copy of this f-structure and of all in it, which share what the originals share."""
        copies = {part: FStructure(words=part.words.copy()) for part in self.walk()}

        def copied(value: FValue) -> FValue:
            if isinstance(value, SemanticForm):
                return forms.setdefault(value, replace(value))
            return copies[value] if isinstance(value, FStructure) else value

        forms: dict[SemanticForm, SemanticForm] = {}
        for part, copy in copies.items():
            copy.attributes = {name: copied(value) for name, value in part.attributes.items()}
            copy.members = list(map(copied, part.members))
        return copies[self]

    def __repr__(self) -> str:
        numbers, shown = self.shared(), set()

        def show(value: FValue) -> str:
            if not isinstance(value, FStructure):
                return str(value)
            tag = f"#{numbers[value]}" if value in numbers else ""
            if value in shown:
                return tag
            shown.add(value)
            inside = [f"{attribute} {show(inner)}" for attribute, inner in value.attributes.items()]
            members = [f"{{{' '.join(map(show, value.members))}}}"] if value.members else []
            return tag + (f"[{' '.join(inside + members)}]" if inside or not members else members[0])

        return show(self)

    def _repr_svg_(self) -> Any:
        return picture_of(self).svg()


FValue: TypeAlias = str | SemanticForm | FStructure


@dataclass(eq=False, slots=True, repr=False)
class Constituent:
    """A node of a c-structure over the words from `start` up to `end`. A leaf has their `form`, and no daughters."""

    category: str
    start: int
    end: int
    daughters: tuple["Constituent", ...] = ()
    form: str = ""
    fstructure: FStructure | None = None

    def walk(self) -> Iterator["Constituent"]:
        pending = [self]
        while pending:
            yield (constituent := pending.pop())
            pending += constituent.daughters[::-1]

    def __str__(self) -> str:
        return f"({self.category} {' '.join(map(str, self.daughters)) or self.form})"

    __repr__ = __str__

    def _repr_svg_(self) -> Any:
        return picture_of(self).svg()


def picture_of(thing: object) -> Any:
    """Pictures are a layer above this one, so they are imported only when a terminal or Jupyter asks for one."""
    return import_module("lambent.formats.lfg.pictures").figure_of(thing)
