"""XML elements as text, for formats that are written a sentence at a time.

>>> print(element("rule", {"cat": "N"}, [element("lf", {"word": "<b>", "start": 0})]))
<rule cat="N">
<lf word="&lt;b&gt;" start="0"/>
</rule>
"""

from collections.abc import Mapping, Sequence

from lambent.formats.pictures.svg import escape

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def element(name: str, attributes: Mapping[str, object], children: Sequence[str] = ()) -> str:
    """An attribute whose value is None is left out."""
    start = name + "".join(f' {key}="{escape(str(value))}"' for key, value in attributes.items() if value is not None)
    return "\n".join([f"<{start}>", *children, f"</{name}>"]) if children else f"<{start}/>"
