r"""A LaTeX document of pictures: `HEADER`, the paragraphs of each record, and `FOOTER`.

>>> print(*write_paragraphs([Record(id="1", text="", calculus="ccg", status="empty")], "proof"), sep="", end="")
\noindent {\small 1  }\par\nobreak\smallskip
\noindent {\small empty}\par\nobreak\smallskip
\bigskip
"""

from collections.abc import Iterable, Iterator

from lambent.formats.pictures.latex import FOOTER, HEADER, typeset
from lambent.formats.pictures.picture import Kind
from lambent.formats.pictures.writers import contents
from lambent.record import Record

__all__ = ["FOOTER", "HEADER", "write_paragraphs"]


def write_paragraphs(records: Iterable[Record], kind: Kind, width: float | None = None) -> Iterator[str]:
    for record in records:
        for captions, picture in contents(record, kind, width):
            yield from (f"\\noindent {typeset(caption)}\\par\\nobreak\\smallskip\n" for caption in captions)
            yield from picture.paragraphs() if picture else ("\\bigskip\n",)
