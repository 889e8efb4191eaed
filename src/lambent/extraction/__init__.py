"""Sentence graphs to proofs, for each calculus."""
