"""The search engine: from a need to papers and people, with evidence."""
