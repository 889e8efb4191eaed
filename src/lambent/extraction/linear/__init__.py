"""Sentence graphs to proofs in linear logic with dependency labels."""
