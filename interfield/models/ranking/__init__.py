"""Recommendation: resolve a query, score the authors, and explain the best of them."""
