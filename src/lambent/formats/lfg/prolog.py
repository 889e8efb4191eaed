"""An LFG analysis in XLE's Prolog format. Several readings are packed as the alternatives of one choice.

>>> from lambent.lfg.charts.fragments import token
>>> from lambent.record import Token
>>> tokens = [Token("eh", 0, 2)]
>>> text = to_prolog(Analysis(id="1", text="eh", status="glued", tokens=tokens, readings=[token(0, "eh")]))
>>> [line.strip() for line in text.splitlines() if "attr" in line]
["cf(1,eq(attr(var(0),'TOKEN'),'eh'))"]
"""

from collections.abc import Iterator
from itertools import count

from lambent.corpora.prolog import quote
from lambent.lfg.analysis import Analysis, Structures
from lambent.lfg.fstructures import Constituent, FStructure, FValue, SemanticForm
from lambent.lfg.notation.schemata import NULL

HEADER = "% -*- coding: utf-8 -*-\n\n"


def to_prolog(analysis: Analysis) -> str:
    """One `fstructure` term. A file begins with `HEADER`."""
    readings, writer = analysis.readings, _Writer(analysis)
    contexts = [f"A{number}" for number in range(1, len(readings) + 1)] if len(readings) > 1 else ["1"]
    for context, reading in zip(contexts, readings, strict=False):
        writer.add(context, reading)
    properties = {
        "markup_free_sentence": analysis.text,
        "sentence_id": analysis.id,
        "status": analysis.status,
        "word_count": str(len(analysis.tokens)),
        "statistics": f"{len(readings)} solutions",
        **({"rootcategory": readings[0].cstructure.category} if readings else {}),
        **({"reason": analysis.reason} if analysis.reason else {}),
    }
    surface = (
        f"cf(1,surfaceform({number},{quote(token.form)},{writer.place(number - 1, number)}))"
        for number, token in enumerate(analysis.tokens if readings else (), 1)
    )
    lists = {
        "Properties": [f"{quote(name)}({quote(value)})" for name, value in properties.items()],
        "Choices": [f"choice([{','.join(contexts)}], 1)"] if len(readings) > 1 else [],
        "Equivalences": [],
        "Constraints": writer.constraints,
        "C-Structure": [*writer.tree, *surface],
    }
    parts = (f"\t% {name}:\n\t[\n\t" + ",\n\t".join(items) + "\n\t]" for name, items in lists.items())
    return f"fstructure({quote(analysis.text)},\n" + ",\n".join(parts) + ").\n\n"


class _Writer:
    def __init__(self, analysis: Analysis) -> None:
        self.analysis, self.context = analysis, "1"
        self.constraints: list[str] = []
        self.tree: list[str] = []
        self.numbers: dict[FStructure | SemanticForm, int] = {}
        self.variables, self.instances, self.nodes = count(1), count(), count(len(analysis.tokens) + 1)
        self.heads: dict[int, FStructure] = {}

    def place(self, start: int, end: int) -> str:
        """Where words stand. XLE counts bytes, from 1."""
        text, tokens = self.analysis.text, self.analysis.tokens
        return ",".join(str(len(text[:offset].encode()) + 1) for offset in (tokens[start].start, tokens[end - 1].end))

    def add(self, context: str, reading: Structures) -> None:
        self.context, structures = context, reading.fstructure.walk()
        self.numbers = {part: next(self.variables) if index else 0 for index, part in enumerate(structures)}
        self.heads = {word: part for part in structures for word in part.words}
        self.constraints += (f"cf({context},{fact})" for part in structures for fact in self._facts(part))
        scopes = [
            [self._value(own, own) for own in pair] for pair in reading.scopes if set(pair) <= self.numbers.keys()
        ]
        self.constraints += (f"cf({context},scopes({wide},{narrow}))" for wide, narrow in scopes)
        self._constituent(reading.cstructure)
        if reading.marks:
            holder, marks = next(self.variables), next(self.variables)
            facts = (
                f"eq(proj(var({holder}),'o::'),var({marks}))",
                *(f"in_set({quote(m)},var({marks}))" for m in reading.marks),
            )
            self.constraints += (f"cf({context},{fact})" for fact in facts)

    def _facts(self, structure: FStructure) -> Iterator[str]:
        variable = self._value(structure, structure)
        for name, value in structure.attributes.items():
            relation = "proj" if name.endswith("::") else "attr"
            yield f"eq({relation}({variable},{quote(name)}),{self._value(value, structure)})"
        for member in structure.members:
            yield f"in_set({self._value(member, structure)},{variable})"

    def _value(self, value: FValue | None, holder: FStructure) -> str:
        if isinstance(value, FStructure):
            return f"var({self.numbers[value]})"
        if not isinstance(value, SemanticForm):
            return quote(value or NULL)
        if value not in self.numbers:
            self.numbers[value] = instance = next(self.instances)
            if value.word >= 0:
                start, end = self.place(value.word, value.word + 1).split(",")
                self._note(f"semform_data({instance},{value.word + 1},{start},{start if holder.is_dropped else end})")
        lists = (",".join(self._argument(holder, path) for path in own) for own in (value.arguments, value.nonthematic))
        return "semform({},{},[{}],[{}])".format(quote(value.lemma), self.numbers[value], *lists)

    def _argument(self, holder: FStructure, path: str) -> str:
        value: FValue | None = holder
        for attribute in path.split():
            value = value.get(attribute) if isinstance(value, FStructure) else None
        return self._value(value if isinstance(value, FStructure) else None, holder)

    def _note(self, fact: str) -> None:
        self.tree.append(f"cf({self.context},{fact})")

    def _constituent(self, node: Constituent) -> int:
        """XLE's trees are binary: each node has its last daughter, and a partial node with those before it."""
        structure = node.fstructure if node.daughters else self.heads.get(node.start)
        daughters = [self._constituent(daughter) for daughter in node.daughters]
        numbers = []
        if not daughters:
            numbers = daughters = [next(self.nodes)]
            words = ",".join(str(word + 1) for word in range(node.start, node.end))
            self._note(f"terminal({daughters[0]},{quote(node.form)},[{words}])")
        left: int | str = "-"
        for daughter in list(daughters):
            numbers = [*numbers, number := next(self.nodes)]
            self._note(f"subtree({number},{quote(node.category)},{left},{daughter})")
            left = number
        if structure and structure in self.numbers:
            for number in numbers:
                self._note(f"phi({number},var({self.numbers[structure]}))")
        return numbers[-1]
