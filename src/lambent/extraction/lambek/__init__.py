"""Lambek proofs from trees of any language: the walk that gives each word its formula."""
