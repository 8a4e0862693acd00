"""A list of names within a sentence."""

from interfield.schema.answers import LISTED_IN_A_NOTICE


def listing(items: list[str], separator: str = ", ") -> str:
    """Join the first few items for a notice, and count the rest."""
    more = len(items) - LISTED_IN_A_NOTICE
    return separator.join(items[:LISTED_IN_A_NOTICE]) + f" and {more:,} more" * (more > 0)
