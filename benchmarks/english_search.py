"""The CCG search alone, beside depccg's A* on the same scores. Needs `pip install --no-deps depccg`.

    python benchmarks/english_search.py MODEL BANK [SENTENCES]

depccg keeps its own combinators and beam. It is given this grammar's type changes, heads and roots, since the scores
were learnt for those, and may join only the pairs of categories that CCGbank or BANK joins.
Each side's time is for a second pass, when it has cached its rules' answers.
"""

import json
import sys
import time
from collections import defaultdict
from functools import partial
from importlib.resources import files

import numpy as np
from depccg import parsing
from depccg.cat import Category
from depccg.grammar import en
from depccg.types import ScoringResult, Token

import lambent
from lambent.bank import read_bank
from lambent.calculi.ccg.derivations import takes_head
from lambent.calculi.ccg.notation import category, mark_category
from lambent.calculi.ccg.type_changing import TYPE_CHANGES
from lambent.logic.categories import PUNCTUATION
from lambent.logic.notation import show_type
from lambent.logic.proofs import steps
from lambent.parsing.scores import Scores

ROOTS = r"S[dcl] S[wq] S[q] S[qem] S[intj] NP PP S[dcl]\NP S[b]\NP S[adj]\NP S[pss]\NP S[ng]\NP . :"


def theirs(type_):
    return Category.parse(show_type(type_, "ccg"))


def seen_pairs(bank):
    listed = json.loads(files("depccg.models").joinpath("grammar_en.json").read_text())["seen_rules"]
    joins = (step for record in read_bank(bank) for reading in record.readings for step in steps(reading.derivation))
    own = {tuple(show_type(part.type, "ccg") for part in step.premises) for step in joins if len(step.premises) == 2}
    return {tuple(Category.parse(text).clear_features("X", "nb") for text in pair) for pair in (*listed, *own)}


def binary_rules(seen, left, right):
    def head_is_left(result):
        if result.op_string in ("fa", "fc", "gfc"):
            return takes_head(category(str(left).replace("[X]", "")))
        if result.op_string in ("ba", "bx", "gbx"):
            return not takes_head(category(str(right).replace("[X]", "")))
        return result.op_string == "rp"

    return [result._replace(head_is_left=head_is_left(result)) for result in en.apply_binary_rules(left, right, seen)]


def time_depccg(seen, types, scored):
    names = [*(type_ for type_ in types if type_), *sorted(PUNCTUATION - set(types), key=str)]
    unary = defaultdict(list, {Category.parse("NP"): [Category.parse(r"S[X]/(S[X]\NP)")]})
    for change in TYPE_CHANGES:
        if change.rule == "lex" and change.name in ("bare", "gerund", "reduced", "relative", "adverbial"):
            unary[theirs(change.source)].append(theirs(change.target))
    documents, scores = [], []
    for words, tags, heads in scored:
        skipped = tags[:, types.index(None)]
        tags = np.pad(
            np.delete(tags, types.index(None), 1), ((0, 0), (0, len(names) - len(types) + 1)), constant_values=-99
        )
        for row, form, skip in zip(tags, words, skipped, strict=True):
            column = names.index(mark_category(form))
            row[column] = np.logaddexp(row[column], skip)
        documents.append([Token.of_word(form) for form in words])
        scores.append(ScoringResult(np.ascontiguousarray(tags, "f"), np.ascontiguousarray(np.maximum(heads, -99), "f")))
    grammar = (
        [Category.parse(root) for root in ROOTS.split()],
        partial(binary_rules, seen),
        partial(en.apply_unary_rules, unary_rules=unary),
    )
    times = []
    for passes in (1, 2):
        started = time.process_time()
        trees = parsing.run(
            documents * passes,
            scores * passes,
            list(map(theirs, names)),
            *grammar,
            max_step=100_000,
            max_chunk_size=10**9,
        )
        times.append(time.process_time() - started)
    return times[0], times[1] - times[0], sum(best[0].tree.word != "FAILED" for best in trees[: len(scored)])


def time_lambent(chart, types, scored):
    times = []
    for _ in range(2):
        started = time.process_time()
        found = sum(next(iter(chart.search(Scores(types, tags, heads))), None) is not None for _, tags, heads in scored)
        times.append(time.process_time() - started)
    return *times, found


def main(model, bank, count="100"):
    engine = (lambent.load(model) if model == "en" else lambent.load(model=model)).engine
    records = list(read_bank(bank))
    records = records[:: max(1, len(records) // int(count))]
    scored = [(record.words, tags, heads) for record, tags, heads in engine.scored(records)]
    for name, timing in (
        ("lambent", partial(time_lambent, engine.chart)),
        ("depccg", partial(time_depccg, seen_pairs(bank))),
    ):
        first, second, found = timing(engine.types, scored)
        print(f"{name}: first pass {first:.2f} s, second {second:.2f} s, {found} of {len(scored)} sentences spanned")


if __name__ == "__main__":
    main(*sys.argv[1:])
