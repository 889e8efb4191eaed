r"""Drawings as TikZ, and any text as LaTeX that pdfLaTeX, XeLaTeX and LuaLaTeX all compile.

>>> print(escape("$5 & 10% → λx"))
\$5 \& 10\% \ensuremath{\to} \ensuremath{\lambda}x
>>> print(escape("\x1b猫"))
\ensuremath{\boxdot}\nonlatin{猫}{1}
"""

from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

import regex

from lambent.formats.characters import printable
from lambent.formats.pictures.drawing import Label, Line, Mark, Span, Style, Text
from lambent.formats.pictures.svg import SVG

MACROS = (files("lambent.formats.pictures") / "macros.tex").read_text("utf-8")
HEADER = rf"""\documentclass{{article}}
\usepackage[a4paper,landscape,margin=15mm]{{geometry}}
{MACROS}\pagestyle{{empty}}
\begin{{document}}\null

"""
FOOTER = "\\end{document}\n"

_MATHS = {
    "\\": r"\backslash",
    "{": r"\{",
    "}": r"\}",
    "<": "<",
    ">": ">",
    "|": "|",
    "~": r"\sim",
    "→": r"\to",
    "←": r"\leftarrow",
    "↑": r"\uparrow",
    "↓": r"\downarrow",
    "⇒": r"\Rightarrow",
    "⊢": r"\vdash",
    "⊸": r"\multimap",
    "◇": r"\Diamond",
    "□": r"\Box",
    "•": r"\bullet",
    "∘": r"\circ",
    "·": r"\cdot",
    "×": r"\times",
    "⋆": r"\star",
    "⋮": r"\vdots",
    "⟨": r"\langle",
    "⟩": r"\rangle",
    "∈": r"\in",
    "∀": r"\forall",
    "∃": r"\exists",
    "¬": r"\neg",
    "λ": r"\lambda",
    "π": r"\pi",
    "Φ": r"\Phi",
    "\ufffd": r"\boxdot",  # LuaTeX takes the replacement character for broken UTF-8
    **{lowered: f"_{digit}" for digit, lowered in enumerate("₀₁₂₃₄₅₆₇₈₉")},
    **{raised: f"^{digit}" for digit, raised in enumerate("⁰¹²³⁴⁵⁶⁷⁸⁹")},
}
_SIGNS = {
    **{sign: rf"\ensuremath{{{maths}}}" for sign, maths in _MATHS.items()},
    **{sign: f"\\{sign}" for sign in "$&%#_"},
    **{sign: f"{{{sign}}}" for sign in "[]*"},  # after a command they would be read as its options
    "^": r"\^{}",
    '"': r"\textquotedbl{}",
    "`": r"\`{}",
    "\xa0": "~",
}
# What pdfLaTeX has in its T1 fonts: most of Latin-1 and Latin Extended-A, and common punctuation.
_LATIN = r" -~\xa0¡£§«°»¿-ĥĨ-ķĹ-ľŁ-ňŊ-ťŨ-žȘ-ț–—‘’‚“”„…‹›€"
_SPECIAL = regex.compile(
    rf"(?P<sign>[{regex.escape(''.join(_SIGNS))}])|(?P<ligature>([-,'])(?=\3))"
    rf"|[^{_LATIN}{regex.escape(''.join(_SIGNS))}]+"
)
_ARROW = regex.compile(r"─([^─→ ]+)→")
_FONTS: dict[Style, str] = {
    "plain": "{}",
    "word": r"\textbf{{\strut {}}}",
    "type": r"\textsf{{{}}}",
    "label": r"{{\footnotesize {}}}",
    "rule": r"{{\scriptsize {}}}",
    "note": r"{{\small {}}}",
}


def escape(text: str) -> str:
    r"""Any text as LaTeX for text mode. Other scripts go in `\nonlatin`, which `MACROS` defines."""

    def spell(found: regex.Match[str]) -> str:
        if found["sign"]:
            return _SIGNS[found[0]]
        if found["ligature"]:
            return rf"{found[0]}\/"
        return rf"\nonlatin{{{found[0]}}}{{{len(found[0])}}}"

    return _SPECIAL.sub(spell, printable(text))


def typeset(label: Label) -> str:
    r"""A label as LaTeX for text mode.

    >>> print(typeset((Span("np ─su→ s", "type"),)))
    \textsf{np \labelled{su} s}
    """
    return "".join(_FONTS[span.style].format(_spelled(span)) for span in label)


def _spelled(span: Span) -> str:
    pieces = _ARROW.split(span.text) if span.style == "type" else [span.text]
    return "".join(rf"\labelled{{{escape(piece)}}}" if n % 2 else escape(piece) for n, piece in enumerate(pieces))


def fitted(picture: str) -> str:
    """A picture as a paragraph of its own, shrunk if it is larger than the page."""
    return f"\\fitted{{%\n{picture}}}\n"


def document(paragraphs: Iterable[str]) -> Iterator[str]:
    """The parts of a whole document, as a stream."""
    yield HEADER
    yield from (f"{paragraph}\n" for paragraph in paragraphs)
    yield FOOTER


class Latex:
    bar = SVG.bar
    stretch = 1.0
    width = 115

    def measure(self, label: Label) -> float:
        """As in SVG, but that an arrow goes under its label, and that TeX's brackets and slashes are wider."""
        spans = tuple(Span(_ARROW.sub(r"\1 ", span.text), span.style) for span in label)
        return SVG.measure(spans) + sum(span.text.count(sign) for span in spans for sign in "()/\\") / 4

    def render(self, marks: Sequence[Mark]) -> str:
        return "\n".join(
            [
                r"\begin{tikzpicture}[x=0.6em, y=-1.4em, rounded corners=3pt, inner sep=0pt]",
                *(_line(mark) for mark in marks if isinstance(mark, Line)),
                *(self._text(mark) for mark in marks if isinstance(mark, Text)),
                r"\end{tikzpicture}",
            ]
        )

    def _text(self, text: Text) -> str:
        x, anchor = (text.x + self.measure(text.label) / 2, "mid") if text.centred else (text.x, "mid west")
        cover = ", fill=white, inner sep=1pt" if all(span.style == "label" for span in text.label) else ""
        return rf"\node[anchor={anchor}{cover}] at ({x:.2f},{text.y:.2f}) {{{typeset(text.label)}}};"


def _line(line: Line) -> str:
    path = " -- ".join(f"({x:.2f},{y:.2f})" for x, y in line.points)
    return rf"\draw{'[-stealth]' if line.arrow else ''} {path};"


LATEX = Latex()
