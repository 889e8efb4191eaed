"""What every parser is to the rest of lambent: tokenised sentences in, the same records with readings out."""

from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING, Literal, Protocol, get_args, runtime_checkable

from msgspec import Struct

from lambent.calculi import Calculus
from lambent.files import FilePath
from lambent.limits import MAX_READINGS
from lambent.logic.categories import featureless
from lambent.logic.errors import LambentError
from lambent.logic.types import Atom, Type, subformulas
from lambent.logic.unification import unify
from lambent.record import Record

if TYPE_CHECKING:
    from lambent.network.scorer import Batch, Network


Task = Literal["parse", "tag"]
Method = Literal["default", "backward"]


class Options(Struct, frozen=True):
    """All that a caller may ask of a parser.

    `pins` fix the types of tokens, by number. `beta` keeps the supertags whose probability is at least that share
    of the best one's. `budget` counts the steps of a search. None leaves either to the engine.

    `meanings` is a lexicon's file or a bundled one's name. `scopes` is the number of other scopes to list, and with
    `discourse` an input is a paragraph, which gets one meaning across its sentences.

    The rest is for LFG: whether a dependency tree may `prune` the search, whether optimality `marks` count, whether a
    sentence without a whole parse gets `fragments`, and whether to `glue` those. None leaves it to the grammar.
    """

    nbest: int = 1
    goal: Type | None = None
    pins: tuple[tuple[int, Type], ...] = ()
    beta: float | None = None
    method: Method = "default"
    task: Task = "parse"
    tokenized: bool = False
    budget: int | None = None
    meanings: FilePath | None = None
    scopes: int = 0
    discourse: bool = False
    prune: bool | None = None
    marks: bool = True
    fragments: bool | None = None
    glue: bool = True

    def __post_init__(self) -> None:
        for name, least in (("nbest", 1), ("scopes", 0)):
            if not least <= getattr(self, name) <= MAX_READINGS:
                raise LambentError(f"{name} must be from {least} to {MAX_READINGS}, not {getattr(self, name)}")
        if self.beta is not None and not 0 < self.beta <= 1:
            raise LambentError(f"beta must be above 0 and at most 1, not {self.beta}")
        if self.budget is not None and self.budget < 1:
            raise LambentError(f"budget must be at least 1, not {self.budget}")
        for name, values in (("method", get_args(Method)), ("task", get_args(Task))):
            if getattr(self, name) not in values:
                raise LambentError(f"{name} must be {' or '.join(map(repr, values))}, not {getattr(self, name)!r}")

    def check_types(self, calculus: Calculus, atoms: Collection[Type]) -> None:
        """Refuse a goal or a pin that no word of the model could meet. An atom may leave its features open."""
        given = [(f"the pin on token {index}", type_) for index, type_ in self.pins]
        for what, type_ in [("the goal", self.goal), *given] if self.goal else given:
            if not calculus.has_type(type_):
                raise LambentError(f"{what} is not a type of the {calculus.name} calculus")
            for atom in (part for part in subformulas(type_) if isinstance(part, Atom)):
                if not any(featureless(known) is atom or unify(atom, known) is not None for known in atoms):
                    listed = ", ".join(sorted(name for name in map(calculus.show_type, atoms) if name[0].isalpha()))
                    cause = f"{what} has the atom {calculus.show_type(atom)}, and this model knows only {listed}"
                    raise LambentError(cause)


class Engine(Protocol):
    """A parser for one grammar. It gets only sentences that have tokens and are within the limits."""

    @property
    def calculus(self) -> Calculus: ...

    def parse(self, records: Sequence[Record], options: Options) -> None:
        """Fill in each record's status, reason and readings, and its tokens' lemmas and parts of speech."""

    def tag(self, records: Sequence[Record], options: Options) -> None:
        """Fill in each token's supertags, lemma and part of speech."""


@runtime_checkable
class CategoryParser(Protocol):
    """An engine whose grammar has categories in place of types, and whose records are of a subclass: LFG's."""

    def blank(self, id_: str, text: str) -> Record: ...
    def category(self, name: str) -> Type: ...
    def nbest(self, prune: bool | None) -> int: ...


class NetworkParser(Engine, Protocol):
    """An engine that works from a network's scores."""

    network: "Network"

    def tag_batch(self, records: Sequence[Record], batch: "Batch", beta: float) -> None:
        """Fill in the supertags of the records that are the batch's `rows`."""
