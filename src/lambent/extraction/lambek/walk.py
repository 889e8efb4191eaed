r"""The walk that binarises an analysis from the top down, gives each word its formula, and builds the proof.

An analysis is a `Phrase` whose daughters stand in word order and have roles for relations:

| Role | Formula, in a phrase that is to be a `G` |
|---|---|
| `hd` | One in each phrase. It takes the arguments, nearest first and those on the right before those on the left |
| `arg` | Its category, which is a formula in TLGbank's spelling |
| `mod` | `G/G` or `G\G` |
| `adv` | After the head `s\1s`, or `G\1G` where `G` is no clause or verb phrase; before the head as `mod` |
| `conj` | The conjunct in a `mod` whose head is the coordinator: the formula of what that `mod` modifies |
| `fill` | A clitic `G/(G/<1>[1]A)`, where `A` is its category. The gap has its index |
| `rule` | An only daughter. It has its category if a rule of the logic leads from there to `G`, and else is a `G` |
| `punct` | None |

An `arg` with an index and a category `B/<1>[1]A` holds a gap with that index, which is an `arg` of category `A`.

>>> from lambent.corpora.graph import sketch
>>> from lambent.logic.postulates import find_logic
>>> derive(sketch("s(arg:Ada/np hd:lit adv:souvent arg:np(hd:des arg:livres/n))"), 5, find_logic("french"))[1]
[np, (np\s)/np, s\1s, np/n, n]
"""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from lambent.calculi import LAMBEK
from lambent.calculi.lambek.multimodal import EXTRACTION, WRAP, Gap, gap_of, modify, new_gap, withdraw
from lambent.calculi.lambek.supertags import SHORTHAND, as_modified, as_wanted, expand, formula, shape
from lambent.certify import Claim, certify
from lambent.corpora.conllu import Sentence
from lambent.corpora.graph import Phrase, Tree
from lambent.extraction.extractors import blank_record
from lambent.extraction.lambek.attachments import attachments
from lambent.logic.errors import LimitError, ProofError
from lambent.logic.proofs import Proof, eliminate, word
from lambent.logic.structures import Logic
from lambent.logic.types import Arrow, Atom, Direction, Type, over, under
from lambent.record import Arcs, Record

MAX_FORMULA = 10_000  # atoms and connectives; each modifier of a modifier doubles them
_CLAUSE, _PASSIVE, _PASSIVE_ADVERB = Atom("s"), Atom("s_pass"), Atom("passa")


class Goal(NamedTuple):
    """The type that a phrase must have, how a supertag spells it, and for a modifier the goal that it modifies."""

    type: Type
    tag: Type
    modified: "Goal | None" = None


def prove_analysis(tree: Tree | Sentence, analysis: Phrase, logic: Logic) -> Record:
    """The record of a tree, with its checked proof, each word's supertag, and the arcs that a chart would score."""
    proof, tags = derive(analysis, len(tree.tokens), logic)
    record = certify(blank_record(tree, LAMBEK), [Claim(proof)], LAMBEK.with_logic(logic))
    for reading in record.readings:
        record.graph = Arcs(attachments(reading.term, tags))
        for token, tag in zip(tree.tokens, tags, strict=True):
            token.supertags = [(tag, 1.0)]
    return record


def derive(analysis: Phrase, length: int, logic: Logic) -> tuple[Proof, list[Type | None]]:
    """The proof of an analysis, whose own category is the goal, and the supertags of its `length` tokens."""
    walk = _Walk(length, logic)
    return walk.prove(analysis, _goal_of(analysis)), walk.tags


def _goal_of(phrase: Phrase) -> Goal:
    tag = formula(phrase.category)
    return Goal(expand(tag), tag)


