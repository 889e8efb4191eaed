"""`lambent lfg` as a job: its settings, its items, and the formats that it writes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import zip_longest
from pathlib import Path

from msgspec import Struct

from lambent.api.source import Source
from lambent.corpora import conllu
from lambent.corpora.conllu import Sentence
from lambent.files import name_of, read_lines
from lambent.formats.lfg import Kind, draw, prolog, to_json, to_prolog
from lambent.formats.pictures import latex, svg
from lambent.formats.registry import format_for
from lambent.lfg import Analysis, LfgParser, Options, bundled_grammar, load_grammar
from lambent.lfg.gluing.conversion import conversion_for, read_conversion
from lambent.lfg.gluing.joining import Joiner
from lambent.lfg.gluing.tree_scores import predicted_tree, retokenised, tree_of
from lambent.lfg.parser import BATCH_SIZE
from lambent.limits import MAX_READINGS
from lambent.logic.errors import LambentError
from lambent.network.scorer import Network
from lambent.run import Plan, Result, run
from lambent.text.tokeniser import split_at_spaces

Input = str | Analysis
"""A sentence, or what XLE made of one."""
Item = tuple[int, Input | None, Sentence | None]
"""The number of an input, the input, and its tree."""

_RENDERERS: dict[str, Callable[[Analysis, Kind], bytes]] = {
    "text": lambda analysis, kind: f"{draw(analysis, kind).text()}\n\n".encode(),
    "json": lambda analysis, _: to_json(analysis) + b"\n",
    "prolog": lambda analysis, _: to_prolog(analysis).encode(),
    "svg": lambda analysis, kind: svg.spooled(draw(analysis, kind).marks(svg.SVG)).encode(),
    "latex": lambda analysis, kind: "".join(draw(analysis, kind).paragraphs()).encode(),
}
_FRAMES = {"prolog": (prolog.HEADER, ""), "latex": (latex.HEADER, latex.FOOTER)}


class Setup(Struct, frozen=True, kw_only=True):
    """The command's options. Unless it `parses`, it reads XLE's output."""

    lang: str | None = None
    grammar: Path | None = None
    included: tuple[Path, ...] = ()  # the grammar's FILES, named so that they travel to a cluster
    model: Path | None = None
    rules: Path | None = None
    nbest: int | None = None
    prune: bool | None = None
    no_marks: bool = False
    no_glue: bool = False
    steps: int | None = None
    parses: bool = True
    has_trees: bool = False

    def start(self, tokenized: bool) -> Callable[[list[Item]], Iterator[Analysis]]:
        language = self.lang and self.lang.lower()
        grammar = load_grammar(self.grammar or bundled_grammar(language or ""), self.included) if self.parses else None
        network = None
        if (self.model or language) and not self.has_trees:
            network = (Source(model=self.model) if self.model else Source(lang=language)).network()
        conversion = (
            read_conversion(self.rules) if self.rules else conversion_for((grammar and grammar.language) or language)
        )
        if grammar is None:
            return partial(map, partial(_finish, Joiner(conversion, not self.no_glue), network, self.nbest))
        if self.prune and not (network or self.has_trees):
            raise LambentError("--prune needs dependency trees: add --lang, --model or --trees")
        prune = bool(network or self.has_trees) and (bool(grammar.language) if self.prune is None else self.prune)
        nbest = self.nbest or (1 if prune else MAX_READINGS)
        options = Options(nbest, prune, not self.no_marks, not self.no_glue, steps=self.steps or Options.steps)
        return partial(_parse, LfgParser(grammar, options, network, conversion), tokenized)


def _parse(parser: LfgParser, tokenized: bool, batch: list[Item]) -> Iterator[Analysis]:
    """An item that is already an analysis was refused for its tree."""
    due = [(number, tree or text or "") for number, text, tree in batch if not isinstance(text, Analysis)]
    parsed = parser.analyse(due, tokenized)
    return (text if isinstance(text, Analysis) else next(parsed) for _, text, _ in batch)


def _finish(joiner: Joiner, network: Network | None, nbest: int | None, item: Item) -> Analysis:
    number, analysis, tree = item
    assert isinstance(analysis, Analysis)
    analysis.id = str(number) if analysis.id.isdigit() else analysis.id
    if analysis.readings:
        guess = None
        if analysis.tokens and tree:
            guess = tree_of(tree, analysis.tokens)
        elif analysis.tokens and network:
            guess = predicted_tree(network, analysis.tokens)
        joiner.finish(analysis, guess)
        del analysis.readings[nbest or MAX_READINGS :]
    return analysis


def items_of(sentences: Iterable[Input] | None, trees: str | None) -> Iterator[Item]:
    """Each sentence with its tree. Without `sentences`, the trees are the input."""
    given = conllu.read_sentences(read_lines(trees), name_of(trees)) if trees else iter(())
    inputs: Iterable[Input | None] = sentences if sentences is not None else ()
    for number, (sentence, tree) in enumerate(_paired(inputs, given), 1):
        if isinstance(tree, LambentError):
            text = sentence.text if isinstance(sentence, Analysis) else sentence or ""
            yield number, Analysis(str(number), text, "refused", str(tree)), None
            continue
        if trees and sentences is not None and not _is_blank(sentence):
            try:
                if sentence is None or tree is None:
                    raise LambentError(f"there are {'more' if tree else 'fewer'} trees than sentences")
                retokenised(tree, split_at_spaces(sentence) if isinstance(sentence, str) else sentence.tokens)
            except LambentError as error:
                raise error.at(name_of(trees)) from None
        yield number, sentence, tree


def _is_blank(sentence: Input | None) -> bool:
    return sentence is not None and not (
        sentence.tokens if isinstance(sentence, Analysis) else split_at_spaces(sentence)
    )


def _paired(
    sentences: Iterable[Input | None], trees: Iterator[Sentence | LambentError]
) -> Iterator[tuple[Input | None, Sentence | LambentError | None]]:
    """An empty line takes no tree."""
    for sentence in sentences:
        yield sentence, None if isinstance(sentence, str) and _is_blank(sentence) else next(trees, None)
    yield from zip_longest((), trees)


def _start(setup: Setup, tokenized: bool, format_: str, kind: Kind) -> Callable[[list[Item]], Result]:
    analyse, render = setup.start(tokenized), _RENDERERS[format_]
    return lambda batch: Result(b"".join(render(analysis, kind) for analysis in analyse(batch)))


def write(setup: Setup, items: Iterable[Item], tokenized: bool, format_: str | None, kind: Kind, plan: Plan) -> None:
    """Analyse the items and write them, in order."""
    format_ = format_for(plan.output, format_, "text")
    job = partial(_start, setup, tokenized, format_ if format_ in _RENDERERS else "json", kind)
    header, footer = _FRAMES.get(format_, ("", ""))
    assemble = partial(svg.assemble, title="LFG analyses") if format_ == "svg" else None
    run(job, items, plan, header=header.encode(), footer=footer.encode(), assemble=assemble, size=BATCH_SIZE)
