"""Tokenised sentences to checked readings."""
