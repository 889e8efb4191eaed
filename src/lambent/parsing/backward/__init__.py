"""Backward proof search in linear logic, from given types: the parser of Kogkalidis (2019, chapter 5).

`assignments` finds types and a goal by count invariance. `search` takes a sequent apart by introductions and by
eliminations, each a split of the premises, which `balancing` lists in the order that a `splitter` prefers.
"""
