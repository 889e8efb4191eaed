"""The engine for models of the linear calculus."""

from collections.abc import Sequence

from lambent.logic.notation import Calculus
from lambent.network.scorer import Network
from lambent.parsing.engine import Options
from lambent.parsing.graphs import GraphParser
from lambent.record import Record


class LinearParser:
    """Parses by predicting graphs, and tags with the types that they give."""

    calculus: Calculus = "linear"

    def __init__(self, network: Network) -> None:
        self.graphs = GraphParser(network)

    def parse(self, records: Sequence[Record], options: Options) -> None:
        self.graphs.parse(records, options)

    def tag(self, records: Sequence[Record], options: Options) -> None:
        self.graphs.parse(records, Options())
        for record in records:
            for token, type_ in zip(record.tokens, record.readings.pop().types, strict=True):
                token.supertags = [(type_, 1.0)]
