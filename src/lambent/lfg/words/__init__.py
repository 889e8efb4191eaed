"""From tokens to the terminals of the chart: the lexicon's entries, found by form or through a morphology."""
