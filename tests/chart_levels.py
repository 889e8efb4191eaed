"""A search that prunes nothing, so that a chart can be compared with brute force."""

from lambent.parsing.rules import Level

EXHAUSTIVE = (Level(0, 0, 20_000),)
