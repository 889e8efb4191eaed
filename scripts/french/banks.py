"""Make the banks from which the bundled French model learns.

    python scripts/french/banks.py CORPORA OUTPUT [--teacher MODEL --cache FOLDER]

`train.jsonl` and `dev.jsonl` hold TLGbank's formulas. Their arcs come from the proof that agrees best with TLGbank's
own, or else with Sequoia's tree. `sequoia.jsonl` holds the sentences of Sequoia's training part that TLGbank lacks.
Their formulas are model-labelled: the extracted ones, weighed by what TLGbank makes of them elsewhere and by the
teacher, and then parsed. Lemmas and universal tags come from UD Sequoia, for the same sentences only.
"""

import argparse
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np

from lambent.bank import encode_record
from lambent.corpora.sources import pieces, read_trees
from lambent.extraction.lambek.attachments import attachments, with_punctuation
from lambent.extraction.settings import Settings
from lambent.files import write_atomically
from lambent.network.model import Model
from lambent.parsing.banks import extract_piece
from lambent.parsing.chart import Chart
from lambent.parsing.lambek import LambekRules
from lambent.parsing.rules import Level
from lambent.parsing.scores import Scores
from lambent.parsing.supertagged import near_heads, prove_supertags
from lambent.record import Arcs, Record
from lambent.training.vectors import cached_network

AGREEMENT = 3.0  # the bonus, in log probability, for an arc that the guide has
TREE, TEACHER, TEACHER_ARCS = 0.5, 0.5, 0.3  # the weights of the log probabilities
LEVELS = (Level(0.02, 0.1, 40, 0.05, 8), Level(0.02, 0, 80, 0.2, 8), Level(1e-3, 0, 150, 0.4, 8))


def key(words: Sequence[str]) -> str:
    return re.sub(r"[\W_]", "", "".join(words)).lower()


def aligned(first: Sequence[str], second: Sequence[str]) -> dict[int, int]:
    blocks = SequenceMatcher(None, first, second, autojunk=False).get_matching_blocks()
    return {i + step: j + step for i, j, size in blocks for step in range(size)}


def extracted(path: Path) -> dict[str, Record]:
    records = (extract_piece(piece, Settings()) for piece in pieces([path]))
    return {key(record.words): record for record in records if record.readings}


def guided_heads(record: Record, guide: Record | None) -> np.ndarray:
    """Scores of heads that favour the arcs of another analysis of the sentence, and less so their neighbours."""
    scores = near_heads(len(record.tokens))
    if guide:
        place = aligned(guide.words, record.words) | {-1: -1}
        tags = [record.tokens[place[i]].supertags[0][0] if i in place else None for i in range(len(guide.tokens))]
        heads = guide.graph.heads if guide.graph else attachments(guide.readings[0].term, tags)
        for word, head in enumerate(heads):
            if word in place and head in place:
                scores[place[word], place[head] + 1] += AGREEMENT
                if head >= 0 and heads[head] in place:
                    scores[place[word], place[heads[head]] + 1] += AGREEMENT / 3
                if head >= 0:
                    scores[place[head], place[word] + 1] += AGREEMENT / 3
    return scores


class Backoff:
    """The distribution of an answer given contexts from the widest to the narrowest, smoothed as by Witten and Bell."""

    def __init__(self) -> None:
        self.counts: dict[Hashable, Counter] = defaultdict(Counter)

    def learn(self, contexts: Sequence[Hashable], answer: Hashable) -> None:
        for context in contexts:
            self.counts[context][answer] += 1

    def __call__(self, contexts: Sequence[Hashable], fallback: Hashable) -> dict:
        shares = {fallback: 1.0}
        for seen in filter(None, map(self.counts.get, contexts)):
            total = seen.total() + 2 * len(seen)
            shares = {a: (seen[a] + 2 * len(seen) * shares.get(a, 0)) / total for a in {**shares, **seen}}
        return shares


def formula_contexts(record: Record) -> Iterator[list[Hashable]]:
    tags = [None, *(token.supertags[0][0] for token in record.tokens), None]
    for place, token in enumerate(record.tokens):
        before, tag, after = tags[place : place + 3]
        word, pos = token.form.lower(), token.tag
        yield [(tag,), (tag, pos), (tag, pos, after), (tag, word, 0), (tag, word, after, 0), (tag, word, before, after)]


def tag_contexts(record: Record) -> Iterator[list[Hashable]]:
    for token in record.tokens:
        word, wide = token.form.lower(), (token.tag, token.pos)
        yield [wide, (*wide, token.form.isupper(), word[-2:]), (*wide, word[-4:]), (*wide, word, 0)]


def add_lemmas(record: Record, universal: dict) -> None:
    """A contraction such as `du` gets the lemma and tag of its preposition."""
    if tokens := universal.get(key(record.words)):
        firsts = list({token.start: token for token in reversed(tokens)}.values())[::-1]
        for mine, theirs in aligned(record.words, [token.surface or token.form for token in firsts]).items():
            record.tokens[mine].lemma, record.tokens[mine].pos = firsts[theirs].lemma, firsts[theirs].pos


