"""The learned ranker, which orders the people whom the walk and the search bring up."""