class _Walk:
    def __init__(self, length: int, logic: Logic) -> None:
        self.tags: list[Type | None] = [None] * length
        self._gaps: dict[int, Gap] = {}
        self._numbers = count(1)
        self._rules = {types: name for name, types in logic.rules.items()}

    def prove(self, phrase: Phrase, goal: Goal) -> Proof:
        if goal.type.size > MAX_FORMULA:
            raise LimitError(f"a formula would have more than the limit of {MAX_FORMULA:,} symbols")
        if phrase.is_gap:
            if phrase.index not in self._gaps:
                raise ProofError("a gap is outside the phrase that should lack it")
            return self._gaps[phrase.index].proof
        if phrase.daughters:
            return self._peel([daughter for daughter in phrase.daughters if daughter.relation != "punct"], goal)
        named = Atom(phrase.category)  # a word may name the shorthand for its type
        self.tags[phrase.position] = named if SHORTHAND.get(named) is goal.type else goal.tag
        return word(phrase.position, goal.type)

    def _peel(self, daughters: Sequence[Phrase], goal: Goal) -> Proof:
        """Split off the outermost daughter. An adverb goes before the arguments that follow it, and wraps."""
        if len(daughters) == 1:
            return self._head(daughters[0], goal)
        before = daughters[0].relation != "hd"
        place = 0 if before else len(daughters) - 1
        if not before and daughters[place].relation == "arg":
            place = max((i for i, daughter in enumerate(daughters) if daughter.relation == "adv"), default=place)
        daughter, rest = daughters[place], [*daughters[:place], *daughters[place + 1 :]]
        match daughter.relation:
            case "arg" | "conj":
                return self._argument(daughter, rest, goal, "\\" if before else "/")
            case "fill" if before:
                return self._clitic(daughter, rest, goal)
            case "adv" if not before:
                return modify(self.prove(daughter, _adverb(goal)), self._peel(rest, goal), self._numbers)
            case "mod" | "adv":
                modifier = self.prove(daughter, _modifier(goal, "/" if before else "\\"))
                return eliminate(modifier, self._peel(rest, goal))
        raise ProofError(f"a phrase needs one head, and cannot have a {daughter.relation or 'daughter'} here")

    def _head(self, head: Phrase, goal: Goal) -> Proof:
        if head.relation == "rule" and (name := self._rules.get(((given := _goal_of(head)).type, goal.type))):
            return Proof("rule", goal.type, (self.prove(head, given),), name=name)
        return self.prove(head, goal)

    def _argument(self, argument: Phrase, rest: Sequence[Phrase], goal: Goal, direction: Direction) -> Proof:
        if argument.relation == "conj":
            given = goal.modified or goal
            wanted = as_modified(given.tag)
        else:
            given = _goal_of(argument)
            wanted = as_wanted(given.tag)
        functor = Goal(Arrow(given.type, goal.type, "", direction), Arrow(wanted, goal.tag, "", direction))
        match given.type, given.tag:
            case Arrow(missing, result) as arrow, Arrow(_, tag) if argument.index and (lacks := gap_of(missing)):
                gap = self._gaps[argument.index] = new_gap(lacks[1], lacks[0], self._numbers)
                proof = withdraw(gap, self.prove(argument, Goal(result, tag)), arrow)
            case _:
                proof = self.prove(argument, given)
        return eliminate(self._peel(rest, functor), proof)

    def _clitic(self, clitic: Phrase, rest: Sequence[Phrase], goal: Goal) -> Proof:
        gap = self._gaps[clitic.index] = new_gap(_goal_of(clitic).type, EXTRACTION, self._numbers)
        lacking, tag = over(goal.type, gap.type), as_modified(goal.tag)
        functor = self.prove(clitic, Goal(over(goal.type, lacking), over(tag, over(tag, gap.type))))
        return eliminate(functor, withdraw(gap, self._peel(rest, goal), lacking))


def _modifier(goal: Goal, direction: Direction, mode: str = "") -> Goal:
    tag = as_modified(goal.tag)
    return Goal(Arrow(goal.type, goal.type, mode, direction), Arrow(tag, tag, mode, direction), goal)


def _adverb(goal: Goal) -> Goal:
    core = goal.type
    while isinstance(core, Arrow) and core.direction == "\\" and core.mode != WRAP and isinstance(core.argument, Atom):
        core = core.result
    if shape(core) is not _CLAUSE or (core is not goal.type and shape(goal.type) is under(_CLAUSE, _CLAUSE)):
        return _modifier(goal, "\\", WRAP)
    return Goal(under(core, core, WRAP), _PASSIVE_ADVERB if core is _PASSIVE else under(_CLAUSE, _CLAUSE, WRAP))
