"""The lemmas of verbs in UD's dev text, from its own tokens: python benchmarks/lemmas.py"""

import gzip
import os
from pathlib import Path

import lambent

FILES = {"nl": "ud-lassysmall", "fr": "ud-gsd", "en": "ud-ewt"}


def is_right(lemma, form, gold):
    """A particle that stands apart from its verb is a word of its own, and no part of the verb's lemma."""
    *particle, verb = gold.lower().split("_")
    is_apart = bool(particle) and not form.lower().startswith(particle[0])
    return lemma.lower() == "".join([*particle, verb]) or (is_apart and lemma.lower() == verb)


for language, name in FILES.items():
    text = gzip.decompress(Path(os.environ["LAMBENT_CORPORA"], language, name, "dev.conllu.gz").read_bytes()).decode()
    blocks = ([line.split("\t") for line in block.splitlines()] for block in text.strip().split("\n\n"))
    sentences = [[row for row in block if row[0].isdigit()] for block in blocks]
    lines = (" ".join(row[1].replace(" ", "") for row in rows) for rows in sentences)
    verbs = [
        (is_right(token.lemma, row[1], row[2]), token.pos in ("VERB", "AUX"))
        for rows, record in zip(sentences, lambent.load(language).pipe(lines, tokenized=True), strict=True)
        for row, token in zip(rows, record.tokens, strict=True)
        if row[3] == "VERB"
    ]
    right, mistagged = sum(right for right, _ in verbs), verbs.count((False, False))
    print(f"{language}: {right / len(verbs):.1%} ({right:,}/{len(verbs):,}); {mistagged} errors not tagged as verbs")
