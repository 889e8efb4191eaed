"""Turn the sentences made from statements.toml into a bank with lemmas and arcs.

python scripts/french/statements.py < statements.txt > statements.jsonl
"""

import sys

from lambent.bank import encode_record
from lambent.corpora.french.tags import universal_pos
from lambent.corpora.graph import spaced_tokens
from lambent.logic.notation import read_type
from lambent.parsing.supertagged import near_heads, prove_supertags
from lambent.record import Record

for number, line in enumerate(sys.stdin, 1):
    words = [word.split("|") for word in line.split()]
    text, tokens = spaced_tokens([form for form, *_ in words])
    for token, (form, tag, formula, lemma) in zip(tokens, words, strict=True):
        token.tag, token.pos, token.lemma = tag, universal_pos(tag, form), lemma
        token.supertags = [(read_type(formula, "lambek") if formula else None, 1.0)]
    record = Record(id=str(number), text=text, calculus="lambek", status="tagged", tokens=tokens)
    prove_supertags(record, near_heads(len(tokens)))
    if not record.readings:
        sys.exit(f"no proof: {line}")
    record.status, record.readings, record.logic = "tagged", [], "french"
    print(encode_record(record).decode())
