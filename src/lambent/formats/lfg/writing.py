"""The entry of an LFG analysis in a format of the one table."""

from lambent.formats.lfg.json import to_json
from lambent.formats.lfg.pictures import KINDS, draw
from lambent.formats.lfg.prolog import to_prolog
from lambent.formats.pictures.svg import SVG, spooled
from lambent.lfg.analysis import Analysis
from lambent.logic.errors import LambentError
from lambent.record import Record

_SHOWN = {"text": "both", "svg": "both", "latex": "both", "proof": "glue"}


def entry(record: Record, name: str, kind: str, suffix: str, width: float | None) -> bytes:
    """A picture is in the medium of its `suffix`."""
    if not isinstance(record, Analysis):
        raise LambentError(f"the format {name} is for LFG analyses")
    if name == "json":
        return to_json(record) + b"\n"
    if name == "xle":
        return to_prolog(record).encode()
    if (shown := _SHOWN.get(name, kind)) not in KINDS:
        raise LambentError(
            f"an LFG analysis has no format {name}; it has json, xle, text, svg, latex, {', '.join(KINDS[1:])}"
        )
    picture = draw(record, shown, width=width)
    if suffix == ".svg":
        return spooled(picture.marks(SVG)).encode()
    return ("".join(picture.paragraphs()) if suffix == ".tex" else f"{picture.text()}\n\n").encode()
