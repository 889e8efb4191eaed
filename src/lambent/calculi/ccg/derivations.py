r"""Heads and punctuation in CCG derivations.

>>> from lambent.logic.categories import category
>>> clause = derive("ba", word(0, category("NP")), word(2, category(r"S[dcl]\NP")))
>>> clause = punctuate(clause, ["Ada", ",", "sings", "."])
>>> clause.rule, word_heads(clause, 4)
('rp', [2, 0, -1, 2])
"""

from collections.abc import Sequence
from functools import lru_cache

from lambent.logic.categories import NP, N, featureless, is_modifier, mark_category
from lambent.logic.ccg import BACKWARD, FORWARD, derive, is_raised
from lambent.logic.proofs import Proof, word
from lambent.logic.types import Arrow, Type, over


@lru_cache(maxsize=1 << 14)
def takes_head(functor: Type) -> bool:
    """Whether a functor heads its phrase: modifiers, determiners and raised categories do not."""
    if is_modifier(functor) or featureless(functor) is over(NP, N):
        return False
    inner = functor.argument if isinstance(functor, Arrow) else None
    return not (isinstance(inner, Arrow) and is_raised(inner.argument, functor))


def head_side(rule: str, left: Type, right: Type) -> int:
    """The premise of a binary rule that holds the head word: 0 for the left one, 1 for the right."""
    if rule in FORWARD:
        return 0 if takes_head(left) else 1
    if rule in BACKWARD:
        return 1 if takes_head(right) else 0
    return 0 if rule in ("rp", "rtc") else 1


def word_heads(derivation: Proof, length: int) -> list[int]:
    """The head of each token, or -1 for the root, in a derivation that holds them all."""
    heads = [-1] * length

    def head_of(step: Proof) -> int:
        if len(step.premises) < 2:
            return head_of(step.premises[0]) if step.premises else step.index or 0
        left, right = step.premises
        pair = head_of(left), head_of(right)
        side = head_side(step.rule, left.type, right.type)
        heads[pair[1 - side]] = pair[side]
        return pair[side]

    head_of(derivation)
    return heads


def punctuate(derivation: Proof, forms: Sequence[str]) -> Proof:
    """Put in the tokens that a derivation skips, each as high as it can go, by `lp` and `rp`."""

    def marks(start: int, end: int) -> list[Proof]:
        return [word(index, mark_category(forms[index])) for index in range(start, end)]

    def follow(step: Proof, start: int, end: int) -> Proof:
        for mark in marks(start, end):
            step = derive("rp", step, mark)
        return step

    def inside(step: Proof) -> tuple[Proof, int, int]:
        if not step.premises:
            return step, (index := step.index or 0), index + 1
        first, start, end = inside(step.premises[0])
        premises = [first]
        for premise in step.premises[1:]:
            following, resumes, last = inside(premise)
            premises[-1:] = follow(premises[-1], end, resumes) if end < resumes else premises[-1], following
            end = last
        return Proof(step.rule, step.type, tuple(premises), step.index), start, end

    def around(step: Proof, before: list[Proof], end: int, last: int) -> Proof:
        for mark in reversed(before):
            step = derive("lp", mark, step)
        return follow(step, end, last)

    whole, start, end = inside(derivation)
    if whole.rule != "glue":
        return around(whole, marks(0, start), end, len(forms))
    pieces = list(whole.premises)
    pieces[0] = around(pieces[0], marks(0, start), 0, 0)
    pieces[-1] = follow(pieces[-1], end, len(forms))
    return Proof("glue", whole.type, tuple(pieces), whole.index)
