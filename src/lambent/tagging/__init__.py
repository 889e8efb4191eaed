"""Supertaggers: a distribution over types for each word."""
