"""Recommending people for an asker, a text or keywords, with reasons."""
