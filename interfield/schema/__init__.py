"""Records, queries, answers and reports: the typed vocabulary of every layer."""
