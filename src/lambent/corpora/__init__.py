"""Treebank readers, and the one sentence graph that they all produce."""
