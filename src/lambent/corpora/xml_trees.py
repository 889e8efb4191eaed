"""XML files that hold any number of trees, each cut out and parsed alone.

So a broken tree harms no other, concatenated files can be read, and no document type, with its entities, is ever seen.

>>> import io
>>> cuts = cut_elements(io.BytesIO(b"<bank>\\n<s n='1'></s>\\n<s n='2'></s></bank>"), "bank.xml", "s")
>>> [(cut.line, parse_element(cut).get("n")) for cut in cuts]
[(2, '1'), (3, '2')]
"""

import re
from collections.abc import Iterator
from typing import IO, NamedTuple
from xml.etree import ElementTree
from xml.parsers.expat import ErrorString

from lambent.limits import MAX_TREE_BYTES
from lambent.logic.errors import LambentError, LimitError

_DECLARATION = re.compile(rb"<\?xml[^<>]*\?>")


class Cut(NamedTuple):
    """The `number`th tree of `file`, which starts on `line`, under the XML declaration that is in force there."""

    file: str
    number: int
    line: int
    declaration: bytes
    xml: bytes


def cut_elements(stream: IO[bytes], name: str, tag: str) -> Iterator[Cut]:
    """Each element called `tag`, as a stream."""
    opening, closing = re.compile(rb"<%b[\s>]" % tag.encode()), b"</%b>" % tag.encode()
    data, start, line, number, declaration, ended = b"", 0, 1, 0, b"", False
    while True:
        first = opening.search(data, start)
        following = first and opening.search(data, first.end())
        if not (following or ended):
            if len(data) - start > MAX_TREE_BYTES:
                raise LimitError(f"a tree is larger than the limit of {MAX_TREE_BYTES >> 20} MB", name, line)
            block = stream.read(1 << 20)
            data, start, ended = data[start:] + block, 0, not block
            continue
        if not first:
            return
        if declared := _DECLARATION.search(data, start, first.start()):
            declaration = declared[0]
        limit = following.start() if following else len(data)
        end = data.find(closing, first.start(), limit)
        end = limit if end < 0 else end + len(closing)
        line += data.count(b"\n", start, first.start())
        yield Cut(name, number := number + 1, line, declaration, data[first.start() : end])
        line += data.count(b"\n", first.start(), end)
        start = end


def parse_element(cut: Cut) -> ElementTree.Element:
    try:
        return ElementTree.fromstring(cut.declaration + cut.xml)
    except ElementTree.ParseError as error:
        line = cut.line + error.position[0] - 1
        raise LambentError(f"the XML is broken: {ErrorString(error.code)}", cut.file, line) from None
    except (LookupError, ValueError) as error:
        raise LambentError(f"the XML cannot be decoded: {error}", cut.file, cut.line) from None
