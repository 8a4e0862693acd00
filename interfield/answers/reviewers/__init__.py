"""Reviewers for proposals: who knows the subject, who has a conflict of interest, and who takes which."""
