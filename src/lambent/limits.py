"""The limits on input, each set above what real text brings. Past one, input is refused at once."""

MAX_TOKENS = 500  # in a sentence
MAX_SENTENCE_CHARACTERS = 100_000
MAX_READINGS = 1000  # asked for with `--nbest`
MAX_LINE_BYTES = 16 << 20  # in a line of any input file
MAX_TREE_BYTES = 16 << 20  # in one tree of a treebank
MAX_TREE_DEPTH = 1000  # phrases inside phrases
