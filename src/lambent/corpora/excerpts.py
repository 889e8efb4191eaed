"""An excerpt is the text of one sentence, with the file and the line where it starts.

>>> import io
>>> [(file, line, text)] = tagged_lines(io.BytesIO(b"Our bank\\n\\nAda|NNP|N\\n# the end"), "bank.txt")
>>> sentence_id(file, line), text
('bank:3', 'Ada|NNP|N')
"""

from collections.abc import Iterator
from pathlib import PurePath
from typing import IO

from lambent.files import decode_lines

Excerpt = tuple[str, int, str]


def sentence_id(file: str, line: int) -> str:
    """The id of a sentence that has none of its own."""
    return f"{PurePath(file).name.partition('.')[0]}:{line}"


def tagged_lines(stream: IO[bytes], name: str) -> Iterator[Excerpt]:
    """The sentences of a file that has one a line, as `word|tag|...`. Comments and a title start without a bar."""
    started = False
    for number, line in enumerate(decode_lines(stream, name), 1):
        first = next(iter(line.split(None, 1)), "")
        if "|" in first or (first and started and not first.startswith(("#", "%"))):
            started = True
            yield name, number, line
