"""The trees of the Polish models: UD Polish-LFG, and longer Slavic trees in its conventions.

python scripts/multilingual/polish.py CORPORA TREES LONG.conllu OUTPUT

TREES is the output of `trees.py`, and LONG that of `polish/long_sentences.py`. OUTPUT gets a CoNLL-U file for each.
"""

import sys
from pathlib import Path

from trees import ENHANCED, RELATION, UPOS, XPOS, Tree, read, write

NUMBER, LEMMA, FEATURES, HEAD = 0, 2, 5, 6
SLAVIC = ("cs", "sk", "hr", "sl", "ru")
RENAMED = {"det:poss": "det", "obl:arg": "obl", "csubj:pass": "csubj", "compound:prt": "compound"}
# In the accusative or genitive, these say when or how much, and are no verb's argument.
MEASURES = """
chwila czas dzień godzina minuta moment noc ranek raz rok sekunda tydzień miesiąc wiek wieczór doba kwadrans lato zima
poniedziałek wtorek środa czwartek piątek sobota niedziela styczeń luty marzec kwiecień maj czerwiec lipiec sierpień
wrzesień październik listopad grudzień metr kilometr krok droga życie
"""
CASES = {"acc": "Acc", "gen": "Gen", "inst": "Ins"}


def bare_case(row: list[str], tree: Tree) -> str:
    """The case of a word that has no preposition, if it is one of `CASES`."""
    if any(other[HEAD] == row[NUMBER] and other[RELATION] in ("case", "mark") for other in tree):
        return ""
    tags = row[XPOS].split(":")
    return next((case for tag, case in CASES.items() if tag in tags or f"Case={case}" in row[FEATURES]), "")


def with_arguments(tree: Tree) -> Tree:
    """UD Polish-LFG calls the object of a verb without a passive, such as `mieć`, an `obl`. It becomes `obl:arg`."""
    for row in tree:
        nominal = row[UPOS] in ("NOUN", "PROPN", "PRON", "DET") and row[LEMMA] not in MEASURES.split()
        if row[RELATION] == "obl" and nominal and bare_case(row, tree) in ("Acc", "Gen"):
            row[RELATION], row[ENHANCED] = "obl:arg", row[ENHANCED].replace(f"{row[HEAD]}:obl", f"{row[HEAD]}:obl:arg")
    return tree


def in_polish_conventions(tree: Tree, labels: set[str]) -> Tree:
    """A tree with only the subtypes among `labels`, and with Polish-LFG's relations for bare noun phrases."""
    for row in tree:
        relation, case = RENAMED.get(row[RELATION], row[RELATION]), bare_case(row, tree)
        relation = relation if relation in labels else relation.partition(":")[0]
        if relation == "iobj" and case:
            relation = "obl"
        elif relation in ("nmod", "nmod:poss"):
            relation = "nmod:poss" if case == "Gen" else "nmod"
        row[RELATION], row[ENHANCED] = relation, "_"
    return tree


def without_other_tags(tree: Tree, tags: set[tuple[str, str]]) -> Tree:
    for row in tree:
        if (row[UPOS], row[XPOS]) not in tags:
            row[XPOS] = row[LEMMA] = "_"
    return tree


def main(corpora: Path, trees: Path, long: Path, output: Path) -> None:
    own = read(corpora / "pl/ud-lfg/train.conllu.gz")
    labels, tags = {row[RELATION] for tree in own for row in tree}, {(r[UPOS], r[XPOS]) for tree in own for r in tree}
    for name, polish in ("train", own), ("dev", read(corpora / "pl/ud-lfg/dev.conllu.gz")), ("long", read(long)):
        write(output / f"{name}.conllu", list(map(with_arguments, polish)))
    old = [with_arguments(in_polish_conventions(tree, labels)) for tree in read(corpora / "pl/ud-mpdt/all.conllu.gz")]
    write(output / "old.conllu", [without_other_tags(tree, tags) for tree in old if len(tree) <= 60])
    slavic = [tree for code in SLAVIC for tree in read(trees / "train" / f"{code}.conllu")]
    write(output / "slavic.conllu", [without_other_tags(in_polish_conventions(t, labels), tags) for t in slavic])


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
