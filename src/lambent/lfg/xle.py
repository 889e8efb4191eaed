"""XLE's Prolog output, read: a packed term is unpacked into its readings.

>>> (analysis,) = read_xle_text('''fstructure('x', [], [choice([A1,A2], 1)], [],
...     [cf(A1, eq(attr(var(0),'NUM'), sg)), cf(A2, eq(attr(var(0),'NUM'), pl))], []).''')
>>> [reading.fstructure for reading in analysis.readings]
[[NUM sg], [NUM pl]]
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from io import BytesIO
from itertools import islice
from typing import Any

from lambent.corpora.prolog import Compound, PrologTerm, Variable, read_clauses, show_term
from lambent.files import FilePath, decode_lines, name_of, read_bytes
from lambent.lfg.analysis import Analysis, Structures
from lambent.lfg.fstructures import FRAGMENTS, GOVERNABLE, NEW, Constituent
from lambent.lfg.notation.schemata import MEMBER, NULL, Governed
from lambent.lfg.solving.exporting import Exporter
from lambent.lfg.solving.feature_graphs import PRED, Clash, Graph, Predicate, Term, Workspace
from lambent.logic.errors import LambentError, NotationError
from lambent.record import Token

MAX_SOLUTIONS = 100  # that are unpacked from one term
MAX_CHOICES = 5000  # in one term

_LATIN = re.compile(rb"%.*coding: *((?:iso-8859|latin)-\d+)")
_Truths = dict[str, Any]


def read_xle(path: FilePath, limit: int = MAX_SOLUTIONS) -> Iterator[Analysis]:
    """The analysis of each `fstructure` term in a file, with its first `limit` readings."""
    data, name = read_bytes(path), name_of(path)
    if declared := _LATIN.match(data[:200]):  # as older versions of XLE write
        try:
            return read_xle_text(data.decode(declared[1].decode()), name, limit)
        except (LookupError, UnicodeError):
            raise LambentError("the file is not in the encoding that it declares", name, 1) from None
    return read_xle_text("\n".join(decode_lines(BytesIO(data), name)), name, limit)


def read_xle_text(text: str, name: str | None = None, limit: int = MAX_SOLUTIONS) -> Iterator[Analysis]:
    """A broken term gives a refused analysis, unless it is the first: then the file is taken to be something else."""
    number, has_term = 0, ["fstructure" in line for line in text.split("\n")]
    for line, term in read_clauses(text, name):
        if number and not has_term[line - 1]:  # such as the footer of XLE's web interface
            continue
        number += 1
        try:
            if isinstance(term, LambentError):
                raise term
            yield _analysis(term, str(number), limit)
        except LambentError as error:
            if number == 1:
                error.cause += "" if "XLE" in error.cause else "; this should be XLE's Prolog output"
                raise error.at(name, line) from None
            yield Analysis(
                id=str(number), text="", status="refused", reason=str(error.at(name, line)).partition("\n")[0]
            )
    if not number:
        raise LambentError("expected XLE's Prolog output, but there is no term", name)


def _analysis(term: PrologTerm, number: str, limit: int) -> Analysis:
    match term:
        case Compound("fstructure", (str(text), list(properties), list(choices), list(equal), list(facts), list(tree))):
            known = {p.name: p.args[0] for p in properties if isinstance(p, Compound) and isinstance(p.args[0], str)}
        case _:
            raise NotationError("expected XLE's term fstructure(Sentence, Properties, Choices, ..., CStructure)")
    analysis = Analysis(id=known.get("sentence_id", number), text=text, status="parsed", reason=known.get("reason"))
    if not facts and not tree:
        analysis.status, analysis.reason = (
            ("refused", analysis.reason or "XLE found no solution") if text.strip() else ("empty", None)
        )
        return analysis
    if len(choices) > MAX_CHOICES:
        raise LambentError(f"XLE's term has more than {MAX_CHOICES:,} choices")
    in_context = [_in_context(fact) for fact in facts + tree]
    selections = _selections(choices, equal)
    for truths in islice(selections, limit):
        try:
            tokens, reading = _Unpacker(
                [fact for context, fact in in_context if _is_true(context, truths)], text
            ).read()
        except (Clash, KeyError, RecursionError):
            raise NotationError("the facts of one of XLE's solutions contradict each other or are incomplete") from None
        if not analysis.readings or tokens == analysis.tokens:  # readings of one analysis share their tokens
            analysis.tokens = tokens
            analysis.readings.append(reading)
    if not analysis.readings:
        raise NotationError("XLE's choices leave no solution")
    if next(selections, None) is not None:
        analysis.reason = f"only the first {limit} of XLE's solutions were unpacked"
    analysis.status = "glued" if analysis.readings[0].cstructure.category == FRAGMENTS else "parsed"
    return analysis


def _in_context(term: PrologTerm) -> tuple[PrologTerm, Compound]:
    match term:
        case Compound("cf", (context, Compound() as fact)):
            return context, fact
    raise NotationError(f"expected XLE's cf(Context, Fact), not {show_term(term)[:60]}")


def _selections(choices: Sequence[PrologTerm], equivalences: Sequence[PrologTerm]) -> Iterator[_Truths]:
    """Each way to take one alternative of every choice whose context holds. A `select` fixes its choice."""
    truths: _Truths = {}
    selected = set()
    for equivalence in equivalences:
        match equivalence:
            case Compound("define", (Variable(name), context)):
                truths[name] = context
            case Compound("select", (Variable(name), 1)):
                selected.add(name)

    def select(index: int) -> Iterator[_Truths]:
        if index == len(choices):
            yield truths
            return
        match choices[index]:
            case Compound("choice", (list(alternatives), context)) if all(
                isinstance(a, Variable) for a in alternatives
            ):
                names = [alternative.name for alternative in alternatives]  # type: ignore[union-attr]
            case other:
                raise NotationError(f"expected XLE's choice([A1,A2], Context), not {show_term(other)[:60]}")
        options = [name for name in names if name in selected] or names
        for chosen in options if options and _is_true(context, truths) else [""]:
            truths.update({name: int(name == chosen) for name in names})
            yield from select(index + 1)

    return select(0)


def _is_true(context: PrologTerm, truths: _Truths, depth: int = 0) -> bool:
    match context:
        case int():
            return context == 1
        case Variable(name) if name in truths and depth < 100:
            return _is_true(truths[name], truths, depth + 1)
        case Compound("or", parts):
            return any(_is_true(part, truths, depth) for part in parts)
        case Compound("and", parts):
            return all(_is_true(part, truths, depth) for part in parts)
        case Compound("not", (part,)):
            return not _is_true(part, truths, depth)
    raise NotationError(f"expected one of XLE's contexts, not {show_term(context)[:60]}")


class _Unpacker:
    """Builds one reading from the facts that hold in it. Scope and subsumption facts add nothing to an f-structure."""

    def __init__(self, facts: Sequence[Compound], text: str) -> None:
        self.text, self.graph = text, Graph(Workspace())
        self.variables: dict[PrologTerm, int] = {}
        self.forms: dict[int, tuple[Predicate, list[tuple[Term, bool]]]] = {}
        self.tables: dict[str, dict[int, tuple[Any, ...]]] = {name: {} for name in _SHAPES}
        for fact in facts:
            self._add(fact)

    def _add(self, fact: Compound) -> None:
        match fact:
            case Compound("eq", (Compound("attr" | "proj", (holder, str(name))), value)) if name and name != MEMBER:
                self.graph.assign(self._term(holder), name, self._term(value))
            case Compound("eq", (one, other)):
                self.graph.unify(self._term(one), self._term(other))
            case Compound("in_set", (member, holder)):
                self.graph.include(self._term(holder), self._term(member))
            case Compound(name, arguments) if name in _SHAPES:
                shape = _SHAPES[name]
                if len(arguments) != len(shape) or not all(map(isinstance, arguments, shape)):
                    raise NotationError(f"this is not how XLE writes {name}: {show_term(fact)[:60]}")
                self.tables[name][arguments[0]] = arguments[1:]  # type: ignore[index]

    def _term(self, term: PrologTerm) -> Term:
        match term:
            case Compound("var", (int(number),)):
                return self.variables.setdefault(number, self.graph.space.node())
            case Compound("semform", (str() | int() as lemma, int(instance), list(thematic), list(others))):
                if instance not in self.forms:
                    arguments = [(self._term(a), own is thematic) for own in (thematic, others) for a in own]
                    self.forms[instance] = Predicate(str(lemma), -1, (), self.graph.space.node()), arguments
                return self.forms[instance][0]
            case str() | int() | float():
                return str(term)
        raise NotationError(f"expected one of XLE's values, not {show_term(term)[:60]}")

    def read(self) -> tuple[list[Token], Structures]:
        graph = self.graph
        tokens, positions = self._tokens()
        for instance, (predicate, arguments) in self.forms.items():
            holder = next((cell for _, cell in graph.structures() if graph.find(cell.get(PRED, "")) is predicate), {})
            predicate.arguments = tuple(Governed(self._path(holder, term), thematic) for term, thematic in arguments)
            if data := self.tables["semform_data"].get(instance):
                predicate.word = max((word for start, word in positions.values() if start <= data[1]), default=-1)
        names = {name for _, cell in graph.structures() for name in cell}
        graph.space.nondistributive = frozenset(names)  # XLE has already distributed the others
        graph.space.governable = frozenset(
            a.attributes[0] for p, _ in self.forms.values() for a in p.arguments if a.attributes
        )
        exporter = Exporter(graph, hidden=(MEMBER, "o::"))
        root = exporter.structure(self._term(Compound("var", (0,))))
        subtrees = self.tables["subtree"]
        tops = set(subtrees) - {node for _, *parts in subtrees.values() for node in parts}
        trees = [self._constituent(top, exporter, tokens, positions, set()) for top in sorted(tops)]
        tree = max(trees, key=lambda tree: tree.end - tree.start, default=Constituent("", 0, 0))
        projected = (graph.find(cell["o::"]) for _, cell in graph.structures() if "o::" in cell)
        marks = (mark for node in dict.fromkeys(projected) for mark in graph.attributes(node).get(MEMBER, ()))
        return tokens, Structures(tree, root, tuple(mark for mark in marks if isinstance(mark, str)))

    def _path(self, holder: Mapping[str, Any], argument: Term) -> tuple[str, ...]:
        """The function that an argument has in the f-structure of its semantic form."""
        find = self.graph.find
        names = [
            name.removeprefix(NEW) for name, value in holder.items() if name != MEMBER and find(value) == find(argument)
        ]
        governable = [name for name in names if name.startswith(GOVERNABLE)]
        return () if argument == NULL else tuple((governable or names)[:1])

    def _tokens(self) -> tuple[list[Token], dict[int, tuple[int, int]]]:
        """The tokens, and for each of XLE's numbers for them its place in XLE's count and among the tokens."""
        surface = sorted(self.tables["surfaceform"].items(), key=lambda item: (item[1][1:], item[0]))
        encoded = self.text.encode(errors="replace")
        in_bytes = any(end - 1 > len(self.text) for _, (_, _, end) in surface)
        tokens: list[Token] = []
        for _, (form, *ends) in surface:
            start, end = (len(encoded[: n - 1].decode(errors="ignore")) if in_bytes else n - 1 for n in ends)
            # The sentence has the word as written; XLE's form may be in lower case, or marked as `a_` is for `an`.
            is_apart = self.text[start:end].strip() and not (tokens and start < tokens[-1].end)
            tokens.append(Token(self.text[start:end] if is_apart else str(form), start, end))
        return tokens, {number: (data[1], word) for word, (number, data) in enumerate(surface)}

    def _constituent(
        self, node: int, exporter: Exporter, tokens: list[Token], positions: dict[int, tuple[int, int]], seen: set[int]
    ) -> Constituent:
        """Below a word, XLE has a tree of its stem and tags; that is left out."""
        if node in seen:
            raise Clash
        seen.add(node)
        phi = self.tables["phi"].get(node)
        structure = exporter.structure(self._term(phi[0])) if phi else None
        if node in self.tables["terminal"]:
            words = sorted(positions[number][1] for number in self.tables["terminal"][node][1] if number in positions)
            return Constituent("", words[0], words[-1] + 1) if words else Constituent("", 0, 0)
        category, left, right = self.tables["subtree"][node]
        numbers = [right]
        while left != "-" and len(numbers) <= len(self.tables["subtree"]):
            _, left, right = self.tables["subtree"][left]
            numbers.append(right)
        daughters = [self._constituent(number, exporter, tokens, positions, seen) for number in numbers[::-1]]
        name = category if isinstance(category, str) else show_term(category)
        daughters = [daughter for daughter in daughters if daughter.end > daughter.start]
        start, end = min((d.start for d in daughters), default=0), max((d.end for d in daughters), default=0)
        if any(daughter.category and not daughter.category.endswith("_BASE") for daughter in daughters):
            return Constituent(name, start, end, tuple(daughters), "", structure)
        if structure is not None and not name.endswith("_BASE"):
            structure.words += range(start, end)
        return Constituent(name, start, end, (), " ".join(token.form for token in tokens[start:end]), structure)


_SHAPES: dict[str, tuple[Any, ...]] = {
    "subtree": (int, str | Compound, int | str, int),
    "terminal": (int, str | int, list),
    "phi": (int, Compound),
    "semform_data": (int, int, int, int),
    "surfaceform": (int, str | int, int, int),
}
