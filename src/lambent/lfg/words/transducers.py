r"""Finite-state morphology, run by `kfst`: tokenisers cut a token into words, and analysers a word into stem and tags.

A transducer is AT&T or Prolog text, as xfst, foma and HFST write it. It is applied from its lower side to its upper.

>>> _pieces(_read("0\t1\tx\tx\n1\t2\t+Pl\ts\n2", "x.att").apply("xs")[0])
['x', '+Pl']
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, groupby, islice, pairwise

from lambent.extras import require
from lambent.files import name_of, read_text
from lambent.lfg.gluing.tree_scores import TreeScores
from lambent.lfg.notation.compiling import LfgGrammar
from lambent.lfg.notation.morphology_section import Cascade
from lambent.lfg.solving.quick_check import QuickCheck
from lambent.lfg.words.lookup import Lattice, Lexeme, Lookup, Terminal, normal_forms
from lambent.logic.errors import LambentError
from lambent.record import Token

MAX_LETTERS = 100  # in a token that is analysed
MAX_OUTPUTS = 64  # of a transducer for one string
TOKEN_BOUNDARIES = ("TB", "@")  # the second is the older

# Positions are numbered sparsely at first, so that those of words fit inside a token and those of morphemes in a word.
_TOKEN, _WORD = 1 << 60, 1 << 40
_EPSILON, _IDENTITY, _UNKNOWN = "@0@", "@_IDENTITY_SYMBOL_@", "@_UNKNOWN_SYMBOL_@"
_STRING = r'"((?:[^"\\]|\\.)*)"'
_FACT = re.compile(rf"(arc|final|symbol)\([^,]+,\s*(\d+)?(?:,\s*(\d+),\s*)?(?:{_STRING}(?::{_STRING})?)?[^)]*\)\.")
_PROLOG_SYMBOLS = {"0": _EPSILON, "%0": "0", "%?": "?", "?": _UNKNOWN}
_MORPHEME = re.compile(r"\+?[^+]+|\+")

Symbols = tuple[str, ...]


class _Transducer:
    def __init__(self, rows: list[list[str]]) -> None:
        """Rows of AT&T's table, with the input before the output."""
        require("morphology", "kfst")
        from kfst import FST

        escaped = ("\t".join(row).replace(" ", "@_SPACE_@") for row in rows)
        self._machine = FST.from_att_code("\n".join(escaped))

    def apply(self, text: str) -> list[Symbols]:
        paths = self._machine.run_fst(self._machine.split_to_symbols(text), keep_non_final=False)
        try:
            outputs = [state.output_symbols for _, _, state in islice(paths, MAX_OUTPUTS)]
        except RecursionError:  # it has a loop that reads nothing
            return []
        return list(dict.fromkeys(tuple(symbol.get_symbol() for symbol in output) for output in outputs))


def _read(text: str, name: str) -> _Transducer:
    """HFST's analysers have their tags on the second side of the table, and the others' on the first."""
    lines = [line for line in text.partition("\n--\n")[0].splitlines() if line]
    is_prolog = any(line.startswith("network(") for line in lines)
    rows = list(_prolog_rows(lines)) if is_prolog else [line.split("\t") for line in lines]
    arcs = [row for row in rows if len(row) > 3]
    upper, lower = ({row[side] for row in arcs if row[side][1:] and row[side][0] != "@"} for side in (2, 3))
    if is_prolog or upper - lower or not lower - upper:
        for row in arcs:
            row[2:4] = row[3], row[2]
    try:
        if arcs:
            return _Transducer(rows)
    except (RuntimeError, ValueError):
        pass
    raise LambentError("expected a transducer as AT&T or Prolog text", name)


def _prolog_rows(lines: Sequence[str]) -> Iterator[list[str]]:
    """Of several networks in a file, only the first is read."""
    name = next(line for line in lines if line.startswith("network(")).removeprefix("network(").partition(")")[0]
    for fact in filter(None, (_FACT.match(line) for line in lines if f"({name}," in line)):
        kind, source, target, upper, lower = fact.groups()
        if kind == "final" and source:
            yield [source]
        elif kind == "symbol" and upper:  # an arc that no path has, so that the symbol is not an unknown one
            yield ["999999999", "999999999", _symbol(upper), _symbol(upper)]
        elif source and target and upper:
            sides = [_IDENTITY] * 2 if (upper, lower) == ("?", None) else [_symbol(upper), _symbol(lower or upper)]
            yield [source, target, *sides]


def _symbol(text: str) -> str:
    return _PROLOG_SYMBOLS.get(text) or re.sub(r'\\([\\"])', r"\1", text).replace("\t", "@_TAB_@")


def _pieces(symbols: Symbols) -> list[str]:
    """A symbol of several characters is a morpheme. So is each run of single ones, up to a `+`."""
    runs = groupby(symbols, key=lambda symbol: len(symbol) > 1)
    return [piece for is_tag, run in runs for piece in (run if is_tag else _MORPHEME.findall("".join(run)))]


