"""Interfield as tools for a chat assistant, by the Model Context Protocol."""
