"""`lambent lfg` as a job: its settings, its items, and the formats that it writes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import zip_longest
from pathlib import Path, PurePath
from typing import Any

from msgspec import Struct

from lambent.corpora import conllu
from lambent.corpora.conllu import Sentence
from lambent.files import STANDARD_STREAM, name_of, read_lines, write_atomically
from lambent.formats.lfg import Kind, draw, prolog, to_json, to_prolog, write_latex, write_svg
from lambent.formats.pictures.svg import SVG
from lambent.lfg import Analysis, LfgParser, Options, bundled_grammar, load_grammar
from lambent.lfg.conversion import polish_conversion, read_conversion
from lambent.lfg.joining import Joiner
from lambent.lfg.trees import predicted_tree, retokenised, tree_of
from lambent.limits import MAX_READINGS
from lambent.logic.errors import LambentError
from lambent.network.model import BUNDLED, Model
from lambent.network.scorer import Network
from lambent.run import Plan, Result, map_batches, run
from lambent.text.tokeniser import split_at_spaces

BATCH_SIZE = 32
Input = str | Analysis
"""A sentence, or what XLE made of one."""
Item = tuple[int, Input | None, Sentence | None]

_BY_SUFFIX = {".txt": "text", ".svg": "svg", ".tex": "latex", ".pl": "prolog"}
_RENDERERS: dict[str, Callable[[Analysis, Kind], Any]] = {
    "text": lambda analysis, kind: f"{draw(analysis, kind).text()}\n\n".encode(),
    "json": lambda analysis, _: to_json(analysis) + b"\n",
    "prolog": lambda analysis, _: to_prolog(analysis).encode(),
    "svg": lambda analysis, kind: draw(analysis, kind).marks(SVG),
    "latex": lambda analysis, kind: draw(analysis, kind).paragraphs(),
}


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

    def start(self, tokenized: bool) -> Callable[[Item], Analysis]:
        language = self.lang and self.lang.lower()
        grammar = load_grammar(self.grammar or bundled_grammar(language or "")) if self.parses else None
        folder = self.model or (language and BUNDLED / language)
        network = Network(Model(folder)) if folder and not self.has_trees else None
        conversion = read_conversion(self.rules) if self.rules else polish_conversion()
        if grammar is None:
            return partial(_finish, Joiner(conversion, not self.no_glue), network, self.nbest)
        if self.prune and not (network or self.has_trees):
            raise LambentError("--prune needs dependency trees: add --lang, --model or --trees")
        prune = bool(network or self.has_trees) and (grammar.has_morphology if self.prune is None else self.prune)
        nbest = self.nbest or (1 if prune else MAX_READINGS)
        options = Options(nbest, prune, not self.no_marks, not self.no_glue, steps=self.steps or Options.steps)
        return partial(_parse, LfgParser(grammar, options, network, conversion), tokenized)


def _parse(parser: LfgParser, tokenized: bool, item: Item) -> Analysis:
    number, sentence, tree = item
    if isinstance(sentence, Analysis):
        return sentence
    return next(parser.pipe([tree or sentence or ""], tokenized, number))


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


def _start(setup: Setup, tokenized: bool, format_: str, kind: Kind) -> Callable[[list[Item]], list[Any]]:
    analyse, render = setup.start(tokenized), _RENDERERS[format_]
    return lambda batch: [render(analyse(item), kind) for item in batch]


def _start_streaming(job: Callable[[], Callable[[list[Item]], list[bytes]]]) -> Callable[[list[Item]], Result]:
    work = job()
    return lambda batch: Result(b"".join(work(batch)))


def write(setup: Setup, items: Iterable[Item], tokenized: bool, format_: str | None, kind: Kind, plan: Plan) -> None:
    """Analyse the items and write them, in order."""
    suffix = PurePath(str(plan.output).lower().removesuffix(".gz")).suffix
    format_ = format_ or ("text" if plan.output in (None, STANDARD_STREAM) else _BY_SUFFIX.get(suffix, "json"))
    job = partial(_start, setup, tokenized, format_, kind)
    if format_ not in ("svg", "latex"):
        header = prolog.HEADER.encode() if format_ == "prolog" else b""
        run(partial(_start_streaming, job), items, plan, header=header, size=BATCH_SIZE)
        return
    if plan.resume:
        raise LambentError(f"a file in the format {format_} cannot be resumed")
    pictures = (picture for _, batch in map_batches(job, items, plan, BATCH_SIZE) for picture in batch)
    with write_atomically(plan.output) as stream:
        stream.writelines(
            part.encode() for part in ([write_svg(pictures)] if format_ == "svg" else write_latex(pictures))
        )
