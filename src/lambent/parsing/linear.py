"""The engine for models of the linear calculus."""

from collections.abc import Sequence

from msgspec import UNSET

from lambent.logic.notation import Calculus
from lambent.parsing.engine import Options
from lambent.parsing.graphs import GraphParser
from lambent.record import Record
from lambent.tagging.ensemble import derived_supertags
from lambent.tagging.tagger import DEFAULT_BETA

_READINGS = 8


class LinearParser(GraphParser):
    """Parses by predicting graphs, and tags with the types that the best of them give."""

    calculus: Calculus = "linear"

    def tag(self, records: Sequence[Record], options: Options) -> None:
        self.parse(records, Options(nbest=_READINGS))
        for record in records:
            derived = derived_supertags(record.readings, DEFAULT_BETA if options.beta is None else options.beta)
            for token, supertags in zip(record.tokens, derived, strict=True):
                token.supertags = supertags
            record.status, record.readings, record.graph = "tagged", [], UNSET
