"""Raw text to sentences and tokens, with offsets."""
