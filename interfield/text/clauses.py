"""Cutting an English text where it turns from one thing to another."""

import re

from interfield.text.words import content_words

_WISH = r"(?:want|need|wish|hope|seek|lack|require|would|wonder|aim|plan|must|look|am|are)"
_TURN = re.compile(
    rf"""(?<=[.!?;:。！？；])\s+ | (?<=[。！？；]) | \s[-–—]\s
    | ,?\s+(?:and|but|so)\s+(?=(?:now\s+|also\s+)?(?:(?:we|i)\s|{_WISH}\b))
    | ,\s+(?=(?:and\ the|but|when|where|while|because|so|although|using|ideally)\b)""",
    re.VERBOSE | re.IGNORECASE,
)
_FEWEST_WORDS = 2


def clauses(text: str, most: int) -> list[str]:
    """Return a text's sentences and clauses. Neighbours are joined until there are at most so many.

    >>> clauses("We breed hardy sheep and want to count them from the air.", 5)
    ['We breed hardy sheep', 'want to count them from the air']
    """
    paragraphs = (" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
    pieces = [piece.strip() for paragraph in paragraphs for piece in _TURN.split(paragraph)]
    pieces = [piece for piece in pieces if len(content_words(piece)) >= _FEWEST_WORDS or not piece.isascii()]
    size = -(-len(pieces) // most) or 1
    return [" ".join(pieces[at : at + size]).rstrip(".;:") for at in range(0, len(pieces), size)]
