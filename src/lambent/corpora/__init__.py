"""Treebank readers, and the sentence graph that extraction works on."""