def relabel(record: Record, formulas: Backoff, tags: Backoff, types: list, teacher, chart: Chart) -> Record | None:
    """Replace the extracted formulas by the best ones that still give a proof."""
    columns = {type_: column for column, type_ in enumerate(types)}
    scores = np.full((len(record.tokens), len(types)), 2e-4 if teacher else 1e-9)
    for row, token, contexts in zip(scores, record.tokens, formula_contexts(record), strict=True):
        for type_, share in formulas(contexts, token.supertags[0][0]).items():
            if type_ in columns:
                row[columns[type_]] += share
    scores, heads = np.log(scores), guided_heads(record, record)
    if teacher:
        batch = next(teacher.batches([record.words]))
        taught = np.full(scores.shape, -12.0)
        known = [(columns[type_], column) for column, type_ in enumerate(teacher.types) if type_ in columns]
        taught[:, [mine for mine, _ in known]] = batch.tags["type"][0][:, [theirs for _, theirs in known]]
        scores, heads = TREE * scores + TEACHER * taught, heads + TEACHER_ARCS * batch.heads[0]
    if not (parse := next(iter(chart.search(Scores(types, scores, heads))), None)):
        return None
    chosen = parse.supertags(len(record.tokens))
    for token, type_, contexts in zip(record.tokens, chosen, list(tag_contexts(record)), strict=True):
        shares = tags(contexts, token.tag)
        token.supertags, token.tag = [(type_, 1.0)], max(shares, key=shares.get)
    record.status, record.readings = "tagged", []
    record.graph = Arcs(with_punctuation(parse.heads(len(record.tokens))))
    return record


def write(path: Path, records: Sequence[Record]) -> None:
    with write_atomically(path) as stream:
        stream.writelines(encode_record(record) + b"\n" for record in records)
    print(f"{path.name}: {len(records):,} sentences, {sum(len(record.tokens) for record in records):,} tokens")


def main(french: Path, output: Path, model: Path | None, cache: Path) -> None:
    universal = {
        key(list({token.start: token.surface or token.form for token in tree.tokens}.values())): tree.tokens
        for tree in read_trees(*sorted(french.glob("ud-sequoia/*.conllu.gz")))
    }
    gold, trees = {}, {}
    for split in ("train", "dev"):
        trees[split] = extracted(french / f"sequoia/{split}.mrg")
        guides = trees[split] | extracted(french / f"tlgbank/proofs-{split}.zip")
        gold[split] = list(read_trees(french / f"tlgbank/{split}.txt"))
        for record in gold[split]:
            prove_supertags(record, guided_heads(record, guides.get(key(record.words))))
            record.status, record.reason, record.readings, record.logic = "tagged", None, [], "french"
            if key(record.words) in trees[split]:
                add_lemmas(record, universal)
        for record in trees[split].values():
            add_lemmas(record, universal)
        write(output / f"{split}.jsonl", gold[split])

    formulas, tags = Backoff(), Backoff()
    for record in gold["train"]:
        if tree := trees["train"].get(key(record.words)):
            contexts = list(zip(formula_contexts(tree), tag_contexts(tree), strict=True))
            for mine, theirs in aligned(tree.words, record.words).items():
                formulas.learn(contexts[mine][0], record.tokens[theirs].supertags[0][0])
                tags.learn(contexts[mine][1], record.tokens[theirs].tag)
    seen = Counter(token.supertags[0][0] for record in trees["train"].values() for token in record.tokens)
    in_bank = (token.supertags[0][0] for record in gold["train"] for token in record.tokens)
    types = list(dict.fromkeys([*in_bank, *(type_ for type_, count in seen.items() if count > 2)]))
    known = {key(record.words) for record in gold["train"]}
    others = [record for text, record in trees["train"].items() if text not in known]
    teacher = model and cached_network(Model(model), [r.words for r in (*others, *trees["dev"].values())], cache)
    chart = Chart(LambekRules(), LEVELS)

    right = Counter[bool]()
    for record in gold["dev"]:
        tree = trees["dev"].pop(key(record.words), None)
        if tree and relabel(tree, formulas, tags, types, teacher, chart):
            pairs = aligned(tree.words, record.words).items()
            right.update(tree.tokens[i].supertags == record.tokens[j].supertags for i, j in pairs)
    print(f"relabelled dev: {right[True] / right.total():.2%} of {right.total():,} formulas are TLGbank's")
    write(output / "sequoia.jsonl", [r for r in others if relabel(r, formulas, tags, types, teacher, chart)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--teacher", type=Path)
    parser.add_argument("--cache", type=Path, default=Path("cache"))
    arguments = parser.parse_args()
    arguments.output.mkdir(parents=True, exist_ok=True)
    main(arguments.corpora / "fr", arguments.output, arguments.teacher, arguments.cache)
