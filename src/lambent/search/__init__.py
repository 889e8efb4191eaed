"""Search in a bank of proofs: a query language, an index in SQLite, and what a query finds."""
