"""aethel's samples in JSON: a line for each reading, and `null` where there is none.

aethel marks a dependency by a modality where lambent labels an arrow. A complement stands under a diamond, and a
modifier or determiner under a box. Both put a bracket around their words. A hypothesis inside a bracket can be
withdrawn only if it has the type `◇x□xA`, which lets it move out. So the types of words are read off the new proof.

>>> from lambent.logic.notation import read_type
>>> _modal(read_type("np -obj1-> np -mod-> np"))
'⟶ ◇obj1 NP □mod ⟶ NP NP'
"""

from functools import lru_cache
from itertools import count
from typing import NamedTuple

from msgspec.json import encode

from lambent.calculi.linear.labels import INVERSE, MODIFIERS
from lambent.formats.entries import Entry, Omitted, entry_of, spell_readings
from lambent.formats.units import merge_units
from lambent.logic.errors import LambentError
from lambent.logic.proofs import Proof, proof_of
from lambent.logic.types import Arrow, Atom, Type
from lambent.record import Reading, Record, Token

_Json = dict[str, object]
_LABELS = {"rhd_body": "relcl", "whd_body": "whbody", "body": "cmpbody"}
_EXTRACTION, _IDLE = "x", "PUNCT"


def entry(record: Record, number: int) -> Entry:
    samples = spell_readings(record, lambda reading: _sample(record, reading))
    return entry_of("".join(f"{encode(None if isinstance(it, Omitted) else it).decode()}\n" for it in samples), samples)


def _sample(record: Record, reading: Reading) -> _Json:
    if reading.derivation:
        raise LambentError(f"aethel holds linear proofs, and this one is in the {record.calculus} calculus")
    phrases, types, term = merge_units(reading.term, reading.types)
    translator = _Translator()
    proof = translator.translate(proof_of(term, types, reading.goal), 0).json
    listed = [
        {"items": [_item(record.tokens[index]) for index in phrase], "type": translator.types.get(place, _IDLE)}
        for place, phrase in enumerate(phrases)
    ]
    return {"name": record.id, "subset": "", "phrases": listed, "proof": proof}


def _item(token: Token) -> _Json:
    short_tag = (token.tag or "").partition("(")[0].lower()
    return {"word": token.form, "pos": token.pos or "", "pt": short_tag, "lemma": token.lemma or token.form}


def _decoration(arrow: Arrow) -> tuple[str, str]:
    """The diamond of an arrow's argument and the box around the arrow. At most one is not empty."""
    if arrow.label.startswith(INVERSE) or (
        arrow.argument is arrow.result and arrow.label.partition(":")[0] in MODIFIERS
    ):
        return "", arrow.label.removeprefix(INVERSE)
    return _LABELS.get(arrow.label, arrow.label), ""


def _under(sign: str, label: str, type_: str) -> str:
    return f"{sign}{label} {type_}" if label else type_


@lru_cache(maxsize=1 << 14)
def _modal(type_: Type) -> str:
    match type_:
        case Atom(name):
            return name.upper()
        case Arrow(argument, result):
            diamond, box = _decoration(type_)
            return _under("□", box, f"⟶ {_under('◇', diamond, _modal(argument))} {_modal(result)}")
    raise LambentError(f"aethel has no type for {type_}")


class _Part(NamedTuple):
    """A translated proof. `buried` holds the hypotheses in it that have to move out of every further bracket."""

    json: _Json
    type: str
    buried: tuple[int, ...] = ()


def _rule(name: str, **fields: object) -> _Json:
    return {"rule": f"Logical.{name}", **fields}


def _variable(index: int, type_: str) -> _Json:
    return {"variable": index, "type": type_}


def _opened(body: _Json, index: int, type_: str, diamond: _Json) -> _Json:
    """Replace a hypothesis in a bracket by the proof of a diamond."""
    return _rule("DiamondElimination", original=body, where=_variable(index, type_), becomes=diamond)


