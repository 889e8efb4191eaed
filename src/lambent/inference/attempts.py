"""An attempt puts a theory to the prover: is the hypothesis ruled out, does it follow, or neither?"""

from collections.abc import Sequence
from typing import NamedTuple

from lambent.inference.assumptions import Assumptions
from lambent.inference.axioms import Axiom
from lambent.inference.relevance import is_affirmative, relevant
from lambent.inference.situations import outright, sensible, situation_of
from lambent.inference.smt import Finding, Oracle
from lambent.inference.statements import (
    TRUE,
    Statement,
    negated,
    relations,
    show_statement,
    word_of,
)
from lambent.inference.thesaurus import SOURCE
from lambent.inference.verdicts import Judgement, UsedFact, Verdict


class Answer(NamedTuple):
    """Whether the premises, one more statement and some axioms can all hold.

    `lacking` has the words that they deny and that nothing makes true, in the statement or else in the premises.
    """

    finding: Finding
    statements: list[Statement]
    axioms: Sequence[Axiom]
    lacking: list[str]
    is_evident: bool = False  # so that the prover was not asked


class Attempt:
    """Only a `thorough` attempt tells `neutral` from `undecided`."""

    def __init__(self, theory: Assumptions, oracle: Oracle, thorough: bool) -> None:
        self.theory, self._oracle, self._thorough = theory, oracle, thorough
        self.answers: list[Answer] = []
        self.inconsistent = False
        self.verdict = self._verdict()

    def _verdict(self) -> Verdict:
        """A hypothesis that WordNet alone makes true or false has had a word taken in a wrong sense."""
        theory, denial = self.theory, negated(self.theory.goal)
        questions: list[tuple[Verdict, Statement, list[Axiom]]] = [("entailment", denial, theory.axioms)]
        questions.append(("contradiction", theory.claim, theory.axioms))
        if theory.swaps:
            unopposed = [axiom for axiom in theory.axioms if not (axiom.fact and axiom.fact.opposed)]
            questions.append(("contradiction", denial, unopposed + theory.swaps))
        for verdict, statement, axioms in questions:
            self.answers.append(answer := self._ask(statement, axioms, self._thorough))
            core, count = answer.finding.core, len(theory.premises)
            is_misread = len(core) > 1 and core[0] == count and any(axiom.source == SOURCE for axiom in self.used())
            if answer.finding.outcome == "unsat" and not is_misread:
                if (alone := self._ask(TRUE, theory.axioms, self._thorough)).finding.outcome == "unsat":
                    self.answers.append(alone)
                    self.inconsistent = True
                return "neutral" if self.inconsistent else verdict
        is_open = any(answer.finding.outcome == "unknown" for answer in self.answers)
        return "undecided" if is_open and self._thorough else "neutral"

    def _ask(self, statement: Statement, axioms: Sequence[Axiom], thorough: bool) -> Answer:
        texts = [*self.theory.premises, statement]
        if all(map(is_affirmative, [*texts, *(axiom.statement for axiom in axioms)])):
            return Answer(Finding("sat"), texts, axioms, [], is_evident=True)
        kept, possible = relevant([*texts, *(axiom.statement for axiom in axioms)])
        denied = (one.name for text in texts for one in relations(text) if not one.positive and "/" in one.name)
        lacking = list(dict.fromkeys(name for name in denied if name not in possible))
        if all(map(is_affirmative, kept)):
            return Answer(Finding("sat"), kept, axioms, lacking, is_evident=True)
        finding = self._oracle.ask(kept, thorough=False)
        if thorough and finding.outcome == "unknown":
            finding = self._model(kept)
        return Answer(finding, kept, axioms, lacking)

    def _model(self, statements: list[Statement]) -> Finding:
        """A sensible model if there is one, since Z3 would as soon have a dog be its own barking."""
        finding = self._oracle.ask([*statements, sensible(statements, len(self.theory.premises) + 1)])
        is_forced = finding.outcome == "unknown" or len(statements) in finding.core
        return self._oracle.ask(statements) if is_forced else finding

    @property
    def is_proof(self) -> bool:
        return self.verdict in ("entailment", "contradiction")

    def used(self) -> list[Axiom]:
        """The axioms of the proof."""
        answer, first = self.answers[-1], len(self.theory.premises) + 1
        return [answer.axioms[index - first] for index in answer.finding.core if index >= first]

    def report(self, judgement: Judgement) -> Judgement:
        """Fill in the verdict and its evidence."""
        theory, core = self.theory, self.answers[-1].finding.core
        judgement.verdict, judgement.inconsistent = self.verdict, self.inconsistent
        premises = [one for index, one in enumerate(theory.premises) if index in core or not core]
        hypothesis = [] if self.inconsistent else [theory.claim if self.verdict == "contradiction" else theory.goal]
        judgement.formulas = [show_statement(statement) for statement in (*premises, *hypothesis)]
        if self.is_proof or self.inconsistent:
            judgement.facts = list(dict.fromkeys(UsedFact(axiom.text, axiom.source) for axiom in self.used()))
        elif self.verdict == "neutral":
            self._explain_failure(judgement)
        return judgement

    def _explain_failure(self, judgement: Judgement) -> None:
        answer, count = self.answers[0], len(self.theory.premises) + 1
        if answer.statements[count - 1] == TRUE:
            needed = {one.name for one in relations(self.theory.goal) if one.positive}
            judgement.unsupported = list(dict.fromkeys(word_of(name) for name in answer.lacking if name in needed))
        if not judgement.unsupported:
            judgement.situation = outright(answer.statements[:count])
        if not judgement.unsupported and judgement.situation is None:
            model = answer.finding.model or self._model(answer.statements).model
            judgement.situation = situation_of(answer.statements[:count], model) if model else None
