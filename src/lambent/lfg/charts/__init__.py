"""C-structures: a `forest` packs all of them, and `unpacking` gives each its f-structure, cheapest first."""
