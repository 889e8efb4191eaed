"""The analysis: all that the LFG parser has to say about one sentence.

>>> Analysis("1", "", "empty").fstructure is None
True
"""

from dataclasses import dataclass, field
from importlib import import_module
from typing import Literal, cast

from lambent.lfg.fstructures import Constituent, FStructure
from lambent.record import Token

Status = Literal["parsed", "glued", "empty", "refused"]


@dataclass(eq=False)
class Structures:
    """A c-structure, its f-structure, and the optimality marks on them."""

    cstructure: Constituent
    fstructure: FStructure
    marks: tuple[str, ...] = ()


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


@dataclass(eq=False, repr=False)
class Analysis:
    """The `readings` come best first. A `glued` sentence has one, made of the `pieces` that `fragments` chains."""

    id: str
    text: str
    status: Status
    reason: str | None = None
    tokens: list[Token] = field(default_factory=list)
    readings: list[Structures] = field(default_factory=list)
    fragments: FStructure | None = None
    pieces: list[Fragment] = field(default_factory=list)
    out_of_steps: bool = False

    @property
    def fstructure(self) -> FStructure | None:
        return self.readings[0].fstructure if self.readings else None

    @property
    def cstructure(self) -> Constituent | None:
        return self.readings[0].cstructure if self.readings else None

    # Pictures are a layer above, so they are imported only when one is asked for.

    def __repr__(self) -> str:
        return cast(str, import_module("lambent.formats.lfg").draw(self).text())

    def _repr_svg_(self) -> str:
        return cast(str, import_module("lambent.formats.lfg").draw(self).svg())
