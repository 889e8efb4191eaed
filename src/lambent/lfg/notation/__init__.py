"""XLE's notation: text is cut into `sections`, read as `descriptions` and `regular` expressions, and compiled."""
