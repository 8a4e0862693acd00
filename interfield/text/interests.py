"""The interests that someone states, cut into one entry for each."""

import re

from interfield.text.sentences import sentences

_SEPARATOR = re.compile(r"[;|•·；\n\r]")
_LONGEST_ITEM = 4
"""Commas make a list only if no more words than this stand between them."""


def interests_in(text: str) -> list[str]:
    """
    >>> interests_in("Bird flu, vaccines\\n- fish, crab and mussel diseases; bird flu")
    ['Bird flu', 'vaccines', 'fish, crab and mussel diseases']
    """
    found: dict[str, str] = {}
    for piece in (one for part in _SEPARATOR.split(text) for one in sentences(" ".join(part.split()))):
        items = piece.split(", ")
        is_list = " and " not in piece and all(len(item.split()) <= _LONGEST_ITEM for item in items)
        for item in (item.strip(" -–*.,") for item in (items if is_list else [piece])):
            if any(map(str.isalnum, item)):
                found.setdefault(item.casefold(), item)
    return list(found.values())
