"""Entailment between texts: a premise and a hypothesis in, a verdict with its evidence out.

>>> entail("No dog barks. Fido is a dog.", "Fido does not bark.").verdict
'entailment'
"""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from pathlib import Path

import msgspec
from msgspec import Struct

from lambent.api.parser import Parser
from lambent.api.source import Source
from lambent.bundle import language_file, language_table
from lambent.extras import require
from lambent.files import FilePath, name_of, read_text
from lambent.logic.errors import LambentError, LimitError
from lambent.logic.types import Type
from lambent.record import Record
from lambent.run import Plan, Result, map_batches
from lambent.semantics.lexicon import bundled_lexicons, load_lexicon
from lambent.wordnet import find_wordnet

require("entail", "z3")

from lambent.inference.abduction import Lesson, learnt_facts, lesson_of  # noqa: E402
from lambent.inference.assumptions import Background  # noqa: E402
from lambent.inference.judging import Judge, ParsedPair  # noqa: E402
from lambent.inference.knowledge import Knowledge, read_facts  # noqa: E402
from lambent.inference.pairs import TextPair  # noqa: E402
from lambent.inference.thesaurus import Thesaurus  # noqa: E402
from lambent.inference.verdicts import Judgement  # noqa: E402

BUDGET = 300_000  # Z3's steps, for one question
MAX_BUDGET = (1 << 32) - 1
MAX_SENTENCES = 100  # in a problem
BATCH_SIZE = 64  # problems
NO_WORDNET = "there is no wordnet, so this is by logic alone; `lambent fetch wordnet` gets it"
_SHOWN_IDS = 5


class Inquiry(Struct, frozen=True):
    """What is asked of every problem of a run."""

    source: Source
    same_scene: bool = False
    knowledge: tuple[Path, ...] = ()
    budget: int = BUDGET


class Reasoner:
    """Judges problems in one language. A judgement never depends on the problems around it."""

    def __init__(self, inquiry: Inquiry) -> None:
        language = (inquiry.source.lang or "").lower()
        if language not in bundled_lexicons() or not language_file(language, "facts.txt"):
            known = [code for code in bundled_lexicons() if language_file(code, "facts.txt")]
            raise LambentError(f"entailment needs one of the languages {', '.join(known)}")
        if not 1 <= inquiry.budget <= MAX_BUDGET:
            raise LambentError(f"budget must be from 1 to {MAX_BUDGET:,}, not {inquiry.budget}")
        facts = list(read_facts(read_text(str(language_file(language, "facts.txt"))), "facts.txt", "grammar"))
        facts += [fact for path in inquiry.knowledge for fact in read_facts(read_text(path), Path(name_of(path)).name)]
        table, wordnet = language_table(language, "knowledge.toml"), find_wordnet(language)
        background = Background(
            table, Thesaurus(wordnet, table) if wordnet else None, Knowledge(facts), inquiry.same_scene
        )
        self._parser, self._notes = Parser(inquiry.source), [NO_WORDNET] * (wordnet is None)
        self.judge = Judge(background, load_lexicon(language), self._reparse, inquiry.budget)

    def _reparse(self, record: Record, nbest: int, pins: Mapping[int, Type]) -> Record:
        return self._parser(record.text, nbest=nbest, pins=pins)

    def _parsed(self, pairs: Sequence[TextPair]) -> Iterator[ParsedPair | None]:
        """None for a problem that is too long. A sentence that several problems share is parsed once."""
        split = [(self._parser.sentences(pair.premise), self._parser.sentences(pair.hypothesis)) for pair in pairs]
        taken = [sides if sum(map(len, sides)) <= MAX_SENTENCES else None for sides in split]
        distinct = list(dict.fromkeys(sentence for sides in taken for side in sides or () for sentence in side))
        parsed = self._parser.records(list(enumerate(distinct, 1)), self._parser.options())
        records = dict(zip(distinct, parsed, strict=True))
        return (sides and ParsedPair(*([records[sentence] for sentence in side] for side in sides)) for sides in taken)

    def judgements(self, pairs: Sequence[TextPair]) -> list[Judgement]:
        found = []
        for pair, parsed in zip(pairs, self._parsed(pairs), strict=True):
            found.append(judgement := Judgement(**pair._asdict(), notes=list(self._notes)))
            try:
                if not parsed:
                    raise LimitError(f"the problem has more than the limit of {MAX_SENTENCES} sentences")
                self.judge(parsed, judgement)
            except (LimitError, RecursionError) as error:
                judgement.verdict = "undecided"
                judgement.notes.append(error.cause if isinstance(error, LimitError) else "it is nested too deeply")
        return found

    def lessons(self, pairs: Sequence[TextPair]) -> list[Lesson]:
        labelled = [pair for pair in pairs if pair.label]
        parsed = zip(labelled, self._parsed(labelled), strict=True)
        found = (lesson_of(self.judge, pair.id, str(pair.label), sides) for pair, sides in parsed if sides)
        return [lesson for lesson in found if lesson]


_reasoner = lru_cache(maxsize=4)(lambda inquiry, _contents: Reasoner(inquiry))


def entail(
    premise: str,
    hypothesis: str,
    lang: str = "en",
    *,
    same_scene: bool = False,
    knowledge: FilePath | None = None,
    budget: int = BUDGET,
) -> Judgement:
    """Whether the hypothesis follows from the premise, contradicts it or does neither, and why.

    `same_scene` says that both describe one picture, and `knowledge` is a file of facts.
    """
    inquiry = Inquiry(Source(lang=lang), same_scene, (Path(knowledge),) if knowledge else (), budget)
    reasoner: Reasoner = _reasoner(inquiry, read_text(knowledge) if knowledge else None)
    return reasoner.judgements([TextPair("1", premise, hypothesis)])[0]


def start(inquiry: Inquiry, as_json: bool) -> Callable[[list[TextPair]], Result]:
    """The job that writes judgements, and counts them by label and verdict."""
    reasoner = Reasoner(inquiry)

    def work(pairs: list[TextPair]) -> Result:
        found = reasoner.judgements(pairs)
        entries = (msgspec.json.encode(one) + b"\n" if as_json else f"{one}\n\n".encode() for one in found)
        return Result(b"".join(entries), Counter(f"{one.label} {one.verdict}" for one in found if one.label))

    return work


def _start_guessing(inquiry: Inquiry) -> Callable[[list[TextPair]], list[Lesson]]:
    return Reasoner(inquiry).lessons


def learn_facts(inquiry: Inquiry, pairs: Iterable[TextPair], plan: Plan) -> Iterator[str]:
    """The lines of a file of facts that labelled problems call for."""
    batches = map_batches(partial(_start_guessing, inquiry), pairs, plan, BATCH_SIZE)
    lessons = [lesson for _, found in batches for lesson in found]
    if not lessons:
        raise LambentError("--learn needs problems with a label")
    yield f"# Learnt from {len(lessons):,} labelled problems. After each fact: those that it puts right, and wrong.\n"
    for fact, right, wrong in sorted(learnt_facts(Reasoner(inquiry).judge, lessons)):
        ids = [
            " ".join(" ".join(ids[:_SHOWN_IDS]).split()) + " ..." * (len(ids) > _SHOWN_IDS) for ids in (right, wrong)
        ]
        yield f"{fact!s:40}  # right: {ids[0]}{f'; wrong: {ids[1]}' * bool(wrong)}\n"