def _through(cascade: Sequence[_Transducer], text: str) -> list[Symbols]:
    found: list[Symbols] = [(text,)]
    for transducer in cascade:
        outputs = (output for symbols in found for output in transducer.apply("".join(symbols)))
        found = list(islice(dict.fromkeys(outputs), MAX_OUTPUTS))
    return found


class TransducerLookup(Lookup):
    """A token is one word, or those that the tokeniser cuts it into. A word has its entries and its analyses."""

    def __init__(self, grammar: LfgGrammar, check: QuickCheck) -> None:
        super().__init__(grammar, check)
        tokenisers, first, every = grammar.transducers
        self._tokenisers = _loaded(tokenisers)
        self._first, self._every = ([_loaded(cascade) for cascade in own] for own in (first, every))
        self._cuts, self._analyses = lru_cache(1 << 12)(self._cut), lru_cache(1 << 12)(self._analyse)

    def lattice(self, tokens: Sequence[Token], scores: TreeScores | None = None) -> Lattice:
        forms, inner = normal_forms(tokens), count(1)
        spellings: dict[int, list[tuple[str, int]]] = {}
        for token, form in enumerate(forms):
            start, fresh = token * _TOKEN, count(token * _TOKEN + _WORD, _WORD)
            for words in self._cuts(form):
                positions = [start, *islice(fresh, len(words) - 1), start + _TOKEN]
                for word, (begin, end) in zip(words, pairwise(positions), strict=True):
                    spellings.setdefault(begin, []).append((word, end))
        found: list[Terminal] = []
        for start, own in spellings.items():
            found += (listed := list(self.listed(spellings, start)))
            for word, end in own:
                analysed = list(self._morphemes(word, start, end, inner))
                if end - start == _TOKEN and not analysed and not any(terminal.end == end for terminal in listed):
                    analysed = [Terminal(start, end, lexeme) for lexeme in self.guessed(forms, start // _TOKEN)]
                for terminal in analysed if end - start < _TOKEN else ():
                    terminal.form = word
                found += analysed
            for terminal in listed:
                if terminal.start % _TOKEN or terminal.end % _TOKEN:
                    terminal.form = terminal.lexeme.bindings["%stem"]
        return self._renumbered(found, forms)

    def _renumbered(self, terminals: list[Terminal], forms: Sequence[str]) -> Lattice:
        boundaries = [token * _TOKEN for token in range(len(forms) + 1)]
        positions = {*boundaries, *(position for own in terminals for position in (own.start, own.end))}
        numbers = {position: number for number, position in enumerate(sorted(positions))}
        for terminal in terminals:
            terminal.start, terminal.end = numbers[terminal.start], numbers[terminal.end]
        return self.completed(terminals, [numbers[boundary] for boundary in boundaries], forms)

    def _cut(self, form: str) -> list[tuple[str, ...]]:
        """The ways to cut a token into words. To leave it whole is one."""
        outputs = _through(self._tokenisers, form) if self._tokenisers and len(form) <= MAX_LETTERS else []
        runs = (groupby(symbols, key=TOKEN_BOUNDARIES.__contains__) for symbols in outputs)
        cuts = (tuple("".join(run) for is_boundary, run in own if not is_boundary) for own in runs)
        return list(dict.fromkeys([(form,), *(cut for cut in cuts if cut and cut != (form.lower(),))]))

    def _morphemes(self, word: str, start: int, end: int, inner: Iterator[int]) -> Iterator[Terminal]:
        analyses = self._analyses(word)
        if word != word.lower() and not (start and analyses):
            analyses = analyses + self._analyses(word.lower())
        for analysis in analyses:
            positions = [start, *(start + next(inner) for _ in analysis[1:]), end]
            for lexemes, span in zip(analysis, pairwise(positions), strict=True):
                yield from (Terminal(*span, lexeme) for lexeme in lexemes)

    def _analyse(self, word: str) -> list[list[list[Lexeme]]]:
        """The lexemes of each morpheme, in each analysis whose morphemes all have some."""
        if len(word) > MAX_LETTERS:
            return []
        outputs = next(filter(None, (_through(cascade, word) for cascade in self._first)), [])
        outputs = outputs + [output for cascade in self._every for output in _through(cascade, word)]
        analyses = ([self._stem(morpheme) for morpheme in _pieces(output)] for output in dict.fromkeys(outputs))
        return [analysis for analysis in analyses if analysis and all(analysis)]

    def _stem(self, morpheme: str) -> list[Lexeme]:
        return self.lexemes([entry for entry in self.entries(morpheme) if entry.stem], morpheme)


def _loaded(cascade: Cascade) -> list[_Transducer]:
    return [_read(read_text(path), name_of(path)) for path in cascade]
