"""What every parser is to the rest of lambent: tokenised sentences in, the same records with readings out."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, Protocol

from msgspec import Struct

from lambent.logic.notation import Calculus
from lambent.logic.types import Type
from lambent.record import Record

if TYPE_CHECKING:
    from lambent.network.scorer import Batch, Network


class Options(Struct, frozen=True):
    """What a caller may ask of a parse.

    `pins` fix the types of tokens, by number. `beta` keeps the supertags whose probability is at least that share
    of the best one's; None leaves it to the engine.
    """

    nbest: int = 1
    goal: Type | None = None
    pins: tuple[tuple[int, Type], ...] = ()
    beta: float | None = None
    method: Literal["default", "backward"] = "default"


class Engine(Protocol):
    """A parser for one grammar. It gets only sentences that have tokens and are within the limits."""

    calculus: Calculus

    def parse(self, records: Sequence[Record], options: Options) -> None:
        """Fill in each record's status, reason and readings, and its tokens' lemmas and parts of speech."""

    def tag(self, records: Sequence[Record], options: Options) -> None:
        """Fill in each token's supertags, lemma and part of speech."""


class NetworkParser(Engine, Protocol):
    """An engine that works from a network's scores."""

    network: "Network"

    def tag_batch(self, records: Sequence[Record], batch: "Batch", beta: float) -> None:
        """Fill in the supertags of the records that are the batch's `rows`."""
