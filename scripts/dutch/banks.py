"""Make the banks that the Dutch model learns from, beside Alpino's training part and the rewritten clauses.

    PYTHONPATH=scripts python -m dutch.banks CORPORA OUTPUT MODEL CACHE

`more.jsonl` has Alpino's further trees. The others are model-labelled by the accurate model of MODEL: `everyday.jsonl`
for OUTPUT/everyday.txt, and `lassy.jsonl` for UD LassySmall, whose own trees guide the parser. `text.txt` is for MODEL
itself to label, so that training does not make it forget. No sentence of a file that is measured on is kept.
"""

import gzip
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from frames import letters

from lambent.bank import encode_record
from lambent.corpora.graph import spaced_tokens
from lambent.corpora.sources import pieces, read_trees
from lambent.extraction.linear.tables import tables_of
from lambent.extraction.settings import Settings
from lambent.network.model import ACCURATE, Manifest, Model
from lambent.network.scorer import Network
from lambent.parsing.banks import extract_piece
from lambent.parsing.decoding import Decoder
from lambent.record import Record, is_word
from lambent.training.vectors import cached_network

MEASURED = ("alpino/dev.zip", "alpino/test.zip", "ud-lassysmall/dev.conllu.gz", "ud-alpino/dev.conllu.gz")
AGREEMENT = 4.0  # the bonus, in log probability, for an arc that the guide has
FUNCTION_WORDS = ("punct", "cc", "aux", "cop", "case", "mark")
Row = list[str]  # of CoNLL-U


def guiding_arcs(rows: Sequence[Row]) -> Iterator[tuple[int, int]]:
    """Dependents and heads, counted from 1, that Alpino may have for the arcs of Universal Dependencies."""
    arcs = [(int(row[0]), int(row[6]), row[7].partition(":")[0]) for row in rows]
    # A function word heads its phrase in Alpino, and shares the dependents of a predicate.
    tops = {head: word for word, head, label in reversed(arcs) if label in ("case", "mark") and word < head}
    helpers = [(head, word) for word, head, label in arcs if label in ("aux", "cop")]
    predicates = {predicate for predicate, _ in helpers}
    coordinated = {end for word, head, label in arcs if label == "conj" for end in (word, head)}
    for word, head, label in arcs:
        if tops.get(head) == word:
            yield head, word
        elif label not in FUNCTION_WORDS and head not in coordinated and word not in coordinated | predicates:
            heads = [head, *(helper for predicate, helper in helpers if predicate == head)]
            yield from ((tops.get(word, word), above) for above in heads)


def labelled(
    sentences: Sequence[Sequence[str]], network: Network, guides: Sequence[Sequence[Row]] = ()
) -> list[Record]:
    decoder = Decoder(network.model.manifest, tables_of("alpino"))
    records = [
        Record(id=str(number), text=text, calculus="linear", status="tagged", tokens=tokens, scheme="alpino")
        for number, (text, tokens) in enumerate(map(spaced_tokens, sentences))
    ]
    for batch in network.annotate(records):
        for place, row in enumerate(batch.rows if guides else ()):
            for word, head in guiding_arcs(guides[row]):
                batch.heads[place, word - 1, head] += AGREEMENT
        wordy = np.array([[is_word(form) for form in sentences[row]] for row in batch.rows])
        for row, guess in zip(batch.rows, decoder.best(batch, wordy), strict=True):
            records[row].graph = guess.arcs
            for token in records[row].tokens:
                token.lemma = None
    return records


def fits(record: Record, manifest: Manifest) -> bool:
    """Whether a tree has only tags and labels that the model has. Older trees have others."""
    graph = record.graph
    return (
        all(f"{token.pos}\t{token.tag}" in manifest.tags["pos"] for token in record.tokens)
        and {*graph.labels, *(label for _, label, _ in graph.extra)} <= set(manifest.labels)
        and set(graph.categories) <= set(manifest.tags["category"])
    )


def main(dutch: Path, output: Path, model: Path, cache: Path) -> None:
    measured = {
        letters(token.form for token in tree.tokens) for tree in read_trees(*(dutch / name for name in MEASURED))
    }

    def write(name: str, records: Iterable[Record]) -> None:
        kept = (record for record in records if letters(record.words) not in measured)
        (output / name).write_bytes(b"".join(encode_record(record) + b"\n" for record in kept))

    trees = (
        extract_piece(piece, Settings()) for piece in pieces([dutch / "alpino/more.zip", dutch / "alpino/other.zip"])
    )
    teacher = Model(model / ACCURATE)
    write("more.jsonl", (record for record in trees if record.readings and fits(record, teacher.manifest)))

    blocks = gzip.decompress((dutch / "ud-lassysmall/train-2017.conllu.gz").read_bytes()).decode().split("\n\n")
    guides = ([line.split("\t") for line in block.splitlines() if line[:1].isdigit()] for block in blocks)
    guides = [rows for rows in guides if 3 < len(rows) <= 60 and letters(row[1] for row in rows) not in measured]
    lassy = [[row[1] for row in rows] for rows in guides]
    everyday = [line.split() for line in (output / "everyday.txt").read_text("utf-8").splitlines()]
    network = cached_network(teacher, lassy + everyday, cache)
    write("lassy.jsonl", labelled(lassy, network, guides))
    write("everyday.jsonl", labelled(everyday, network))

    lines = gzip.decompress((dutch / "text/sentences.txt.gz").read_bytes()).decode().splitlines(keepends=True)
    (output / "text.txt").write_text("".join(line for line in lines[::2] if letters(line) not in measured), "utf-8")


if __name__ == "__main__":
    corpora, *others = map(Path, sys.argv[1:])
    main(corpora / "nl", *others)
