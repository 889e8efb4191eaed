"""Choose the sentences that are most worth a teacher's time: by chance, and by how much a model doubts its parse.

python scripts/doubtful.py MODEL WORDS < text.txt > tokenised.txt
"""

import sys

import numpy as np

from lambent.network.model import Model
from lambent.network.scorer import Batch, Network
from lambent.text.tokeniser import Tokeniser

LENGTHS = range(5, 31)


def doubts(batch: Batch) -> np.ndarray:
    """For each sentence, minus the mean log probability of a word's best head and its best supertag or label."""
    count, length, _ = batch.heads.shape
    kinds = batch.tags.get("type")
    if kinds is None:
        kinds = batch.labels(np.arange(count)[:, None], np.arange(length), batch.heads.argmax(-1))
    return -(batch.heads.max(-1) + kinds.max(-1)).mean(1)


def main(folder: str, wanted: str) -> None:
    network = Network(Model(folder))
    tokenise = Tokeniser(network.model.manifest.language, {})
    tokenised = (tuple(token.form for token in tokenise(line.strip())) for line in sys.stdin)
    sentences = [words for words in dict.fromkeys(tokenised) if len(words) in LENGTHS]
    worth, taken = np.random.default_rng(1).random(len(sentences)), 0
    for batch in network.batches(sentences):
        worth[batch.rows] *= doubts(batch)
    for row in np.argsort(-worth):
        print(*sentences[row])
        if (taken := taken + len(sentences[row])) > int(wanted):
            break


if __name__ == "__main__":
    main(*sys.argv[1:])
