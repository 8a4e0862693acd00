"""Funding calls: what each one needs, who should hear of it, and each person's digest."""
