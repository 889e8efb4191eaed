r"""TLGbank's proofs in natural deduction, `proof(N, rule(Name, Antecedent, Formula-Term, Premises))`.

The bank's rules move words and gaps silently. They are replayed here as derived rules that spell out each postulate,
and every step must give the formula that the bank states. The term is read off the checked proof.

>>> record = read(("example.pl", 1, '''proof(1, rule(dl, p(0,'Ada',dort), lit(s(main))-appl(word(1),word(0)), [
...     rule(axiom, 'Ada', lit(np(nom,_,_))-word(0), []),
...     rule(axiom, dort, dl(0,lit(np(nom,_,_)),lit(s(main)))-word(1), [])])).'''))
>>> record.text, record.readings[0].types
('Ada dort', [np(nom,?_,?_), np(nom,?_,?_)\s])
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from typing import IO, NamedTuple

from lambent.calculi import LAMBEK
from lambent.calculi.lambek.multimodal import WRAP, Gap, gap_of, modify, new_gap, return_verb, take_pair, withdraw
from lambent.calculi.lambek.supertags import expand, spell
from lambent.certify import Claim, certify
from lambent.corpora import prolog
from lambent.corpora.excerpts import Excerpt, sentence_id
from lambent.corpora.french.grail import connect
from lambent.corpora.graph import spaced_tokens
from lambent.corpora.prolog import Compound, PrologTerm, read_term, show_term
from lambent.files import decode_lines
from lambent.limits import MAX_TREE_BYTES
from lambent.logic.errors import LambentError, LimitError, ProofError
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import Proof, eliminate, word
from lambent.logic.types import Arrow, Atom, Box, Product, Type, Variable
from lambent.record import PUNCTUATION, Record, is_word

_OPENING = re.compile(r"\s*proof\(")
_ABSTRACTIONS = ("dli", "dri", "drdiaboxi", "dldiaboxi")


class _Rule(NamedTuple):
    name: str
    antecedent: PrologTerm
    type: Type
    term: PrologTerm
    premises: list["_Rule"]
    binds: PrologTerm


def split(stream: IO[bytes], name: str) -> Iterator[Excerpt]:
    """Each clause `proof(...)`, which starts on a line of its own."""
    first, lines, size = 0, list[str](), 0
    for number, line in enumerate(decode_lines(stream, name), 1):
        if _OPENING.match(line):
            yield from [(name, first, "\n".join(lines))] if first else []
            first, lines, size = number, [], 0
        if (size := size + len(line)) > MAX_TREE_BYTES:
            raise LimitError(f"the proof is larger than the limit of {MAX_TREE_BYTES >> 20} MB", name, first)
        lines.append(line)
    yield from [(name, first, "\n".join(lines))] if first else []


def read(excerpt: Excerpt) -> Record:
    name, line, text = excerpt
    try:
        match read_term(text):
            case Compound("proof", (number, root)):
                rule = _rule(root)
            case _:
                raise LambentError("expected proof(Number, Rule)")
        sentence, tokens = spaced_tokens(list(_words(rule.antecedent)))
        proof = _Replay().proof(rule)
    except LambentError as error:
        error.line = line + (error.line or 1) - 1
        raise error.at(name) from None
    for token in tokens:
        token.pos = None if is_word(token.form) else PUNCTUATION
    id_ = sentence_id(name, number if isinstance(number, int) else line)
    record = Record(id=id_, text=sentence, calculus=LAMBEK.name, status="empty", tokens=tokens)
    if not certify(record, [Claim(proof)], LAMBEK.with_logic(find_logic("french"))).readings:
        raise ProofError(record.reason or "", name, line)
    return record


def _rule(term: PrologTerm) -> _Rule:
    match term:
        case Compound("rule", (str() | Compound() as label, antecedent, Compound("-", (type_, meaning)), list(above))):
            name, binds = (label, "") if isinstance(label, str) else (label.name, label.args[-1])
            return _Rule(name, antecedent, expand(_formula(type_)), meaning, [_rule(rule) for rule in above], binds)
    raise LambentError("expected rule(Name, Antecedent, Formula-Term, Premises)")


def _formula(term: PrologTerm) -> Type:
    match term:
        case Compound("lit", (atom,)):
            return spell(_feature(atom))
        case str():
            return _feature(term)
        case Compound(name, (int(mode), *parts)) if mode >= 0:
            return connect(name, str(mode), [_formula(part) for part in parts])
    raise LambentError(f"expected a formula, not {show_term(term)[:40]}")


def _feature(term: PrologTerm) -> Type:
    match term:
        case prolog.Variable():
            return Variable("_")
        case Compound("-", (person, number)):
            return Atom("".join(_feature(part).name for part in (person, number)))  # type: ignore[attr-defined]
        case Compound(name, features):
            return Atom(_plain(name), tuple(map(_feature, features)))
    return Atom(_plain(str(term)))


def _plain(name: str) -> str:
    """A name without accents, as the bank's supertags have it: `pp(à)` is `pp_a`."""
    return re.sub(r"\W", "", unicodedata.normalize("NFD", name)) or "_"


