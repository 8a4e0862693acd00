"""Readers that turn bibliographic exports, full texts and web services' replies into records."""