class _Translator:
    """`depth` counts the brackets around a subproof."""

    def __init__(self) -> None:
        self.types: dict[int, str] = {}
        self.hypotheses: dict[int, str] = {}
        self.bound_at: dict[int, int] = {}
        self.indices: dict[int, int] = {}  # aethel's, for our variables
        self.fresh = count()  # no two binders may share an index

    def translate(self, step: Proof, depth: int) -> _Part:
        if step.rule == "->I":
            return self.abstraction(step, depth)
        type_ = result = _modal(step.type)
        applications = []
        while step.rule == "->E":
            step, argument = step.premises
            diamond, box = _decoration(step.type) if isinstance(step.type, Arrow) else ("", "")
            applications.append((box, part := self.argument(argument, diamond, depth)))
            type_, depth = _under("□", box, f"⟶ {part.type} {type_}"), depth + bool(box)
        if step.rule == "word":
            self.types[step.index or 0] = type_
            whole = _Part(_rule("Constant", constant=step.index, type=type_), type_)
        elif step.rule != "var":
            raise LambentError("aethel holds proofs in normal form only")
        elif applications and (box := applications[-1][0]):
            whole = self.modifier(step.index or 0, type_, box, depth - 1)
            applications[-1] = "", applications[-1][1]
        else:
            whole = self.hypothesis(step.index or 0, type_, depth)
        for box, part in reversed(applications):
            functor = self.bracketed(_rule("BoxElimination", body=whole.json, box=box), whole) if box else whole.json
            whole = _Part(_rule("ArrowElimination", head=functor, argument=part.json), "", whole.buried + part.buried)
        return whole._replace(type=result)

    def argument(self, step: Proof, diamond: str, depth: int) -> _Part:
        if not diamond:
            return self.translate(step, depth)
        if step.rule == "var":
            return self.hypothesis(step.index or 0, _under("◇", diamond, _modal(step.type)), depth)
        part = self.translate(step, depth + 1)
        json = self.bracketed(_rule("DiamondIntroduction", body=part.json, diamond=diamond), part)
        return _Part(json, _under("◇", diamond, part.type), part.buried)

    def hypothesis(self, index: int, type_: str, depth: int) -> _Part:
        buried = depth > self.bound_at[index]
        self.hypotheses[index] = _under("□", _EXTRACTION * buried, type_)
        json = _rule("Variable", **_variable(self.indices[index], self.hypotheses[index]))
        return (
            _Part(_rule("BoxElimination", body=json, box=_EXTRACTION), type_, (index,))
            if buried
            else _Part(json, type_)
        )

    def modifier(self, index: int, type_: str, box: str, depth: int) -> _Part:
        """A missing modifier is `◇mod□modA`, whose diamond takes away the bracket that its box brings."""
        outer = self.hypothesis(index, _under("◇", box, type_), depth)
        inner = next(self.fresh)
        unboxed = _rule("BoxElimination", body=_rule("Variable", **_variable(inner, type_)), box=box)
        return outer._replace(json=_opened(unboxed, inner, type_, outer.json))

    def bracketed(self, json: _Json, inside: _Part) -> _Json:
        for index in inside.buried:
            focus = _variable(self.indices[index], self.hypotheses[index])
            json = {"rule": "Structural.Extract", "body": json, "focus": focus}
        return json

    def abstraction(self, step: Proof, depth: int) -> _Part:
        index = step.binds[0]
        self.bound_at[index], self.indices[index] = depth, next(self.fresh)
        json, result, buried = self.translate(step.premises[0], depth)
        bound, type_ = self.indices[index], self.hypotheses[index]
        if index in buried:
            inner, bound, type_ = (bound, type_), next(self.fresh), _under("◇", _EXTRACTION, type_)
            json = _opened(json, *inner, _rule("Variable", **_variable(bound, type_)))
        json = _rule("ArrowIntroduction", var=_variable(bound, type_), body=json)
        return _Part(json, f"⟶ {type_} {result}", tuple(other for other in buried if other != index))
