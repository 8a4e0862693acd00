"""The bibliography as arrays, and the lookups and similarities that need no training."""
