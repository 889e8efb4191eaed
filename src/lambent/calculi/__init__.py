"""Calculi."""
