"""A tree of inference steps, laid out as in a textbook, and folded into numbered parts where it is too large.

>>> from lambent.formats.pictures.terminal import TERMINAL
>>> leaves = TreeStep((Span("A → B"),)), TreeStep((Span("A"),))
>>> (marks,) = ProofTree(TreeStep((Span("B"),), "→E", leaves)).draw(TERMINAL, 80)
>>> print(TERMINAL.render(marks))
A → B   A
───────── →E
    B
"""

from msgspec import Struct
from msgspec.structs import replace

from lambent.formats.pictures.drawing import Label, Line, Mark, Medium, Span, Text, wrapped
from lambent.formats.pictures.latex import LATEX, escape, typeset

UNFOLDED = float("inf")  # the width at which nothing is folded
_GAP = 3  # cells between premises
_SPARE = 12  # cells that a wrapped conclusion leaves for the name of the rule below it
_MAX_DEPTH = 12  # steps in one part


class TreeStep(Struct, frozen=True):
    """A conclusion with its premises. It has a bar unless `rule` is None; `summary` stands for it when it is folded."""

    label: Label
    rule: str | None = None
    premises: tuple["TreeStep", ...] = ()
    summary: str = "⋮"


class ProofTree(Struct, frozen=True):
    """A proof stands on its conclusion; a CCG derivation is `hanging` from its words."""

    root: TreeStep
    hanging: bool = False

    def draw(self, medium: Medium, width: float) -> list[list[Mark]]:
        """The marks of each part."""
        layout = _Layout(medium, width, self.hanging)
        drawings = []
        for name, frame in layout.parts(self.root):
            marks: list[Mark] = [Text(0, -0.5, (Span(name, "label"),))] if name else []
            layout.draw(frame, 0, 0, marks)
            drawings.append(marks)
        return drawings

    def typeset(self, width: float) -> list[str]:
        """Each part as nested LaTeX macros, which are easier to edit than a drawing."""
        macro = r"\ccgstep" if self.hanging else r"\proofstep"
        parts = _Layout(LATEX, width, self.hanging).parts(self.root)
        return [(rf"{escape(name)}\quad" if name else "") + _typeset(frame, macro, "") for name, frame in parts]


class _Frame(Struct, frozen=True):
    """A step with its measures. Each pair is a stretch across, from the frame's left edge.

    A frame that stands for a folded part `hides` it, and a frame `is_whole` if nothing in it does.
    """

    step: TreeStep
    lines: list[Label]
    premises: list["_Frame"]
    starts: list[float]
    conclusion: tuple[float, float]
    bar: tuple[float, float]
    width: float
    height: float
    depth: int
    is_whole: bool
    hides: "_Frame | None" = None


class _Layout(Struct):
    medium: Medium
    width: float
    hanging: bool

    def parts(self, root: TreeStep) -> list[tuple[str, _Frame]]:
        """The main part, which has no name, and then the folded ones in order of mention."""
        hidden = [self.fold(root)]

        def numbered(frame: _Frame) -> _Frame:
            if frame.is_whole:
                return frame
            if frame.hides:
                hidden.append(frame.hides)
                return self.mention(frame.hides, len(hidden) - 1)
            return self.frame(frame.step, [numbered(premise) for premise in frame.premises])

        return [(f"({number})" if number else "", numbered(frame)) for number, frame in enumerate(hidden)]

    def fold(self, step: TreeStep) -> _Frame:
        """Fold the largest premises of each step until it fits: first to their conclusions, then to their names."""
        premises = [self.fold(premise) for premise in step.premises]
        frame = self.frame(step, premises)
        if frame.depth > _MAX_DEPTH and self.width < UNFOLDED:
            premises = [self.folded(premise) if premise.depth >= _MAX_DEPTH else premise for premise in premises]
            frame = self.frame(step, premises)
        for change in (self.folded, self.named) if frame.width > self.width else ():
            for position, premise in sorted(enumerate(premises), key=lambda it: -it[1].width):
                if frame.width > self.width and (smaller := change(premise)).width < premise.width:
                    premises[position] = smaller
                    frame = self.frame(step, premises)
        return frame

    def folded(self, frame: _Frame) -> _Frame:
        if frame.depth < 2:
            return frame
        return self.frame(TreeStep(frame.step.label), [self.mention(frame)])

    def named(self, frame: _Frame) -> _Frame:
        if frame.step.rule is None and frame.premises and frame.premises[0].hides:  # it is folded already
            return frame.premises[0]
        return self.mention(frame) if frame.premises else frame

    def mention(self, hidden: _Frame, number: int = 99) -> _Frame:
        label = Span(f"{hidden.step.summary} ", "note"), Span(f"({number})", "label")
        return replace(self.frame(TreeStep(label), []), is_whole=False, hides=hidden)

    def frame(self, step: TreeStep, premises: list[_Frame]) -> _Frame:
        medium = self.medium
        name = medium.measure((Span(step.rule, "rule"),)) + medium.bar if step.rule else 0
        lines, size = [step.label], medium.measure(step.label)
        if size > (room := self.width - max(name, _SPARE)):
            lines = wrapped(step.label, room, medium)
            size = max(map(medium.measure, lines))
        height = len(lines) + (0 if step.rule is None else medium.bar)
        starts: list[float] = []
        total, above, depth, is_whole = 0.0, 0.0, 0, True
        for premise in premises:
            starts.append(total + _GAP if starts else 0)
            total, is_whole = starts[-1] + premise.width, is_whole and premise.is_whole
            above, depth = max(above, premise.height), max(depth, premise.depth + 1)
        left, right = 0.0, total
        if premises and not self.hanging:
            left, right = premises[0].conclusion[0], starts[-1] + premises[-1].conclusion[1]
        length = max(right - left, size, name + 2 if self.hanging and name else 0)
        start = self.centre(length, left, right)
        if start < 0:
            starts, total, start = [x - start for x in starts], total - start, 0
        end = start + length - (name if self.hanging else 0)
        begin = self.centre(size, start, start + length)
        conclusion, width = (begin, begin + size), max(total, end + name)
        return _Frame(step, lines, premises, starts, conclusion, (start, end), width, above + height, depth, is_whole)

    def centre(self, size: float, left: float, right: float) -> float:
        """Where something starts if it is to be in the middle, as nearly as the medium's grain allows."""
        return left + (right - left - size) / 2 // self.medium.bar * self.medium.bar

    def draw(self, frame: _Frame, x: float, y: float, marks: list[Mark]) -> None:
        """Add the marks of a frame whose top left corner is at `x` and `y`."""
        rule, bar = frame.step.rule, self.medium.bar
        row = y + frame.height - len(frame.lines)
        above = row if rule is None else row - bar
        for start, premise in zip(frame.starts, frame.premises, strict=True):
            self.draw(premise, x + start, y if self.hanging else above - premise.height, marks)
        if rule is not None:
            level, (start, end) = above + bar / 2, frame.bar
            marks.append(Line(((x + start, level), (x + end - 0.01, level))))
            if rule:
                marks.append(Text(x + end + bar, level, (Span(rule, "rule"),)))
        for number, line in enumerate(frame.lines):
            start = self.centre(self.medium.measure(line), *frame.conclusion)
            marks.append(Text(x + start, row + number + 0.5, line, centred=True))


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
