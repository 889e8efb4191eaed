r"""CCGbank's rules that are not combinators, as a closed list. Each has a name, which stays in the term.

>>> type_change("lex", category("N"), category("NP"))
'bare'
>>> type_change("lex", category("NP"), category("N")) is None
True
"""

from functools import lru_cache
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from lambent.calculi.ccg.notation import category
from lambent.logic.categories import matches
from lambent.logic.types import Type


class TypeChange(NamedTuple):
    """`rule` is `lex` for a change on its own, `ltc` after a mark, `rtc` before one, and `conj` after a conjunction."""

    rule: str
    name: str
    source: Type
    target: Type


_PREDICATES = r"S[pss]\NP S[ng]\NP S[adj]\NP S[to]\NP"
_ADVERBIALS = r"(S\NP)\(S\NP) (S\NP)/(S\NP) S/S S\S"
_CONJUNCTS = rf"{_PREDICATES} S[dcl]\NP S[b]\NP S[pt]\NP NP PP S[dcl] S[q] S[wq] S[em] S[qem] S[intj] S[frg]"
_TABLE = (
    ("lex", "bare", "N", "NP"),
    ("lex", "gerund", r"S[ng]\NP", "NP"),
    ("lex", "reduced", rf"{_PREDICATES} S[dcl]\NP", r"NP\NP N\N"),
    ("lex", "relative", r"S[dcl]/NP (S[to]\NP)/NP", r"NP\NP N\N"),
    ("lex", "adverbial", _PREDICATES, _ADVERBIALS),
    ("lex", "aside", "S[dcl]", rf"NP\NP {_ADVERBIALS}"),
    ("lex", "topic", "NP", "S/(S/NP)"),
    ("lex", "topic", "PP", "S/(S/PP)"),
    ("lex", "topic", r"S[adj]\NP", r"S/(S/(S[adj]\NP))"),
    ("ltc", "extraposed", "NP", r"(S\NP)\(S\NP) S\S"),
    ("rtc", "extraposed", "NP", "S/S"),
    ("rtc", "reporting", r"S[dcl]/S[dcl] S[dcl]\S[dcl]", _ADVERBIALS),
    ("conj", "unlike", _CONJUNCTS, " ".join(rf"({conjunct})\({conjunct})" for conjunct in _CONJUNCTS.split())),
)
TYPE_CHANGES = tuple(
    TypeChange(rule, name, category(source), category(target))
    for rule, name, sources, targets in _TABLE
    for source in sources.split()
    for target in targets.split()
)
_RUNS = [(*key, tuple(run)) for key, run in groupby(TYPE_CHANGES, attrgetter("rule", "source"))]


@lru_cache(maxsize=1 << 14)
def changes_of(rule: str, source: Type) -> tuple[TypeChange, ...]:
    """The changes that `rule` can make to a category."""
    return tuple(change for kind, own, run in _RUNS if kind == rule and matches(own, source) for change in run)


def type_change(rule: str, source: Type, target: Type) -> str | None:
    """The name of the change from `source` to `target`, if the list has it."""
    return next((change.name for change in changes_of(rule, source) if change.target is target), None)
