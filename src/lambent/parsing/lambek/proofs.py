"""From a derivation in the multimodal chart to its proof in natural deduction, with every postulate spelled out.

Types are settled on the way down, and proofs are put together on the way up. Beside a phrase's proof goes what is
pending in it, item for item as in its state.
"""

from itertools import count
from typing import NamedTuple

from lambent.calculi.lambek.multimodal import (
    EXTRACTION,
    Gap,
    Numbers,
    modify,
    new_gap,
    quote,
    return_verb,
    take_pair,
    withdraw,
)
from lambent.calculi.lambek.supertags import spell
from lambent.logic.proofs import Proof, eliminate
from lambent.logic.types import PLAIN, Arrow, Diamond, Product
from lambent.parsing.lambek.states import LEFT_EDGE, RIGHT_EDGE, Signature, Use
from lambent.parsing.rules import Node


class Loan(NamedTuple):
    """A verb that is out of its clause until the gapped clauses have been joined, and the gap that it left."""

    verb: Proof
    gap: Gap


Pending = tuple[Gap | Loan | Proof, ...]  # a proof is that of a waiting adverb
Built = tuple[Proof, Pending]


def build_proof(node: Node, signature: Signature) -> Proof:
    """The proof of a derivation that has nothing pending, where `signature` has no variables."""
    return _build(node, signature, count(1))[0]


def _build(node: Node, signature: Signature, numbers: Numbers) -> Built:
    if not (daughters := node.daughters):
        return Proof("word", spell(signature[0]), (), node.head), ()
    use: Use = node.step.rule
    below = use[signature]
    left, pending = _build(daughters[0], below[0], numbers)
    if len(daughters) == 1:
        return _unary(use, signature, left, pending, numbers)
    right, more = _build(daughters[1], below[1], numbers)
    if use.name == "apply":
        return Proof("\\E" if use.detail else "/E", spell(signature[0]), (left, right)), pending + more
    return _binary(use, left, right, pending + more, numbers)


def _unary(use: Use, signature: Signature, proof: Proof, pending: Pending, numbers: Numbers) -> Built:
    match use.name, use.detail, signature[-1]:
        case "gap" | "elide" | "lend", _, Diamond(missing, kind):
            gap = new_gap(spell(missing), PLAIN if kind in (LEFT_EDGE, RIGHT_EDGE) else EXTRACTION, numbers)
            if use.name == "lend":
                return gap.proof, (*pending, Loan(proof, gap))
            return eliminate(proof, gap.proof) if use.name == "gap" else eliminate(gap.proof, proof), (*pending, gap)
        case "wrap up", int(number), _ if isinstance(adverb := pending[number], Proof):
            return modify(adverb, proof, numbers), pending[:number] + pending[number + 1 :]
        case "rule", str(name), _:
            return Proof("rule", spell(signature[0]), (proof,), name=name), pending
    return proof, pending


def _binary(use: Use, left: Proof, right: Proof, pending: Pending, numbers: Numbers) -> Built:
    match use.name:
        case "wrap":
            return modify(right, left, numbers), pending
        case "front":
            return modify(left, right, numbers), pending
        case "wait":
            return left, (*pending, right)
        case "quote":
            return quote(left, right, numbers), pending
        case "pair":
            return Proof("*I", Product(left.type, right.type), (left, right)), pending
        case "take pair":
            return take_pair(left, right, numbers), pending
    assert isinstance(use.detail, int)
    before, item, after = pending[: use.detail], pending[use.detail], pending[use.detail + 1 :]
    functor, body = (left, right) if use.name == "close on the right" else (right, left)
    assert isinstance(functor.type, Arrow) and isinstance(functor.type.argument, Arrow)
    wanted = functor.type.argument
    if isinstance(item, Gap):
        return eliminate(functor, withdraw(item, body, wanted)), before + after
    assert isinstance(item, Loan)
    clauses = eliminate(functor, withdraw(item.gap, body, wanted))
    if use.name == "return":
        return return_verb(clauses, item.verb), before + after
    gap = new_gap(item.verb.type, EXTRACTION, numbers)
    return return_verb(clauses, gap.proof), (*before, Loan(item.verb, gap), *after)
