"""Meanings in the notation of the Parallel Meaning Bank, with WordNet's senses and thematic roles."""
