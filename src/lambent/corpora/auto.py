r"""CCGbank's AUTO format. It names no rules, so each is found again from the categories, and then checked.

A derivation that needs a rule outside the grammar still gives its supertags, with the status `tagged` and the reason.

>>> line = r"(<T S[dcl] 1 2> (<T NP 0 1> (<L N NNP NNP Ada N>) ) (<L S[dcl]\NP VBZ VBZ sings S[dcl]\NP>) )"
>>> read(("example.auto", 2, "wsj_0001.1", line)).readings[0].types
[N, S[dcl]\NP]
"""

import re
from collections.abc import Iterator
from typing import IO

from msgspec.structs import replace

from lambent.calculi import CCG
from lambent.calculi.ccg.derivations import keep_features, word_heads
from lambent.certify import Claim, certify
from lambent.corpora.brackets import unescape
from lambent.corpora.excerpts import sentence_id
from lambent.corpora.supertagged import TaggedWord, read_category, tagged_record
from lambent.files import decode_lines
from lambent.limits import MAX_TOKENS
from lambent.logic.categories import matches
from lambent.logic.ccg import combine
from lambent.logic.errors import LambentError, LimitError, ProofError
from lambent.logic.proofs import Proof, word
from lambent.logic.types import Type, under
from lambent.record import Arcs, Record

Piece = tuple[str, int, str, str]  # file, line, id and derivation
CONJUNCT = "[conj]"
_MAX_DEPTH = 2 * MAX_TOKENS
_HEADER = re.compile(r"\s*ID=([^\s,]*)", re.IGNORECASE)
_PIECE = re.compile(r"\(<L\s+(\S+(?:\s+\S+){4}(?:\s+\S+\s+\S+)??)>\s*\)|\(<T\s+(\S+)\s+(?:\S+\s+)?\d\s+\d>|(\))|(\S+)")


def split(stream: IO[bytes], name: str) -> Iterator[Piece]:
    id_ = ""
    for number, line in enumerate(decode_lines(stream, name), 1):
        if header := _HEADER.match(line):
            id_ = header[1]
        elif "(<" in line or (id_ and line.strip()):
            yield name, number, id_ or sentence_id(name, number), line
            id_ = ""


def read(piece: Piece) -> Record:
    name, line, id_, text = piece
    try:
        stated, entries = _parse(text)
    except LambentError as error:
        raise error.at(name, line) from None
    tagged = tagged_record(id_, entries)
    try:
        derivation = _with_rules(stated)
    except ProofError as error:
        return replace(tagged, reason=error.cause)
    proved = certify(replace(tagged, readings=[]), [Claim(derivation)], CCG)
    if not proved.readings:
        return replace(tagged, reason=proved.reason)
    proved.graph = Arcs(word_heads(derivation, len(entries)))
    for token in proved.tokens:
        token.supertags = None
    return proved


def _parse(text: str) -> tuple[Proof, list[TaggedWord]]:
    """The tree as it is written. A step has no rule yet, unless its category ends in `[conj]`."""
    entries: list[TaggedWord] = []
    open_steps: list[tuple[str, list[Proof]]] = [("", [])]
    for leaf, label, _, stray in (piece.groups("") for piece in _PIECE.finditer(text)):
        if leaf:
            fields = leaf.split()
            form, tag = (fields[3], fields[1]) if len(fields) == 5 else (fields[1], fields[3])
            open_steps[-1][1].append(word(len(entries), type_ := read_category(fields[0])))
            entries.append((unescape(form), tag, type_))
            if len(entries) > MAX_TOKENS:
                raise LimitError(f"the sentence has more than the limit of {MAX_TOKENS} tokens")
        elif label:
            open_steps.append((label, []))
            if len(open_steps) > _MAX_DEPTH:
                raise LimitError(f"the derivation is nested more than {_MAX_DEPTH} deep")
        elif stray:
            raise LambentError(f"expected (<L ...>) or (<T ...>, but found {stray[:40]}")
        elif len(open_steps) == 1 or len(open_steps[-1][1]) not in (1, 2):
            raise LambentError("a closing bracket is misplaced: a step has one or two premises")
        else:
            label, premises = open_steps.pop()
            type_ = read_category(label.removesuffix(CONJUNCT))
            step = ("conj", under(type_, type_)) if label.endswith(CONJUNCT) else ("", type_)
            open_steps[-1][1].append(Proof(*step, tuple(premises)))
    if len(open_steps) > 1 or len(open_steps[0][1]) != 1:
        raise LambentError("expected one whole derivation on the line")
    return open_steps[0][1][0], entries


def _with_rules(stated: Proof) -> Proof:
    if not stated.premises:
        return stated
    premises = tuple(map(_with_rules, stated.premises))
    if len(premises) == 1 and matches(premises[0].type, stated.type):
        return premises[0]
    for rule, type_ in _candidates(stated, premises):
        if CCG.is_valid(step := Proof(rule, type_, premises)):
            return step
    given = " and ".join(str(premise.type) for premise in premises)
    raise ProofError(f"no rule gives {stated.type} from {given}")


def _candidates(stated: Proof, premises: tuple[Proof, ...]) -> list[tuple[str, Type]]:
    if len(premises) == 1:
        return [("lex", stated.type), ("tr", keep_features(Proof("tr", stated.type, premises)).type)]
    joined = [step for step in combine(premises[0].type, premises[1].type) if matches(step[1], stated.type)]
    return [*joined, *((rule, stated.type) for rule in ((stated.rule,) if stated.rule else ("ltc", "rtc", "conj")))]
