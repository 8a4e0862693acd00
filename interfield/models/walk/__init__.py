"""Random walk with restart, and the graphs that it walks."""
