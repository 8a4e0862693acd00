"""The departments that a roster's cell names."""

import re

from interfield.text.folding import folded_words

_EMPTY_WORDS = frozenset({"the", "department", "dept", "of", "for", "and"})


def departments_in(cell: str) -> dict[str, str]:
    """Return each department as it is written, under a key that its other spellings share.

    >>> departments_in("Dept. of Soil & Water; Physics")
    {'soilwater': 'Dept. of Soil & Water', 'physics': 'Physics'}
    """
    names = filter(folded_words, map(str.strip, re.split(r"[;|]|\s/\s", cell)))
    return {"".join(w for w in folded_words(name) if w not in _EMPTY_WORDS) or name: name for name in names}
