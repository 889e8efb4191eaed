r"""lambeq's `CCGTree` in JSON: a line for each reading, and `null` where there is no tree.

>>> from lambent.calculi.ccg.notation import category
>>> _spelt(category(r"((S[dcl]\NP)/PP)/,"))
'((s\\np)/p)/punc'
"""

from functools import lru_cache
from itertools import islice

from msgspec.json import encode

from lambent.formats.derivations import binarised, ccg_derivation, spell_category
from lambent.formats.entries import Entry, Omitted, entry_of, spell_readings
from lambent.logic.categories import PUNCTUATION, S
from lambent.logic.ccg import degree
from lambent.logic.errors import LambentError
from lambent.logic.proofs import Proof
from lambent.logic.types import Arrow, Type, arrows
from lambent.record import Record

_ATOMS = {"PP": "p", "TXT": "s"}
_Tree = dict[str, object]


def entry(record: Record, number: int) -> Entry:
    """The root also has `sentence`, `reading` and `status`, keys that lambeq passes over."""
    trees = spell_readings(record, lambda reading: _tree(_whole(ccg_derivation(record, reading)), record.words))
    roots = (
        None if isinstance(tree, Omitted) else {"sentence": number, "reading": rank, "status": record.status, **tree}
        for rank, tree in enumerate(trees, 1)
    )
    return entry_of("".join(f"{encode(root).decode()}\n" for root in roots), trees)


def _whole(derivation: Proof) -> Proof:
    """lambeq draws no punctuation, and fails where there is nothing else. So marks alone become a sentence."""
    joined = binarised(derivation)
    return Proof("lex", S, (joined,)) if joined.type in PUNCTUATION else joined


def _tree(step: Proof, words: list[str], changed: bool = False) -> _Tree:
    """lambeq carries a change of type down to the words, so every step inside one is `changed`.

    It cannot carry it through a raised type that is composed crosswise, so that raising is written as a change too.
    """
    if not step.premises:
        return {"type": _spelt(step.type), "rule": "L", "text": words[step.index or 0]}
    if step.rule in ("fs", "bxs"):
        raise LambentError("lambeq has no rule of substitution")
    if step.rule in ("ltc", "rtc"):
        absorbed = Proof(f"{step.rule[0]}p", step.premises[step.rule == "ltc"].type, step.premises)
        step = Proof("lex", step.type, (absorbed,))
    if step.rule in ("gfc", "gbc"):
        step = _uniform(step)
    premises = step.premises
    if changed and step.rule == "bx" and premises[1].rule == "tr":
        premises = premises[0], Proof("lex", premises[1].type, premises[1].premises)
    children = [_tree(part, words, changed or step.rule == "lex") for part in premises]
    return {"type": _spelt(step.type), "rule": _rule(step), "children": children}


def _uniform(step: Proof) -> Proof:
    """lambeq's harmonic composition passes on slashes of one kind only.

    Where another kind follows, the functor takes the first kind into its type, and the composition is a crossed one.
    """
    forward = step.rule == "gfc"
    functor, secondary = step.premises if forward else step.premises[::-1]
    taken, given = ([*islice(arrows(part.type), degree(step))] for part in (secondary, step))
    own = next(arrows(functor.type)).direction
    crossed = max((place + 1 for place, arrow in enumerate(taken) if arrow.direction != own), default=0)
    if not crossed:
        return step
    divided = Proof("lex", Arrow(taken[crossed - 1].result, given[crossed - 1].result, "", own), (functor,))
    rule = "g" * (crossed > 1) + ("fx" if forward else "bx")
    return Proof(rule, step.type, (divided, secondary) if forward else (secondary, divided))


def _rule(step: Proof) -> str:
    if step.rule == "tr":
        return "FTR" if next(arrows(step.type)).direction == "/" else "BTR"
    return "U" if step.rule == "lex" else step.rule.upper()


@lru_cache(maxsize=1 << 14)
def _spelt(type_: Type) -> str:
    return spell_category(
        type_, lambda atom: "punc" if atom in PUNCTUATION else _ATOMS.get(atom.name, atom.name.lower())
    )
