"""A lexicon as a table in HTML, which is what Jupyter shows of a grammar.

>>> from lambent.logic.types import Atom
>>> "<td>&lt;b&gt;</td><td><code>np</code></td>" in lexicon_html("goal s", [("<b>", [Atom("np")], "")])
True
"""

from collections.abc import Sequence
from html import escape

from lambent.logic.notation import show_type
from lambent.logic.types import CalculusName, Type

MAX_ROWS = 200
Row = tuple[str, Sequence[Type], str]  # a word, some of its types, and their meaning if they have one


def lexicon_html(caption: str, rows: Sequence[Row], notation: CalculusName = "lambek", logic: str = "") -> str:
    lines = []
    for word, types, meaning in rows[:MAX_ROWS]:
        shown = ", ".join(show_type(type_, notation, unicode=True) for type_ in types)
        cells = "".join(f"<td><code>{escape(text)}</code></td>" for text in (shown, meaning) if text)
        lines.append(f"<tr><td>{escape(word)}</td>{cells}</tr>")
    if len(rows) > MAX_ROWS:
        lines.append(f"<tr><td>… and {len(rows) - MAX_ROWS:,} more</td></tr>")
    # MathJax would take a word such as `$` for the start of a formula.
    table = f'<table class="tex2jax_ignore mathjax_ignore"><caption>{escape(caption)}</caption>{"".join(lines)}</table>'
    return table + (f"<pre>{escape(logic)}</pre>" if logic else "")
