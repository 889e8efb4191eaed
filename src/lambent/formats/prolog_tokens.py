"""The token file that goes with LangPro's Dutch terms: one JSON object, with the sentences' numbers for keys.

>>> from lambent.record import Token
>>> tokens = [Token("zingt", 0, 5, "zingen", "VERB")]
>>> record = Record(id="a", text="zingt", calculus="linear", status="tagged", tokens=tokens)
>>> print(HEADER + entry(record, 1).text + FOOTER, end="")
{
"1": [{"t":"zingt","l":"zingen","p":"VERB"}]
}
"""

from msgspec.json import encode

from lambent.formats.entries import Entry
from lambent.record import Record

HEADER, FOOTER = "{", "\n}\n"


def entry(record: Record, number: int) -> Entry:
    tokens = [{"t": token.form, "l": token.lemma or token.form, "p": token.pos or "X"} for token in record.tokens]
    return Entry(f'{"," * (number > 1)}\n"{number}": {encode(tokens).decode()}')
