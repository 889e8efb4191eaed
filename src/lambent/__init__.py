"""Parsing as deduction: text or a treebank in; types, a checked proof and a λ-term out."""
