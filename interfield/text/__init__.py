"""Folding, words, names and sentences."""
