"""A complete prover for multimodal Lambek calculi and for implicational linear logic.

`search` works backwards from the goal, on the formulas alone. The structure of each partial proof is computed forwards
as a `shape`, `rewriting` finds the postulates that a rule needs, and `spelling` writes out the winners for the checker.
"""
