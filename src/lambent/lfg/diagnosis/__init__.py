"""Why a sentence has no whole parse: `nearest` finds the tree with the fewest faults, and `reasons` words them."""
