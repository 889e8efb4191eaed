"""Abduction finds facts that would give labelled problems their proofs, and keeps those that do more good than harm."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from lambent.inference.judging import Judge, Parsed
from lambent.inference.knowledge import Knowledge, WordFact
from lambent.inference.smt import Oracle
from lambent.inference.theory import Theory
from lambent.inference.trial import Trial
from lambent.semantics.drs import Drs
from lambent.semantics.sentences import structures_of

GUESS = "guess"
MAX_GUESSES = 2  # that one proof may rest on
MAX_CANDIDATES = 200  # for one problem; texts that differ more say little about any one word
HARM = 3  # a wrong proof weighs as much as so many right ones


class Example(NamedTuple):
    """A labelled problem: its boxes, of which the first `count` are premises, and the wordings in them."""

    id: str
    label: str
    boxes: list[Drs]
    count_: int
    texts: frozenset[str]
    verdict: str
    guesses: list[tuple[WordFact, ...]]


def _trial(judge: Judge, boxes: Sequence[Drs], count: int, facts: Sequence[WordFact], oracle: Oracle) -> Trial:
    knowledge = Knowledge([*judge.background.knowledge.facts, *facts]) if facts else judge.background.knowledge
    judge = judge._replace(background=judge.background._replace(knowledge=knowledge))
    return Trial(judge.theory(boxes, count), oracle, thorough=False)


def example_of(judge: Judge, id_: str, label: str, parsed: Parsed) -> Example | None:
    """A problem with the sets of facts that would prove its label, the simplest first."""
    boxes, count = structures_of([*parsed.premises, *parsed.hypothesis], judge.lexicon), len(parsed.premises)
    if not (parsed.hypothesis and all(box.conditions for box in boxes)):
        return None
    first = _trial(judge, boxes, count, (), oracle := Oracle(judge.budget))
    texts = frozenset(wording.text for wording in first.theory.given | first.theory.asked)
    example = Example(id_, label, boxes, count, texts, first.verdict, [])
    candidates = [] if first.is_proof or label == "neutral" else _candidates(first.theory, label)
    for size in sorted({_size(fact) for fact in candidates}) if len(candidates) <= MAX_CANDIDATES else ():
        for opposed in (False, True):
            simple = [fact for fact in candidates if _size(fact) <= size and fact.opposed <= opposed]
            if opposed and not any(fact.opposed for fact in simple):
                continue
            if (guess := _needed(judge, example, simple, oracle)) and guess not in example.guesses:
                example.guesses.append(guess)
    return example


def _size(fact: WordFact) -> int:
    return len(f"{fact.left} {fact.right}".split())


def _candidates(theory: Theory, label: str) -> list[WordFact]:
    """Facts between a wording that only the premises have and one that only the hypothesis has."""
    given, asked = ({one.text for one in side} for side in (theory.given, theory.asked))
    found: dict[WordFact, None] = {}
    for one, other in product(theory.given, theory.asked):
        if one.part == other.part and one.text not in asked and other.text not in given:
            sides = [(one.text, other.text), (other.text, one.text)]
            found |= dict.fromkeys(WordFact(left, right, False, GUESS) for left, right in sides)
            found |= dict.fromkeys([WordFact(*min(sides), True, GUESS)] if label == "contradiction" else ())
    return [fact for fact in found if _size(fact) <= 4]


def _needed(judge: Judge, example: Example, facts: Sequence[WordFact], oracle: Oracle) -> tuple[WordFact, ...]:
    """The few of these facts that a proof of the label rests on."""
    trial = _trial(judge, example.boxes, example.count_, facts, oracle)
    used = dict.fromkeys(axiom.fact for axiom in trial.used() if axiom.fact and axiom.source == GUESS)
    return tuple(used) if trial.verdict == example.label and len(used) <= MAX_GUESSES else ()


def learnt_facts(judge: Judge, examples: Sequence[Example]) -> Iterator[tuple[WordFact, list[str], list[str]]]:
    """Each fact, with the ids of the problems that it puts right and of those that it puts wrong."""
    having: dict[str, set[int]] = defaultdict(set)
    for number, example in enumerate(examples):
        for text in example.texts:
            having[text].add(number)
    verdicts, tried = [example.verdict for example in examples], set()
    learnt: list[WordFact] = []
    guesses = [(guess, number) for number, example in enumerate(examples) for guess in example.guesses]
    for guess, origin in sorted(guesses, key=lambda item: (len(item[0]), sum(map(_size, item[0])))):
        new = tuple(fact for fact in guess if fact not in learnt)
        if not new or new in tried or verdicts[origin] == examples[origin].label:
            continue
        tried.add(new)
        changed, oracle = {}, Oracle(judge.budget)
        for number in sorted(set().union(*(having[fact.left] & having[fact.right] for fact in new))):
            example = examples[number]
            facts = [fact for fact in (*learnt, *new) if fact.left in example.texts]
            if verdicts[number] == "neutral":
                changed[number] = _trial(judge, example.boxes, example.count_, facts, oracle).verdict
        right = [examples[at].id for at, verdict in changed.items() if "neutral" != verdict == examples[at].label]
        wrong = [examples[at].id for at, verdict in changed.items() if "neutral" != verdict != examples[at].label]
        if len(right) > HARM * len(wrong):
            learnt += new
            verdicts = [changed.get(number, verdict) for number, verdict in enumerate(verdicts)]
            yield from ((fact, right, wrong) for fact in new)
