"""What texts mean: sentence vectors of papers and queries, and the terms that a corpus uses."""
