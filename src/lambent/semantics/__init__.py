"""Meanings: the formulas that words stand for, and what a proof makes of them."""
