"""LFG for the one `Parser`: where its engine comes from, and inputs that bring their dependency trees."""

from collections.abc import Iterable, Iterator
from itertools import zip_longest
from logging import getLogger
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from lambent.api.source import Source
from lambent.corpora.conllu import Sentence, read_sentences
from lambent.files import name_of, read_lines
from lambent.lfg import Analysis, LfgParser, bundled_grammar, load_grammar
from lambent.lfg.gluing.conversion import conversion_for, read_conversion
from lambent.lfg.gluing.tree_scores import retokenised
from lambent.lfg.notation.compiling import LfgGrammar
from lambent.lfg.parser import of_tree
from lambent.logic.errors import LambentError, located
from lambent.network.model import Model
from lambent.text.sentences import Passage
from lambent.text.tokeniser import Tokeniser, split_at_spaces

Input = str | Passage | Analysis
"""A sentence, or what XLE made of one."""
_CHECKED: dict[Source, LfgGrammar] = {}  # the grammar that was last checked, until its engine takes it


class LfgSource(Source, frozen=True, kw_only=True):
    """A `grammar`, or that of the language. The language or `model` predicts dependency trees, unless they are given.

    Unless it `parses`, there is no grammar. `included` are the grammar's other files, named so that they travel with a
    job, and `morphology` is the language whose own it names.
    """

    included: tuple[Path, ...] = ()
    morphology: str | None = None
    analyser: Path | None = None
    rules: Path | None = None
    parses: bool = True
    has_trees: bool = False

    def __post_init__(self) -> None:
        if self.parses and not self.grammar:
            bundled_grammar(self.lang or "")
        self._trees()

    def checked(self) -> Self:
        """The source with the files of its grammar, whose warnings go to the logger `lambent`."""
        if not self.grammar:
            return self
        grammar = load_grammar(self.grammar, analyser=self.analyser)
        for warning in grammar.warnings:
            getLogger("lambent").warning("warning: %s", warning)
        _CHECKED.clear()
        _CHECKED[source := replace(self, included=grammar.files, morphology=grammar.language)] = grammar
        return source

    def language(self) -> str | None:
        if self.morphology or not self.model:
            return self.morphology or (self.lang and self.lang.lower())
        return Model(self.model).manifest.language

    def tokeniser(self) -> Tokeniser:
        return Tokeniser(self.language() or "und")

    def engine(self) -> LfgParser:
        path = self.grammar or bundled_grammar(self.lang or "") if self.parses else None
        grammar = _CHECKED.pop(self, None) or load_grammar(path, self.included, self.analyser) if path else None
        trees = None if self.has_trees else self._trees()
        language = (grammar and grammar.language) or self.lang
        conversion = read_conversion(self.rules) if self.rules else conversion_for(language) if language else None
        return LfgParser(grammar, None, trees.network() if trees else None, conversion)

    def _trees(self) -> Source | None:
        if not (self.lang or self.model):
            return None
        lang = None if self.model else self.lang
        return Source(lang=lang, model=self.model, accurate=self.accurate, device=self.device)


def with_trees(inputs: Iterable[Input] | None, path: str) -> Iterator[Input]:
    """Each input with its tree from a file in CoNLL-U. Without `inputs`, the trees are the input."""
    trees = read_sentences(read_lines(path), name_of(path))
    for number, (given, tree) in enumerate(_paired(inputs or (), trees), 1):
        if isinstance(tree, LambentError):
            yield Analysis(id=str(number), text=_text(given or ""), status="refused", reason=str(tree))
        elif given is not None and _is_blank(given):
            yield given
        elif tree is None or (given is None and inputs is not None):
            raise LambentError(f"there are {'more' if tree else 'fewer'} trees than sentences", name_of(path))
        else:
            with located(name_of(path)):
                yield _with_tree(given, tree)


def _with_tree(given: Input | None, tree: Sentence) -> Analysis:
    if given is not None:
        retokenised(tree, given.tokens if isinstance(given, Analysis) else split_at_spaces(_text(given)))
    analysis = given if isinstance(given, Analysis) else of_tree(tree)
    analysis.tree, analysis.id = tree, given.id if isinstance(given, Passage) else analysis.id
    return analysis


def _text(given: Input) -> str:
    return given if isinstance(given, str) else given.text


def _is_blank(given: Input) -> bool:
    return not (given.tokens if isinstance(given, Analysis) else split_at_spaces(_text(given)))


def _paired(
    inputs: Iterable[Input], trees: Iterator[Sentence | LambentError]
) -> Iterator[tuple[Input | None, Sentence | LambentError | None]]:
    """An empty line takes no tree."""
    for given in inputs:
        yield given, None if not isinstance(given, Analysis) and _is_blank(given) else next(trees, None)
    yield from zip_longest((), trees)
