"""What the chart's users need of a directional calculus: its rule set, and the way from a proof to a reading."""

from msgspec import UNSET

from lambent.calculi.ccg.derivations import punctuate
from lambent.certify import check_typed, derived_reading
from lambent.logic.errors import ProofError
from lambent.logic.notation import Calculus
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import Proof
from lambent.parsing.rules import Rules
from lambent.record import Reading, Record


class DirectionalGrammar:
    """CCG, or a Lambek calculus with the postulates of `logic`. `logic_source` is what a record says of them."""

    def __init__(self, calculus: Calculus, logic: str | None = None) -> None:
        self.calculus, self.logic = calculus, find_logic(logic or "french")
        self.logic_source = UNSET if calculus == "ccg" else self.logic.source
        self.rules = self._rules()

    def reading(self, proof: Proof, record: Record, score: float = 0.0) -> Reading | None:
        """The checked reading; None in the rare case that the rules' shortcuts allow more than the logic does."""
        try:
            derivation = punctuate(proof, record.words) if self.calculus == "ccg" else proof
            reading = derived_reading(derivation, len(record.tokens), self.calculus, self.logic, round(score, 4))
            check_typed(record.tokens, reading.types)
        except ProofError:
            return None
        return reading

    def _rules(self) -> Rules:
        """Only the rule set that is needed is imported, which keeps the start quick."""
        if self.calculus == "ccg":
            from lambent.parsing.combinatory import CombinatoryRules

            return CombinatoryRules()
        from lambent.parsing.lambek import LambekRules

        return LambekRules(self.logic)
