"""The clauses that GrailLight parses: what its scripts make of supertags, with the lemmas that its meanings need.

>>> from lambent.corpora.french.supertags import read
>>> record = read(("example.txt", 1, "Ada|NPP-NAM|np dort|V-VER:pres|dl(0,np,s)"))
>>> record.tokens[1].lemma = "dormir"
>>> print(entry(record, 7).text, end="")
sent(7, Result) :- prob_parse([
  si('Ada', npp-nam, 'Ada', [np-1.0]),
  si(dort, v-ver:pres, dormir, [dl(0,np,s)-1.0])], Result).
"""

import re

from lambent.corpora.french.supertags import grail_supertags
from lambent.corpora.french.tags import grail_tag
from lambent.corpora.prolog import show_atom
from lambent.formats.characters import one_line
from lambent.formats.entries import Entry, no_reading
from lambent.logic.errors import LambentError
from lambent.record import Record, Token
from lambent.text.cleaning import clean_word

HEADER = ":- encoding(utf8).\n"
_PLAIN_TAG = re.compile(r"[a-z]+(?:[-+:][a-z]+)*")  # which GrailLight takes apart at its operators


def entry(record: Record, number: int) -> Entry:
    """A clause bears the number of its sentence, so a comment is all that a missing one leaves."""
    try:
        supertags = grail_supertags(record)
        reason = no_reading(record).reason
    except LambentError as error:
        supertags, reason = [], error.cause
    if not supertags:
        return Entry(f"% {number}: {one_line(reason)}\n", (reason,))
    items = ",\n  ".join(map(_item, record.tokens, supertags))
    return Entry(f"sent({number}, Result) :- prob_parse([\n  {items}], Result).\n", ())


def _item(token: Token, supertags: list[tuple[str, str]]) -> str:
    tag = grail_tag(token.tag, token.pos).lower()
    tag = tag if _PLAIN_TAG.fullmatch(tag) else show_atom(tag)
    word, lemma = (_word(clean_word(text)) for text in (token.form, token.lemma or token.form))
    return f"si({word}, {tag}, {lemma}, [{', '.join(map('-'.join, supertags))}])"


def _word(word: str) -> str:
    """GrailLight's lexicon takes a number for a number."""
    return word if word.isascii() and word.isdigit() and word[0] != "0" else show_atom(word)
