"""Glue semantics: the meaning `constructors` in an f-structure are premises, and each linear proof is a meaning."""
