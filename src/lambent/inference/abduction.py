"""Abduction finds facts that would give labelled problems their proofs, and keeps those that do more good than harm."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, product
from typing import NamedTuple

from lambent.inference.attempts import Attempt
from lambent.inference.judging import Judge, ParsedPair
from lambent.inference.knowledge import Knowledge, WordFact
from lambent.inference.smt import Oracle
from lambent.semantics.drs import Drs
from lambent.semantics.sentences import structures_of

GUESS = "guess"
MAX_GUESSES = 2  # that one proof may rest on
MAX_CANDIDATES = 200  # for one problem; texts that differ more say little about any one word
MAX_WORDS = 4  # in a fact
SUPPORT = 2  # problems that an implausible fact must put right
HARM = 3  # a wrong proof weighs as much as so many right ones


class Lesson(NamedTuple):
    """A labelled problem: its boxes, of which the first few are premises, and the wordings in them."""

    id: str
    label: str
    boxes: list[Drs]
    premises: int
    texts: frozenset[str]
    verdict: str
    guesses: list[tuple[WordFact, ...]]


def _informed(judge: Judge, facts: Sequence[WordFact]) -> Judge:
    knowledge = Knowledge([*judge.background.knowledge.facts, *facts])
    return judge._replace(background=judge.background._replace(knowledge=knowledge))


def _attempt(judge: Judge, lesson: Lesson, oracle: Oracle) -> Attempt:
    return Attempt(judge.theory(lesson.boxes, lesson.premises), oracle, thorough=False)


def lesson_of(judge: Judge, id_: str, label: str, parsed: ParsedPair) -> Lesson | None:
    """A problem with the sets of facts that would prove its label, the simplest first."""
    boxes, count = structures_of([*parsed.premises, *parsed.hypothesis], judge.lexicon), len(parsed.premises)
    if not (parsed.hypothesis and all(box.conditions for box in boxes)):
        return None
    oracle = Oracle(judge.budget)
    first = Attempt(judge.theory(boxes, count), oracle, thorough=False)
    texts = frozenset(wording.text for wording in first.theory.given | first.theory.asked)
    lesson = Lesson(id_, label, boxes, count, texts, first.verdict, [])
    if (
        first.is_proof
        or first.inconsistent
        or label == "neutral"
        or len(candidates := _candidates(first, label)) > MAX_CANDIDATES
    ):
        return lesson
    trusted = [fact for fact, _ in candidates if not fact.opposed and _is_plausible(judge, fact)]
    for pool in [*([fact] for fact, is_enough in candidates if is_enough), *[trusted] * (len(trusted) > 1)]:
        if (guess := _needed(judge, lesson, pool, oracle)) and guess not in lesson.guesses:
            lesson.guesses.append(guess)
    return lesson


def _is_plausible(judge: Judge, fact: WordFact) -> bool:
    """Whether one problem is enough to go by: unless a wordnet has both sides and finds them far apart."""
    thesaurus = judge.background.thesaurus
    near = thesaurus.are_near(fact.left, fact.right) if thesaurus else None
    return _size(fact) == 2 if near is None else near


def _size(fact: WordFact) -> int:
    return len(f"{fact.left} {fact.right}".split())


def _candidates(attempt: Attempt, label: str) -> list[tuple[WordFact, bool]]:
    """Facts between the wordings in which the texts differ, and whether each supplies all the words that lack."""
    theory, found = attempt.theory, dict[WordFact, bool]()
    lacking = set(attempt.answers[label == "contradiction"].lacking)
    for left, right in chain(product(theory.given, theory.asked), product(theory.asked, theory.given)):
        fact, supplied = WordFact(left.text, right.text, False, GUESS), {one.name for one in right.relations}
        is_changed = [one not in theory.given or one not in theory.asked or one.part == "p" for one in (left, right)]
        if left.part != right.part or left.text == right.text or not all(is_changed) or _size(fact) > MAX_WORDS:
            continue
        if not lacking.isdisjoint(supplied) or (
            not lacking and not attempt.answers[label == "contradiction"].is_evident
        ):
            found[fact] = found.get(fact, False) or lacking <= supplied
        if label == "contradiction" and left.text < right.text and _size(fact) == 2:
            found[fact._replace(opposed=True)] = len(attempt.answers[0].lacking) == 1
    return list(found.items())


def _needed(judge: Judge, lesson: Lesson, facts: Sequence[WordFact], oracle: Oracle) -> tuple[WordFact, ...]:
    """The few of these facts that a proof of the label rests on."""
    attempt = _attempt(_informed(judge, facts), lesson, oracle)
    used = dict.fromkeys(axiom.fact for axiom in attempt.used() if axiom.fact and axiom.source == GUESS)
    return tuple(used) if attempt.verdict == lesson.label and len(used) <= MAX_GUESSES else ()


def learnt_facts(judge: Judge, lessons: Sequence[Lesson]) -> list[tuple[WordFact, list[str], list[str]]]:
    """Each fact, with the ids of the problems that it puts right and of those that it puts wrong."""
    facts = list(_singly_useful(judge, lessons))
    # Together, and with WordNet, facts reach problems that have neither of their words.
    right: dict[WordFact | None, list[str]] = defaultdict(list)
    wrong: dict[WordFact | None, list[str]] = defaultdict(list)
    informed = _informed(judge, facts)
    for lesson in (lesson for lesson in lessons if lesson.verdict == "neutral"):
        if (attempt := _attempt(informed, lesson, Oracle(judge.budget))).is_proof:
            for fact in dict.fromkeys(axiom.fact for axiom in attempt.used()):
                (right if attempt.verdict == lesson.label else wrong)[fact].append(lesson.id)
    return [(fact, right[fact], wrong[fact]) for fact in facts if len(right[fact]) > HARM * len(wrong[fact])]


def _singly_useful(judge: Judge, lessons: Sequence[Lesson]) -> Iterator[WordFact]:
    """The guesses that do more good than harm among the problems that have their words, the simplest first."""
    having: dict[str, set[int]] = defaultdict(set)
    for number, lesson in enumerate(lessons):
        for text in lesson.texts if lesson.verdict == "neutral" else ():
            having[text].add(number)
    solved: set[int] = set()
    tried, learnt = set(), list[WordFact]()
    guesses = [(guess, number) for number, lesson in enumerate(lessons) for guess in lesson.guesses]
    support = Counter(guess for guess, _ in guesses)
    for guess, origin in sorted(guesses, key=lambda item: (len(item[0]), -support[item[0]], sum(map(_size, item[0])))):
        new = tuple(fact for fact in guess if fact not in learnt)
        if not new or new in tried or origin in solved:
            continue
        tried.add(new)
        is_plausible = all(not fact.opposed and _is_plausible(judge, fact) for fact in new)
        if support[guess] < (needed := 1 if is_plausible else SUPPORT):
            continue
        informed, oracle = _informed(judge, guess), Oracle(judge.budget)
        numbers = sorted(set().union(*(having[fact.left] & having[fact.right] for fact in new)) - solved)
        verdicts = {number: _attempt(informed, lessons[number], oracle).verdict for number in numbers}
        right = [number for number, verdict in verdicts.items() if "neutral" != verdict == lessons[number].label]
        wrong = sum(verdict != "neutral" for verdict in verdicts.values()) - len(right)
        if len(right) > HARM * wrong and len(right) >= needed:
            learnt += new
            solved.update(right)
            yield from new
