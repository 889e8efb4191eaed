"""XML elements as text, for formats that are written a sentence at a time.

>>> print(element("rule", {"cat": "N"}, [element("lf", {"word": "<b>", "start": 0})]))
<rule cat="N">
<lf word="&lt;b&gt;" start="0"/>
</rule>
"""

import html
from collections.abc import Mapping, Sequence

from lambent.formats.characters import printable

DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'


def escape(text: str) -> str:
    """Any text as the content or an attribute of an XML or HTML element."""
    return html.escape(printable(text))


def element(name: str, attributes: Mapping[str, object], children: Sequence[str] = ()) -> str:
    """An attribute whose value is None is left out."""
    start = name + "".join(f' {key}="{escape(str(value))}"' for key, value in attributes.items() if value is not None)
    return "\n".join([f"<{start}>", *children, f"</{name}>"]) if children else f"<{start}/>"
