"""Search in a bank of proofs: a query language, an index in SQLite, and what a query finds."""

from lambent.search.index import open_index
from lambent.search.matches import search

__all__ = ["open_index", "search"]
