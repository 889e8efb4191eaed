"""Polish for the LFG parser: a grammar, its morphology and valence, and the rules for gluing."""
