"""Make the model-labelled French banks of everyday text and of speech.

    PYTHONPATH=scripts python -m french.everyday CORPORA OUTPUT MODEL CACHE

The accurate model of MODEL labels OUTPUT/everyday.txt, and the fluent sentences of the spoken treebanks, of which
those are kept whose proof has the tree's subjects and objects. `text.txt` is for MODEL itself to label, so that
training does not make it forget. Only statements are taken: the teachers have seen hardly any question or command.
"""

import gzip
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from french.banks import write

from lambent.bank import read_bank
from lambent.certify import certify
from lambent.corpora.graph import spaced_tokens
from lambent.corpora.sources import read_trees
from lambent.extraction.lambek.attachments import with_punctuation
from lambent.network.ensemble import Ensemble
from lambent.network.model import ACCURATE, Model
from lambent.parsing.directional import DirectionalParser
from lambent.parsing.scores import Scores
from lambent.record import Arcs, Record
from lambent.text.tokeniser import Tokeniser
from lambent.training.vectors import cached_network

SPEECH = ("ud-rhapsodie/all.conllu.gz", "ud-parisstories/all.conllu.gz")
HESITATIONS = {"reparandum", "discourse", "dislocated", "dep", "parataxis", "vocative"}
Links = set[tuple[str, str]]  # of a verb and its noun


def verb_forms(bank: Path) -> set[str]:
    """The forms that are a finite verb at least now and then."""
    tokens = [token for record in read_bank(bank) for token in record.tokens[1:]]
    seen, verbs = (
        Counter(token.form for token in tokens),
        Counter(token.form for token in tokens if token.tag[:2] == "V-"),
    )
    return {form for form, count in verbs.items() if count > 0.1 * seen[form]}


def is_statement(words: Sequence[str], verbs: set[str]) -> bool:
    first = words[0].lower()
    is_command = first in verbs or first in ("ne", "n'") or first.endswith(("ez", "ons"))
    return not is_command and "?" not in words


def spoken(french: Path) -> Iterator[tuple[list[str], Links]]:
    tokenise = Tokeniser("fr", {})
    for tree in read_trees(*(french / name for name in SPEECH)):
        words, labels = tree.words, {word.relation.partition(":")[0] for word in tree.words}
        if 5 < len(words) < 30 and "nsubj" in labels and not HESITATIONS & labels:
            nouns = (word for word in words if word.relation in ("nsubj", "obj") and word.upos == "NOUN")
            arcs = ((words[noun.head], noun) for noun in nouns)
            links = {(verb.form.lower(), noun.form.lower()) for verb, noun in arcs if verb.upos == "VERB"}
            yield [token.form for token in tokenise(tree.text[0].upper() + tree.text[1:])], links


def labelled(sentences: Sequence[tuple[list[str], Links]], parser: DirectionalParser) -> Iterator[Record]:
    texts = (spaced_tokens(words) for words, _ in sentences)
    records = [
        Record(id=str(row), text=text, calculus="lambek", status="tagged", tokens=tokens, logic="french")
        for row, (text, tokens) in enumerate(texts)
    ]
    for record, tags, heads in parser.scored(records):
        words, links = sentences[int(record.id)]
        search = parser.chart.search(Scores(parser.types, tags, heads), levels=parser.chart.levels[:-1])
        if parse := next(iter(search), None):
            certify(record, [parser.calculus.claim(parse.proof, record.tokens)], parser.calculus)
            arcs = record.readings[0].dependencies if record.readings else ()
            if arcs and links <= {(words[head].lower(), words[word].lower()) for head, _, word in arcs}:
                for token, type_ in zip(record.tokens, parse.supertags(len(words)), strict=True):
                    token.supertags, token.lemma = [(type_, 1.0)], None
                record.status, record.readings = "tagged", []
                record.graph = Arcs(with_punctuation(parse.heads(len(words))))
                yield record


def main(french: Path, output: Path, model: Path, cache: Path) -> None:
    verbs, tokenise = verb_forms(output / "tagged.jsonl"), Tokeniser("fr", {})
    everyday = [(line.split(), set()) for line in (output / "everyday.txt").read_text("utf-8").splitlines()]
    everyday, speech = (
        [pair for pair in pairs if is_statement(pair[0], verbs)] for pairs in (everyday, spoken(french))
    )
    teacher = Model(model / ACCURATE)
    embed = cached_network(teacher, [words for words, _ in everyday + speech], cache).embed
    parser = DirectionalParser(Ensemble(teacher, embed, Model(model)))
    write(output / "everyday.jsonl", [*labelled(everyday, parser)])
    write(output / "speech.jsonl", [*labelled(speech, parser)])

    lines = gzip.decompress((french / "text/sentences.txt.gz").read_bytes()).decode().splitlines()
    sentences = ([token.form for token in tokenise(line)] for line in lines[:15233] + lines[15240::8])
    kept = (" ".join(words) + "\n" for words in sentences if words and is_statement(words, verbs))
    (output / "text.txt").write_text("".join(kept), "utf-8")


if __name__ == "__main__":
    corpora, *others = map(Path, sys.argv[1:])
    main(corpora / "fr", *others)
