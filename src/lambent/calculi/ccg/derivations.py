r"""Heads and punctuation in CCG derivations.

>>> from lambent.calculi.ccg.notation import category
>>> clause = derive("ba", word(0, category("NP")), word(2, category(r"S[dcl]\NP")))
>>> clause = punctuate(clause, ["Ada", ",", "sings", "."])
>>> clause.rule, word_heads(clause, 4)
('rp', [2, 0, -1, 2])
"""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from lambent.calculi.ccg.notation import mark_category
from lambent.logic.categories import NP, N, S, featureless, is_modifier, matches, with_features
from lambent.logic.ccg import BACKWARD, FORWARD, combine, derive, is_raised, raised
from lambent.logic.proofs import Proof, word
from lambent.logic.types import Arrow, Type, over


@lru_cache(maxsize=1 << 14)
def takes_head(functor: Type) -> bool:
    """Whether a functor heads its phrase: modifiers, determiners, topics, raised categories and clusters do not."""
    if is_modifier(functor) or featureless(functor) is over(NP, N):
        return False
    inner = functor.argument if isinstance(functor, Arrow) else None
    if isinstance(functor, Arrow) and isinstance(inner, Arrow) and functor.result is S is inner.result:
        return False
    if isinstance(inner, Arrow) and is_raised(inner.argument, functor):
        return False
    return not is_cluster(functor)


def is_cluster(type_: Type) -> bool:
    r"""Whether a category is that of two raised arguments, `T\((T/Y)/X)`."""
    match type_:
        case Arrow(Arrow(_, Arrow(_, inner, _, "/"), _, "/"), result, _, "\\"):
            return inner is result
    return False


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

    whole, start, end = _with_inner_marks(derivation, forms)
    pieces = list(whole.premises) if whole.rule == "glue" else [whole]
    for index in reversed(range(start)):
        pieces[0] = derive("lp", word(index, mark_category(forms[index])), pieces[0])
    pieces[-1] = _followed(pieces[-1], range(end, len(forms)), forms)
    return replace(whole, premises=tuple(pieces)) if whole.rule == "glue" else pieces[0]


def _with_inner_marks(step: Proof, forms: Sequence[str]) -> tuple[Proof, int, int]:
    """A step with the marks between its words, and where it starts and ends."""
    if not step.premises:
        return step, (index := step.index or 0), index + 1
    first, start, end = _with_inner_marks(step.premises[0], forms)
    premises = [first]
    for premise in step.premises[1:]:
        following, resumes, last = _with_inner_marks(premise, forms)
        if end < resumes:
            premises[-1] = _followed(premises[-1], range(end, resumes), forms)
        premises.append(following)
        end = last
    return Proof(step.rule, step.type, tuple(premises), step.index), start, end


def _followed(step: Proof, marks: range, forms: Sequence[str]) -> Proof:
    for index in marks:
        step = derive("rp", step, word(index, mark_category(forms[index])))
    return step


def keep_features(step: Proof) -> Proof:
    r"""Give raised categories the features that other tools leave out, as when `NP[expl]` becomes `S/(S\NP)`.

    The steps above are worked out again. One that no longer follows stays as it was, for the checker to reject.
    """
    premises = tuple(map(keep_features, step.premises))
    type_ = step.type
    match step.rule, premises, type_:
        case "tr", (source,), Arrow(Arrow(argument), result, _, direction) if direction:
            if is_raised(argument, type_) and matches(argument, source.type):
                type_ = raised(with_features(argument, source.type), result, direction)
        case rule, (left, right), _ if premises != step.premises:
            type_ = dict(combine(left.type, right.type)).get(rule, type_)
    return replace(step, type=type_, premises=premises)
