"""What extraction makes of Universal Dependencies, whatever the language and the calculus.

`annotation` reduces a sentence to one decision a word, which is also what a parser predicts. `graphs` builds the
sentence graph from those, with its gaps, and `coordination` gives coordinations a phrase of their own. `functors`
promotes function words, and `crossing` lifts the arcs that a calculus with word order cannot follow.
"""
