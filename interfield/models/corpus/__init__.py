"""The bibliography as arrays, and what can be read off it with no training."""
