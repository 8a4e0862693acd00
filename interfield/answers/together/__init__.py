"""What two people could do together, and how one can reach the other."""
