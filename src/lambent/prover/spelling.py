"""Spelling turns a draft into a proof that the checker can follow: every postulate written out, at its place."""

from collections.abc import Hashable
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from lambent.logic.proofs import Proof, eliminate, hypothesis, steps, word
from lambent.logic.types import Arrow, Box, Diamond, Product, Type
from lambent.logic.unification import Bindings, instantiate
from lambent.prover.order import join_mode
from lambent.prover.regimes import Regime
from lambent.prover.rewriting import Move, applied, introduced, unpacked
from lambent.prover.shapes import Shape, Shapes


class Draft(NamedTuple):
    """A proof as the search builds it. The rule `E` eliminates any arrow, and has the functor first.

    `numbers` are those of the leaf, or of the hypotheses that the rule withdraws. `moves` prepare the last premise.
    """

    rule: str
    type: Type
    premises: tuple["Draft", ...]
    shape: Shape
    bindings: Bindings
    numbers: tuple[int, ...] = ()
    moves: tuple[Move, ...] = ()
    name: str = ""


def linking(draft: Draft) -> Hashable:
    """What drafts share that differ only in their postulates, and in where they take diamonds and products apart."""
    opened: set[Hashable] = set()

    def walk(part: Draft) -> Hashable:
        if part.rule in ("<>E", "*E"):
            opened.add(walk(part.premises[0]))
            return walk(part.premises[1])
        return part.type, part.numbers, part.name, *map(walk, part.premises)

    return walk(draft), frozenset(opened)


class UncheckedProof(NamedTuple):
    """A proof that has yet to be checked, and the type that it chose for each word, as the lexicon had it."""

    proof: Proof
    chosen: dict[int, Type]


class _Spelt(NamedTuple):
    proof: Proof
    structure: Shape


def spell(draft: Draft, moves: tuple[Move, ...], regime: Regime) -> UncheckedProof:
    """The proof of a draft, with `moves` after its last rule, without η-expansions and with its variables bound."""
    speller = _Speller(regime, draft.bindings)
    proof = speller.move(speller.spell(draft), moves).proof
    names = dict(zip((index for step in steps(proof) for index in step.binds), count(1)))
    return UncheckedProof(_renumbered(proof, names) if names else proof, speller.chosen)


def _renumbered(proof: Proof, names: dict[int, int]) -> Proof:
    if proof.rule == "var":
        return hypothesis(names[proof.index or 0], proof.type)
    premises = tuple(_renumbered(premise, names) for premise in proof.premises)
    return replace(proof, premises=premises, binds=tuple(names[index] for index in proof.binds))


