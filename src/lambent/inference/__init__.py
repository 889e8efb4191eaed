"""Inference: from the meanings of two texts, and knowledge of words, to a verdict with its evidence."""
