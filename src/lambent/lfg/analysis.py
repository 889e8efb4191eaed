"""The analysis: the record of a sentence in LFG, whose readings are c-structures with their f-structures.

>>> Analysis(id="1", text="", status="empty").fstructure is None
True
"""

from dataclasses import dataclass
from typing import Any, Literal

from msgspec import field

from lambent.corpora.conllu import Sentence
from lambent.lfg.fstructures import Constituent, FStructure, picture_of
from lambent.record import Record


@dataclass(eq=False)
class Structures:
    """A c-structure, its f-structure, and the optimality marks on them. In each of the `scopes`, the first outscopes.

    `glue` is the record of a linear sequent, that of the meaning constructors: each of its readings is a meaning.
    """

    cstructure: Constituent
    fstructure: FStructure
    marks: tuple[str, ...] = ()
    scopes: tuple[tuple[FStructure, FStructure], ...] = ()
    glue: Record | None = None

    @property
    def meanings(self) -> list[str]:
        return [reading.meaning for reading in self.glue.readings if reading.meaning] if self.glue else []

    def _repr_svg_(self) -> Any:
        return picture_of(self).svg()


@dataclass
class Fragment:
    """A fragment over the words from `start` up to `end`, or a TOKEN.

    Gluing put its top `word` under the word `head` (-1 for none), as its `function`, after an arc with this `label`.
    """

    start: int
    end: int
    category: str
    word: int | None = None
    head: int | None = None
    label: str | None = None
    function: str | None = None


class Analysis(Record, kw_only=True, eq=False):
    """The `readings` come best first, out of a `count` of optimal ones; `suboptimal` counts those that lose by marks.

    A `glued` sentence has one reading, made of the `pieces` that `fragments` chains. A `failed` one may have a
    `nearest` tree, about which the reason speaks. `tree` is a dependency tree that came with the sentence.
    """

    calculus: Literal["lfg"] = "lfg"  # type: ignore[assignment]
    readings: list[Structures] = field(default_factory=list)  # type: ignore[assignment]
    count: int = 0
    suboptimal: int = 0
    fragments: FStructure | None = None
    pieces: list[Fragment] = field(default_factory=list)
    nearest: Constituent | None = None
    tree: Sentence | None = None
    out_of_steps: bool = False

    @property
    def fstructure(self) -> FStructure | None:
        return self.readings[0].fstructure if self.readings else None

    @property
    def cstructure(self) -> Constituent | None:
        return self.readings[0].cstructure if self.readings else None

    def __repr__(self) -> str:
        return str(picture_of(self).text())

    def _repr_svg_(self) -> str:
        return str(picture_of(self).svg())