def _words(antecedent: PrologTerm) -> Iterator[str]:
    match antecedent:
        case Compound("p", (_, left, right)):
            yield from _words(left)
            yield from _words(right)
        case str() | int() | float():
            yield str(antecedent)
        case _:
            raise ProofError("the conclusion has a hypothesis among its words")


class _Replay:
    """The bank assumes a subject only to let an adverb modify a verb phrase, which `modify` does by itself."""

    def __init__(self) -> None:
        self._numbers = count(1)
        self._gaps: dict[str, Gap] = {}

    def proof(self, rule: _Rule) -> Proof:
        proof = self._step(rule)
        result = proof.type
        while result is not rule.type and isinstance(result, Arrow) and result.direction == "\\":
            result = result.result
        if result is not rule.type:
            raise ProofError(f"{rule.name} gives {proof.type}, but the bank says {rule.type}")
        return proof

    def _step(self, rule: _Rule) -> Proof:
        match rule:
            case _Rule("axiom", term=Compound("word", (int(index),))):
                return word(index, rule.type)
            case _Rule("hyp") if gap := self._gaps.get(str(rule.binds)):
                return gap.proof
            case _Rule("dl", premises=[_Rule("hyp") as subject, phrase]) if str(subject.binds) not in self._gaps:
                return self.proof(phrase)
            case _Rule("dr", premises=[functor, argument]) | _Rule("dl" | "dl1", premises=[argument, functor]):
                return self._apply(self.proof(functor), self.proof(argument))
            case _Rule(type=Arrow() as arrow, premises=[body]) if rule.name in _ABSTRACTIONS:
                return self._abstract(arrow, str(rule.binds), body)
            case _Rule("prod_i", premises=[left, right]):
                return Proof("*I", Product(left.type, right.type), (self.proof(left), self.proof(right)))
            case _Rule(
                "prod_e", premises=[_Rule(type=Product()) as pair, _Rule(premises=[_Rule(premises=[verb, _]), _])]
            ):
                return take_pair(self.proof(verb), self.proof(pair), self._numbers)
            case _Rule("axiom"):
                raise ProofError("an axiom stands for a whole phrase instead of a word")
        raise ProofError(f"there is no rule {rule.name} for the {len(rule.premises)} premises that the bank gives it")

    def _apply(self, functor: Proof, argument: Proof) -> Proof:
        match functor.type:
            case Arrow(Box(), _, _, "/"):
                return return_verb(functor, argument)
            case Arrow(_, _, mode, "\\") if mode == WRAP:
                return modify(functor, argument, self._numbers)
        return eliminate(functor, argument)

    def _abstract(self, arrow: Arrow, number: str, body: _Rule) -> Proof:
        if lacks := gap_of(arrow.argument):
            gap = self._gaps[number] = new_gap(lacks[1], lacks[0], self._numbers)
            return withdraw(gap, self.proof(body), arrow)
        if arrow.direction == "/":
            raise ProofError(f"{arrow} is proved by free rebracketing, which the logic does not have")
        self._gaps.pop(number, None)
        return self.proof(body)
