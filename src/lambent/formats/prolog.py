r"""Prolog for LangPro: `ccg/2` for a directional reading, and `sen_id_tlg_tok/3` for a Dutch, linear one.

A clause bears the number of its sentence, so a comment is all that a missing one leaves.

>>> from lambent.logic.notation import read_type
>>> print(_category(read_type(r"(S[dcl]\NP)/,", "ccg")), _type(read_type("(np -su-> ssub) -rhd_body-> cp")))
(s:dcl\np)/comma (np~>ssub)~>ssub
"""

from collections.abc import Sequence
from functools import lru_cache

from lambent.calculi import CALCULI, CCG
from lambent.corpora.prolog import quote, show_atom
from lambent.formats.characters import one_line
from lambent.formats.derivations import binarised, ccg_derivation, lemma_and_tag, spell_category
from lambent.formats.entries import Entry, Omitted, entry_of, spell_readings
from lambent.formats.units import merge_units
from lambent.logic.ccg import degree
from lambent.logic.errors import LambentError
from lambent.logic.proofs import Proof, proof_of
from lambent.logic.types import Arrow, Atom, Type, arrows
from lambent.record import Reading, Record, Token

HEADER = r""":- encoding(utf8).
:- multifile ccg/2, id/2, sen_id_tlg_tok/3.
:- discontiguous ccg/2, id/2, sen_id_tlg_tok/3.
:- op(601, xfx, (/)).
:- op(601, xfx, (\)).
:- op(605, xfy, ~>).
:- op(605, yfx, @).
"""

_MARKS = {".": "period", ",": "comma", ":": "colon", ";": "semicolon"}
_RULES = {"fx": "fxc", "bx": "bxc", "gfx": "gfxc", "gbx": "gbxc"}
# Each atom that LangPro converts, and those of Alpino that it does not and that are written as this one.
_NEAREST = {
    "smain": "sv1 du",
    "ssub": "cp rel svan",
    "np": "spec lid detp conj mwu let",
    "n": "mwp",
    "ap": "ppres",
    "bw": "tsw",
    "adv": "advp",
    "pr": "vg crd",
    **dict.fromkeys(("pp", "vnw", "vz", "ahi", "ww", "ppart", "inf", "ti", "oti", "adj", "adjp"), ""),
    **dict.fromkeys(("whrel", "whsub", "whq", "tw"), ""),
}
_DUTCH_ATOMS = {atom: known for known, others in _NEAREST.items() for atom in (known, *others.split())}


def entry(record: Record, number: int) -> Entry:
    spell = _ccg_clause if CALCULI[record.calculus].directional else _term_clause
    clauses = spell_readings(record, lambda reading: spell(record, reading, number))
    lines = [f"% {number}{' (glued)' * (record.status == 'glued')}: {one_line(record.text)}".rstrip()]
    lines += [f"% omitted: {clause.reason}" if isinstance(clause, Omitted) else clause for clause in clauses]
    return entry_of("".join(f"\n{line}" for line in lines) + "\n", clauses)


def _ccg_clause(record: Record, reading: Reading, number: int) -> str:
    return f"ccg({number},\n{_tree(binarised(ccg_derivation(record, reading)), record.tokens, 1)})."


def _tree(step: Proof, tokens: Sequence[Token], depth: int) -> str:
    indent, category = " " * depth, _category(step.type)
    if not step.premises:
        token = tokens[step.index or 0]
        return f"{indent}t({category}, {', '.join(map(quote, (token.form, *lemma_and_tag(token), 'O', 'O')))})"
    rule, premises = _RULES.get(step.rule, step.rule), step.premises
    if rule in ("fs", "bxs") or (rule.startswith("g") and degree(step) > 2):
        raise LambentError("LangPro has no substitution, and no composition of a degree above 2")
    if rule == "lex":
        rule, category = "lx", f"{category}, {_category(premises[0].type)}"
    elif rule == "conj":
        conjunct = next(arrows(step.type)).argument
        category = f"{category}, {_category(conjunct)}"
        premises = (premises[0], Proof("lex", conjunct, premises[1:])) if CCG.rule_name(step) else premises
    return f"{indent}{rule}({category},\n" + ",\n".join(_tree(part, tokens, depth + 1) for part in premises) + ")"


@lru_cache(maxsize=1 << 14)
def _category(type_: Type) -> str:
    return spell_category(type_, _atom)


def _atom(atom: Atom) -> str:
    feature = "_".join(feature.name for feature in atom.features if isinstance(feature, Atom))
    return ":".join(show_atom(part.lower()) for part in (_MARKS.get(atom.name, atom.name), feature) if part)


def _term_clause(record: Record, reading: Reading, number: int) -> str:
    phrases, types, term = merge_units(reading.term, reading.types)
    words = ", ".join(f"[{', '.join(quote(record.tokens[index].form) for index in phrase)}]" for phrase in phrases)
    return f"sen_id_tlg_tok({number},\n {_term(proof_of(term, types))},\n [{words}])."


def _term(step: Proof) -> str:
    match step:
        case Proof("->E", _, (functor, argument)):
            return f"({_term(functor)} @ {_term(argument)})"
        case Proof("->I", Arrow(assumed), (body,), binds=(index,)):
            return f"abst(v(X{index}, {_type(assumed)}), {_term(body)})"
        case Proof("var"):
            return f"v(X{step.index}, {_type(step.type)})"
    return f"t({step.index}, {_type(step.type)})"


@lru_cache(maxsize=1 << 14)
def _type(type_: Type) -> str:
    match type_:
        case Atom(name) if name in _DUTCH_ATOMS:
            return _DUTCH_ATOMS[name]
        case Arrow(Arrow() as argument, result):
            return f"({_type(argument)})~>{_type(result)}"
        case Arrow(argument, result):
            return f"{_type(argument)}~>{_type(result)}"
    raise LambentError(f"LangPro's terms have Alpino's atoms, and {type_} is not one of them")
