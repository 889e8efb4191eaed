"""A tree of inference steps, laid out as in a textbook, and folded into numbered parts where it is too large.

>>> from lambent.formats.pictures.terminal import TERMINAL
>>> leaves = Step((Span("A → B"),)), Step((Span("A"),))
>>> (marks,) = Tree(Step((Span("B"),), "→E", leaves)).draw(TERMINAL, 80)
>>> print(TERMINAL.render(marks))
A → B   A
───────── →E
    B
"""

from collections.abc import Iterator
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from lambent.formats.pictures.drawing import Label, Line, Mark, Medium, Span, Text, wrapped
from lambent.formats.pictures.latex import LATEX, escape, typeset

_GAP = 3  # cells between premises
_SPARE = 12  # cells that a wrapped conclusion leaves for the name of the rule below it
_MAX_DEPTH = 12  # steps in one part


class Step(Struct, frozen=True):
    """A conclusion with its premises. It has a bar unless `rule` is None; `summary` stands for it when it is folded."""

    label: Label
    rule: str | None = None
    premises: tuple["Step", ...] = ()
    summary: str = "⋮"


class Tree(Struct, frozen=True):
    """A proof stands on its conclusion; a CCG derivation is `hanging` from its words."""

    root: Step
    hanging: bool = False

    def draw(self, medium: Medium, width: float) -> list[list[Mark]]:
        """The marks of each part."""
        layout = _Layout(medium, width, self.hanging)
        drawings = []
        for name, frame in layout.parts(self.root):
            heading = [Text(0, -0.5, (Span(name, "label"),))] if name else []
            drawings.append([*heading, *layout.marks(frame, 0, 0)])
        return drawings

    def typeset(self, width: float) -> list[str]:
        """Each part as nested LaTeX macros, which are easier to edit than a drawing."""
        macro = r"\ccgstep" if self.hanging else r"\proofstep"
        parts = _Layout(LATEX, width, self.hanging).parts(self.root)
        return [(rf"{escape(name)}\quad" if name else "") + _typeset(frame, macro, "") for name, frame in parts]


class _Frame(Struct, frozen=True):
    """A step with its measures. Each pair is a stretch across, from the frame's left edge."""

    step: Step
    lines: list[Label]
    premises: list["_Frame"]
    starts: list[float]
    conclusion: tuple[float, float]
    bar: tuple[float, float]
    width: float
    height: float
    depth: int
    hides: "_Frame | None" = None


class _Layout(Struct):
    medium: Medium
    width: float
    hanging: bool

    def parts(self, root: Step) -> list[tuple[str, _Frame]]:
        """The main part, which has no name, and then the folded ones in order of mention."""
        hidden = [self.fold(root)]

        def numbered(frame: _Frame) -> _Frame:
            if frame.hides:
                hidden.append(frame.hides)
                return self.mention(frame.hides, len(hidden) - 1)
            return self.frame(frame.step, [numbered(premise) for premise in frame.premises])

        return [(f"({number})" if number else "", numbered(frame)) for number, frame in enumerate(hidden)]

    def fold(self, step: Step) -> _Frame:
        """Fold the largest premises of each step until it fits: first to their conclusions, then to their names."""
        premises = [self.fold(premise) for premise in step.premises]
        if self.width < float("inf"):
            premises = [self.folded(premise) if premise.depth >= _MAX_DEPTH else premise for premise in premises]
        for change in (self.folded, self.named):
            for position in sorted(range(len(premises)), key=lambda position: -premises[position].width):
                if self.frame(step, premises).width > self.width:
                    premises[position] = min(premises[position], change(premises[position]), key=lambda it: it.width)
        return self.frame(step, premises)

    def folded(self, frame: _Frame) -> _Frame:
        if frame.depth < 2:
            return frame
        return self.frame(Step(frame.step.label), [self.mention(frame)])

    def named(self, frame: _Frame) -> _Frame:
        if frame.step.rule is None and frame.premises and frame.premises[0].hides:  # it is folded already
            return frame.premises[0]
        return self.mention(frame) if frame.premises else frame

    def mention(self, hidden: _Frame, number: int = 99) -> _Frame:
        label = Span(f"{hidden.step.summary} ", "note"), Span(f"({number})", "label")
        return replace(self.frame(Step(label), []), hides=hidden)

    def frame(self, step: Step, premises: list[_Frame]) -> _Frame:
        name = self.medium.measure((Span(step.rule, "rule"),)) + self.medium.bar if step.rule else 0
        lines = wrapped(step.label, self.width - max(name, _SPARE), self.medium)
        size = max(map(self.medium.measure, lines))
        *starts, total = accumulate((premise.width + _GAP for premise in premises), initial=0.0)
        total = max(0, total - _GAP)
        left, right = 0.0, total
        if premises and not self.hanging:
            left, right = premises[0].conclusion[0], starts[-1] + premises[-1].conclusion[1]
        length = max(right - left, size, name + 2 if self.hanging and name else 0)
        start = self.centre(length, left, right)
        shift = max(0, -start)
        start += shift
        end = start + length - (name if self.hanging else 0)
        begin = self.centre(size, start, start + length)
        above = max((premise.height for premise in premises), default=0)
        height = above + len(lines) + (0 if step.rule is None else self.medium.bar)
        depth = 1 + max((premise.depth for premise in premises), default=-1)
        starts, width = [x + shift for x in starts], max(total + shift, end + name)
        return _Frame(step, lines, premises, starts, (begin, begin + size), (start, end), width, height, depth)

    def centre(self, size: float, left: float, right: float) -> float:
        """Where something starts if it is to be in the middle, as nearly as the medium's grain allows."""
        return left + (right - left - size) / 2 // self.medium.bar * self.medium.bar

    def marks(self, frame: _Frame, x: float, y: float) -> Iterator[Mark]:
        above = max((premise.height for premise in frame.premises), default=0)
        for start, premise in zip(frame.starts, frame.premises, strict=True):
            yield from self.marks(premise, x + start, y if self.hanging else y + above - premise.height)
        if frame.step.rule is not None:
            level, (start, end) = y + above + self.medium.bar / 2, frame.bar
            yield Line(((x + start, level), (x + end - 0.01, level)))
            if frame.step.rule:
                yield Text(x + end + self.medium.bar, level, (Span(frame.step.rule, "rule"),))
        for row, line in enumerate(frame.lines, -len(frame.lines)):
            start = self.centre(self.medium.measure(line), *frame.conclusion)
            yield Text(x + start, y + frame.height + row + 0.5, line, centred=True)


def _typeset(frame: _Frame, macro: str, indent: str) -> str:
    lines = r"\\".join(map(typeset, frame.lines))
    conclusion = rf"\shortstack{{{lines}}}" if len(frame.lines) > 1 else lines
    if frame.step.rule is None and not frame.premises:
        return conclusion
    premises = f"\\also\n{indent}  ".join(_typeset(premise, macro, f"{indent}  ") for premise in frame.premises)
    if frame.depth > 1:
        premises = f"%\n{indent}  {premises}"
    rule = "[0pt]{}" if frame.step.rule is None else f"{{{escape(frame.step.rule)}}}"
    return f"{macro}{rule}{{{conclusion}}}{{{premises}}}"
