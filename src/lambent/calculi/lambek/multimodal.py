r"""Derived rules of the French multimodal logic: each is a shortcut that expands into postulates of `french.logic`.

Nothing here is trusted. The chart, the extraction and the importer of TLGbank all build their proofs with these
functions, and the checker then replays every postulate.

>>> from itertools import count
>>> from lambent.logic.notation import read_type
>>> from lambent.logic.proofs import steps, word
>>> lit, souvent, livres = (read_type(text, "lambek") for text in (r"(np\s)/np", r"s\1s", "np"))
>>> phrase = eliminate(word(0, lit), word(2, livres))
>>> proof = modify(word(1, souvent), phrase, count())
>>> proof.type, [step.name for step in steps(proof) if step.name]
(np\s, ['sink-left', 'wrap-right'])
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from lambent.logic.checker import antecedent
from lambent.logic.errors import ProofError
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import Proof, eliminate, hypothesis, introduce
from lambent.logic.structures import Bracket, Join, Logic, Structure, change_at, leaves, path_to
from lambent.logic.terms import Var, Word
from lambent.logic.types import PLAIN, Arrow, Box, Diamond, Product, Type, under

WRAP = EXTRACTION = "1"  # the mode of slashes that wrap, and of gaps that may stand anywhere
CHART_LOGIC = "french"  # the bundled logic that has these postulates
MOVED = "11"  # the mode of what has begun to wrap
_WHEN_MOVED = {
    "wrap-left": "sink-left",
    "wrap-right": "sink-right",
    "stop-after": "rest-after",
    "stop-before": "rest-before",
}
Numbers = Iterator[int]  # gives each hypothesis of a proof a number of its own


class Gap(NamedTuple):
    """A hypothesis `◇□A`, numbered `outer`, which is opened to `□A`, numbered `inner`, and used as an `A`."""

    type: Diamond
    outer: int
    inner: int

    @property
    def proof(self) -> Proof:
        box = self.type.body
        assert isinstance(box, Box)
        return Proof("[]E", box.body, (hypothesis(self.inner, box),))


def new_gap(type_: Type, mode: str, numbers: Numbers) -> Gap:
    return Gap(Diamond(Box(type_, mode), mode), next(numbers), next(numbers))


def gap_of(type_: Type) -> tuple[str, Type] | None:
    """The mode and the `A` of a type `◇□A`."""
    if isinstance(type_, Diamond) and isinstance(type_.body, Box) and type_.mode == type_.body.mode:
        return type_.mode, type_.body.body
    return None


def withdraw(gap: Gap, body: Proof, arrow: Arrow) -> Proof:
    """Bring a gap to the edge of `body` and withdraw it, which proves `arrow`."""
    structure = _structure(body)
    path = path_to(structure, Bracket(Var(gap.inner), gap.type.mode))
    if not path:
        raise ProofError(f"the gap {gap.type} is not inside the phrase that should lack it")
    joins = []
    for side in path:
        if not isinstance(structure, Join):
            raise ProofError(f"the gap {gap.type} is inside a bracket")
        joins.append(structure.mode)
        structure = structure.left if side == "l" else structure.right
    if (mode := joins.pop()) in (WRAP, MOVED):
        body = _wrapping(body, "stop-after", path[:-1], mode)
    if arrow.direction == "/" and path[-1] == "l":
        body = _postulate(body, "extract-head", path[:-1])
    for depth in reversed(range(len(joins))):
        here, mode = path[:depth], joins[depth]
        wraps = mode in (WRAP, MOVED)
        if arrow.direction == "\\":
            body = _wrapping(body, "wrap-right", here, mode) if wraps else _postulate(body, "raise-left", here)
        elif path[depth] == "l":
            body = _wrapping(body, "wrap-left", here, mode) if wraps else _postulate(body, "extract-left", here)
        else:
            body = _wrapping(body, "stop-after", here, mode) if wraps else body
            body = _postulate(body, "extract-right" if gap.type.mode == EXTRACTION else "raise-right", here)
    return introduce(arrow, gap.outer, _open(gap, body))


def modify(adverb: Proof, phrase: Proof, numbers: Numbers) -> Proof:
    r"""Apply a functor of mode 1 and sink it to its place among the words of `phrase`.

    An `s\1s` also takes a verb phrase, whose missing arguments on the left are assumed and then withdrawn again.
    """
    assert isinstance(adverb.type, Arrow)
    assumed: list[tuple[Arrow, int]] = []
    body = phrase
    while body.type is not adverb.type.argument and isinstance(body.type, Arrow):
        assumed.append((body.type, number := next(numbers)))
        body = eliminate(body, hypothesis(number, body.type.argument))
    body = eliminate(adverb, body)
    for depth in range(len(assumed)):
        body = _wrapping(body, "wrap-right", "r" * depth, MOVED if depth else WRAP)
    body = _sink(body, "r" * len(assumed), phrase, adverb)
    for arrow, number in reversed(assumed):
        body = introduce(under(arrow.argument, body.type), number, body)
    return body


def return_verb(clauses: Proof, verb: Proof) -> Proof:
    """Give gapped clauses, of type `s/1[1]<1>A`, the verb that the first of them has lent them."""
    locked = Diamond(verb.type, EXTRACTION)
    argument = Proof("[]I", Box(locked, EXTRACTION), (Proof("<>I", locked, (verb,)),))
    return _sink(eliminate(clauses, argument), "", clauses, verb)


def quote(left: Proof, right: Proof, numbers: Numbers) -> Proof:
    r"""Apply across a quotation that is yet to come: `A/B, s\1B ⊢ s\1A` and `s\1(A/B), B ⊢ s\1A`."""
    verb_first = isinstance(left.type, Arrow) and left.type.mode == WRAP
    verb = left if verb_first else right
    assert isinstance(verb.type, Arrow)
    quoted = hypothesis(number := next(numbers), verb.type.argument)
    if verb_first:
        body = _postulate(eliminate(eliminate(left, quoted), right), "quote-right", "")
    else:
        body = _postulate(eliminate(left, eliminate(right, quoted)), "quote-left", "")
    return introduce(under(quoted.type, body.type, WRAP), number, body)


def take_pair(functor: Proof, pair: Proof, numbers: Numbers) -> Proof:
    """Give a functor the two parts of a product: an argument, and then a second one `◇□B` or an adverb."""
    assert isinstance(pair.type, Product)
    first = hypothesis(number := next(numbers), pair.type.left)
    if second := gap_of(pair.type.right):
        gap = new_gap(second[1], PLAIN, numbers)
        body = _open(gap, _postulate(eliminate(eliminate(functor, first), gap.proof), "pair", ""))
        return Proof("*E", body.type, (pair, body), binds=(number, gap.outer))
    phrase = eliminate(functor, first)
    body = modify(hypothesis(other := next(numbers), pair.type.right), phrase, numbers)
    mode = MOVED if body.rule.endswith("I") else WRAP  # it has moved past what `modify` assumed
    body = _wrapping(_wrapping(body, "wrap-right", "", mode), "stop-after", "r", MOVED)
    return Proof("*E", body.type, (pair, body), binds=(number, other))


def _sink(proof: Proof, path: str, host: Proof, guest: Proof) -> Proof:
    """Move `guest`, which is joined to `host` at `path`, to where the order of the words wants it."""
    place = _some_word(guest)
    if place is None or _last_word(host) < place:
        return proof
    structure, mode = _structure(host), MOVED if path else WRAP
    while min(words := _positions(structure), default=place) < place < max(words, default=place):
        if not isinstance(structure, Join):
            raise ProofError("a word cannot be wrapped into a bracket")
        if structure.mode in (WRAP, MOVED):
            proof = _wrapping(proof, "stop-after", path + "l", structure.mode)
        if min(_positions(structure.right), default=place) < place:
            proof, path, structure = _wrapping(proof, "wrap-right", path, mode), path + "r", structure.right
        else:
            proof, path, structure = _wrapping(proof, "wrap-left", path, mode), path + "l", structure.left
        mode = MOVED
    return _wrapping(proof, "stop-before", path, mode) if words and place < min(words) else proof


def _some_word(proof: Proof) -> int | None:
    if proof.rule == "word":
        return proof.index
    return next((word for premise in proof.premises if (word := _some_word(premise)) is not None), None)


def _last_word(proof: Proof) -> int:
    if proof.rule == "word":
        return proof.index or 0
    return max(map(_last_word, proof.premises), default=-1)


def _positions(structure: Structure) -> list[int]:
    return [leaf.index for leaf in leaves(structure) if isinstance(leaf, Word)]


def _structure(proof: Proof) -> Structure:
    return antecedent(proof, find_logic("french-compact"))  # the logic that has every postulate and rule


def _postulate(proof: Proof, name: str, path: str) -> Proof:
    return Proof("postulate", proof.type, (proof,), name=name, path=path)


def _wrapping(proof: Proof, name: str, path: str, mode: str) -> Proof:
    """A postulate of head wrap, in its version for a join of this mode."""
    return _postulate(proof, _WHEN_MOVED[name] if mode == MOVED else name, path)


def with_moved_mode(proof: Proof, logic: Logic) -> Proof:
    """A proof that has only the postulates of mode 1 for head wrap, with those of the moved mode where they are due."""
    if not proof.premises:
        return proof
    proof = replace(proof, premises=tuple(with_moved_mode(premise, logic) for premise in proof.premises))
    if _WHEN_MOVED.get(proof.name) not in logic.postulates or len(proof.premises) != 1:
        return proof
    is_moved = change_at(antecedent(proof.premises[0], logic), proof.path, _if_moved)
    return replace(proof, name=_WHEN_MOVED[proof.name]) if is_moved else proof


def _if_moved(structure: Structure) -> Structure | None:
    return structure if isinstance(structure, Join) and structure.mode == MOVED else None


def _open(gap: Gap, body: Proof) -> Proof:
    return Proof("<>E", body.type, (hypothesis(gap.outer, gap.type), body), binds=(gap.inner,))
