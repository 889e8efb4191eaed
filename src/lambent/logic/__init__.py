"""Types, terms, proofs and their checker. This package imports nothing else of lambent."""

import sys

# Proofs are walked recursively, a few frames a level, and a sentence at the limit of 500 tokens can be 1,000 levels
# deep. Python's default allows a tenth of that.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 10_000))
