"""The limits on input, each set above what real text brings. Past one, input is refused at once."""

MAX_TOKENS = 500  # in a sentence
MAX_SENTENCE_CHARACTERS = 100_000
MAX_ACCENTS = 100  # on one letter; Unicode takes quadratic time to put them in order
MAX_READINGS = 1000  # asked for with `--nbest`
MAX_LINE_BYTES = 16 << 20  # in a line of any input file
MAX_FILE_BYTES = 64 << 20  # in a file that is read whole, such as a grammar or a tagger
MAX_PACKING = 500  # times its size that a zip or gz may unpack to; text shrinks 3 to 30 times
FREELY_PACKED_BYTES = 4 << 20  # that a zip or gz may unpack to, however small it is
MAX_TREE_BYTES = 16 << 20  # in one tree of a treebank
MAX_TREE_DEPTH = 1000  # phrases inside phrases
