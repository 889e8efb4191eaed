"""How well running text is read from narrow columns: sentences that are cut, and hyphens at the ends of lines.

python benchmarks/layout.py CORPORA     (needs pyphen, which breaks the words)
"""

import re
import sys
import textwrap
from pathlib import Path

import pyphen

from lambent.files import read_lines
from lambent.text.layout import run_on
from lambent.text.sentences import split_sentences
from lambent.text.tokeniser import Tokeniser

TEXTS = {"nl": "nl/ud-alpino/dev", "fr": "fr/ud-gsd/dev", "en": "en/ud-ewt/dev", "pl": "pl/ud-lfg/dev"}
WIDTHS = (30, 40, 50)
PARAGRAPH = 5  # sentences


def share(wrong: int, total: int) -> str:
    return f"{wrong / total:.1%} of {total:,}"


def cut(sentences: list[str], tokeniser: Tokeniser) -> str:
    """Of the sentences that are found in a paragraph on one line, those that are lost when it is wrapped."""
    lost = total = 0
    for start in range(0, len(sentences), PARAGRAPH):
        paragraph = " ".join(" ".join(sentences[start : start + PARAGRAPH]).split())
        whole = list(split_sentences([paragraph], tokeniser))
        for width in WIDTHS:
            lines = textwrap.wrap(paragraph, width, break_long_words=False, break_on_hyphens=False)
            found = set(split_sentences(lines, tokeniser))
            lost, total = lost + sum(sentence not in found for sentence in whole), total + len(whole)
    return share(lost, total)


def misjoined(cases: list[tuple[str, str, str]], tokeniser: Tokeniser) -> str:
    return share(sum(run_on(f"{one}-", two, tokeniser) != word for one, two, word in cases), len(cases))


print("| | Sentences cut | Printer's hyphens kept | Real hyphens dropped |\n|---|---|---|---|")
for code, name in TEXTS.items():
    rows = read_lines(Path(sys.argv[1]) / f"{name}.conllu.gz")
    sentences = [row.removeprefix("# text = ") for row in rows if row.startswith("# text = ")]
    words, tokeniser = re.findall(r"\w+(?:-\w+)*", " ".join(sentences)), Tokeniser(code)
    printer = pyphen.Pyphen(lang=code)
    broken = [(*halves, word) for word in words if word.isalpha() for halves in printer.iterate(word)]
    real = [(word[: at.start()], word[at.end() :], word) for word in words for at in re.finditer("-", word)]
    full = [sentence for sentence in sentences if sentence[-1] in ".!?"]
    print(f"| {code} | {cut(full, tokeniser)} | {misjoined(broken, tokeniser)} | {misjoined(real, tokeniser)} |")