class _Speller:
    def __init__(self, regime: Regime, bindings: Bindings) -> None:
        self.regime, self.bindings = regime, bindings
        self.structures = Shapes()
        self.chosen: dict[int, Type] = {}

    def spell(self, draft: Draft) -> _Spelt:
        structures, rule = self.structures, draft.rule
        type_ = instantiate(draft.type, self.bindings) if self.bindings else draft.type
        if rule == "word":
            self.chosen[draft.numbers[0]] = draft.type
            return _Spelt(word(draft.numbers[0], type_), structures.leaf(draft.numbers[0]))
        if rule == "var":
            return _Spelt(hypothesis(draft.numbers[0], type_), structures.leaf(draft.numbers[0]))
        premises = [self.spell(premise) for premise in draft.premises]
        first, last = premises[0], self.move(premises.pop(), draft.moves)
        found: tuple[Shape, object] | None
        match rule, first.proof.type, type_:
            case "E", Arrow() as arrow, _:
                shape = applied(structures, arrow, first.structure, last.structure)
                return self.without_unit(_Spelt(eliminate(first.proof, last.proof), shape))
            case ("[]E", Box(mode=mode), _) | ("<>I", _, Diamond(mode=mode)):
                found = structures.bracket(last.structure, mode), ()
            case "*I", _, Product(mode=mode):
                found = structures.join(first.structure, last.structure, mode), ()
            case "<>E" | "*E", packed, _:
                found = unpacked(structures, packed, first.structure, last.structure, draft.numbers)
            case "rule", _, _:
                found = last.structure, ()
            case _:
                if isinstance(type_, Arrow) and not last.structure.parts:
                    last = self.postulate(last, self.regime.units[join_mode(type_)].add[rule == "\\I"], "")
                found = introduced(structures, type_, last.structure, draft.numbers)
        assert found, "the moves of a draft prepare its premise"
        below = (*(premise.proof for premise in premises), last.proof)
        proof = _contracted(Proof(rule, type_, below, binds=draft.numbers, name=draft.name))
        return self.without_unit(_Spelt(proof, found[0]))

    def without_unit(self, spelt: _Spelt) -> _Spelt:
        """Drop the unit from the outermost join, as the shapes of the search have done."""
        mode, parts, unit = spelt.structure.mode, spelt.structure.parts, self.structures.unit
        if mode in self.regime.units and len(parts) == 2 and unit in parts:
            return self.postulate(spelt, self.regime.units[mode].drop[parts[1] is unit], "")
        return spelt

    def move(self, spelt: _Spelt, moves: tuple[Move, ...]) -> _Spelt:
        for splits, name, path in moves:
            for whole, left in splits:
                spelt = self.split(spelt, _path_to_join(spelt.structure, whole), left)
            if name:
                spelt = self.postulate(spelt, name, path)
        return spelt

    def split(self, spelt: _Spelt, path: str, mask: int) -> _Spelt:
        """Rebracket and permute the join at `path` until its left half has just the leaves in `mask`."""
        while (left := (join := _part_at(spelt.structure, path)).parts[0].mask) != mask:
            if not left & mask:
                spelt = self.postulate(spelt, self.regime.commutative[join.mode], path)
            elif left & ~mask:
                spelt = self.split(spelt, path + "l", left & mask)
                spelt = self.postulate(spelt, self.regime.associative[join.mode][1], path)
            else:
                spelt = self.split(spelt, path + "r", mask & ~left)
                spelt = self.postulate(spelt, self.regime.associative[join.mode][0], path)
        return spelt

    def postulate(self, spelt: _Spelt, name: str, path: str) -> _Spelt:
        source, target = self.regime.logic.postulates[name]
        values, _ = next(self.structures.matches(source, _part_at(spelt.structure, path)))
        structure = self.put(spelt.structure, path, self.structures.fill(target, values))
        return _Spelt(Proof("postulate", spelt.proof.type, (spelt.proof,), name=name, path=path), structure)

    def put(self, structure: Shape, path: str, new: Shape) -> Shape:
        if not path:
            return new
        inner = self.put(_part_at(structure, path[0]), path[1:], new)
        if path[0] == "d":
            return self.structures.bracket(inner, structure.mode)
        left, right = (inner, structure.parts[1]) if path[0] == "l" else (structure.parts[0], inner)
        return self.structures.join(left, right, structure.mode)


def _part_at(structure: Shape, path: str) -> Shape:
    for step in path:
        structure = structure.parts[step == "r"]
    return structure


def _path_to_join(structure: Shape, mask: int) -> str:
    """The way to the smallest part that has all the leaves in `mask`."""
    for side, part in zip("d" if len(structure.parts) == 1 else "lr", structure.parts, strict=False):
        if part.mask & mask == mask:
            return side + _path_to_join(part, mask)
    return ""


def _contracted(proof: Proof) -> Proof:
    """Leave out a pair of steps that takes a type apart only to put it together again."""
    body = proof.premises[-1]
    assumed = tuple(premise.index for premise in body.premises if premise.rule == "var")
    match proof.rule, body.rule:
        case ("/I", "/E") | ("\\I", "\\E") | ("->I", "->E"):
            functor, argument = body.premises[:: -1 if body.rule == "\\E" else 1]
            if argument.rule == "var" and (argument.index,) == proof.binds and functor.type is proof.type:
                return functor
        case "[]I", "[]E" if body.premises[0].type is proof.type:
            return body.premises[0]
        case ("<>E", "<>I") | ("*E", "*I") if assumed == proof.binds and proof.premises[0].type is proof.type:
            return proof.premises[0]
    return proof
