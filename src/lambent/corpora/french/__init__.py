"""The French corpora: TLGbank's formulas, supertags and proofs, and the trees of the French Treebank and Sequoia."""
