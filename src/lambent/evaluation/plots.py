"""Plots of a lexicon: how frequent its types are, how ambiguous its words, and how a tagger sees its symbols.

>>> type_coverage([90, 9, 1], thresholds=[1, 5, 50])
([100.0, 66.67, 33.33], [100.0, 99.0, 90.0])
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import matplotlib
import numpy as np
import onnx
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lambent.files import FilePath, write_atomically
from lambent.logic.errors import LambentError
from lambent.logic.notation import show_type
from lambent.logic.types import Atom, Type
from lambent.record import Record
from lambent.tagging.constructive import NAME, Settings
from lambent.tagging.heads import has_head, read_head
from lambent.tagging.tagger import best_types, type_counts

_SYMBOLS = 70  # the most that a plot can name legibly
_NO_TYPES = "the bank has no record with types; `lambent extract` makes one that has"


def type_coverage(counts: Sequence[int], thresholds: Iterable[int]) -> tuple[list[float], list[float]]:
    """For each threshold, the percentages of types and of tokens that remain if rarer types are dropped."""
    kept = [[count for count in counts if count >= threshold] for threshold in thresholds]
    types = [round(100 * len(found) / len(counts), 2) for found in kept]
    return types, [round(100 * sum(found) / sum(counts), 2) for found in kept]


def plot_frequency(bank: Iterable[Record]) -> Figure:
    if not (counts := list(type_counts(bank).values())):
        raise LambentError(_NO_TYPES)
    thresholds = sorted({1, *counts})
    figure, axes = _figure(f"{len(counts):,} types over {sum(counts):,} tokens")
    for shares, label in zip(type_coverage(counts, thresholds), ("types", "tokens"), strict=True):
        axes.step(thresholds, shares, label=label)
    axes.set(xscale="log", xlabel="least count of a type", ylabel="kept, %", ylim=(0, 102))
    axes.legend()
    return figure


def plot_ambiguity(bank: Iterable[Record]) -> Figure:
    lexicon: defaultdict[str, set[Type]] = defaultdict(set)
    for record in bank:
        for word, type_ in zip(record.words, best_types(record), strict=False):
            if type_:
                lexicon[word.lower()].add(type_)
    if not lexicon:
        raise LambentError(_NO_TYPES)
    bins = Counter(len(types).bit_length() - 1 for types in lexicon.values())
    powers = range(max(bins) + 1)
    names = [f"{2**power}–{2 ** (power + 1) - 1}" if power else "1" for power in powers]
    figure, axes = _figure(f"{len(lexicon):,} words, with {np.mean(list(map(len, lexicon.values()))):.2f} types each")
    axes.bar_label(axes.bar(names, [bins[power] for power in powers]))
    axes.set(yscale="log", xlabel="types a word", ylabel="words")
    return figure


def plot_symbols(folder: FilePath) -> Figure:
    """The first two principal components of the embeddings of a constructive tagger's most frequent symbols."""
    if not has_head(folder, NAME):
        raise LambentError("this model has no constructive tagger; `lambent train --tagger constructive` adds one")
    head, network = read_head(folder, NAME, Settings)
    [table] = [found for found in onnx.load_from_string(network).graph.initializer if ".unit.weight" in found.name]
    units = [(row, unit[0]) for row, unit in enumerate(head.settings.units) if len(unit) == 1][:_SYMBOLS]
    if len(units) < 3:
        raise LambentError("this tagger has too few single symbols to plot")
    vectors = onnx.numpy_helper.to_array(table)[[row for row, _ in units]].astype(float)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    left, scales, _ = np.linalg.svd(vectors - vectors.mean(axis=0), full_matrices=False)
    figure, axes = _figure("Symbol embeddings: atoms (blue) and connectives (orange)", (10, 8))
    for (x, y), (_, symbol) in zip(left[:, :2] * scales[:2], units, strict=True):
        colour = "C0" if isinstance(symbol, Atom) else "C1"
        name = show_type(symbol, unicode=True).replace("?1", "A").replace("?2", "B")
        axes.plot(x, y, ".", color=colour)
        axes.annotate(name, (x, y), (3, 2), textcoords="offset points", color=colour, size=7, parse_math=False)
    axes.set(xlabel="first principal component", ylabel="second principal component")
    return figure


def save_plot(figure: Figure, path: Path) -> None:
    """Write a plot in the format that the file's ending names."""
    if (ending := path.suffix.lower().removeprefix(".")) not in ("svg", "png", "pdf"):
        raise LambentError("the name of a plot must end in .svg, .png or .pdf", str(path))
    with write_atomically(path) as stream, matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "lambent"}):
        figure.savefig(stream, format=ending, dpi=150, metadata={"Date": None} if ending == "svg" else None)


def _figure(title: str, size: tuple[float, float] = (7, 4)) -> tuple[Figure, Axes]:
    figure = Figure(size, layout="constrained")
    return figure, figure.add_subplot(title=title)
