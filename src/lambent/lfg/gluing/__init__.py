"""What a dependency tree does for LFG: it ranks whole parses, and joins fragments into one f-structure."""
