"""Bytes, text and workbooks from users' files, and files that are saved whole."""
