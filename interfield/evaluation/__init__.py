"""Offline evaluation: hide the last years of a bibliography, predict them, and score the predictions."""
