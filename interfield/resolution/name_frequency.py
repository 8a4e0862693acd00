"""How many other people in a bibliography are likely to bear a name."""

import math
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from interfield.text.names import FoldedName

_LISTS = tomllib.loads(Path(__file__).with_name("common_names.toml").read_text(encoding="utf-8"))
_VERY_COMMON = frozenset(_LISTS["family"]["very_common"].split())
_COMMON = frozenset(_LISTS["family"]["common"].split())
_COMMON_GIVEN = frozenset(_LISTS["given"]["common"].split())

_INITIALS = 15
"""Initials are uneven: two people share one as often as if there were this many."""
_CLUSTERING = 10
"""Given and family names of one language go together so many times more often than by chance."""
_COMMON_INITIALS, _COMMON_IN_FULL = 1.5, 3
"""Namesakes. Most people have one paper, so even a shared name is mostly one prolific person's."""


class NameFrequency:
    def __init__(self, names: Iterable[FoldedName]) -> None:
        distinct = {(_first(name), name.family[-1]) for name in names}
        self.people = len(distinct)
        self._in_full = Counter(family for given, family in distinct if len(given) > 1)
        self._by_initial = Counter(family for given, family in distinct if len(given) == 1)
        self._given = Counter(given for given, _ in distinct)
        self.namesakes = cache(self._namesakes)

    def rarity(self, name: FoldedName) -> float:
        """The chance that two bearers of a name are one person: near 1 if it is rare, near 0 if common."""
        return 1 / (1 + self.namesakes(name))

    def _namesakes(self, name: FoldedName) -> float:
        """Estimate a name's other bearers: those of its family name, times the given name's share."""
        family, given = name.family[-1], _first(name)
        # As the alphabet runs out, each new initial stands for more people.
        by_initial = -27 * math.log(1 - min(self._by_initial[family], 26.5) / 27)
        listed = 150 if family in _VERY_COMMON else 30 if family in _COMMON else 0
        others = max(self._in_full[family] - 1, by_initial - 1, listed)
        has_middle = any(len(word) == 1 for word in name.given[1:])
        if len(given) < 2:
            return others / _INITIALS / (4 if has_middle else 1)
        share = _CLUSTERING * (self._given[given] - 1) / max(self.people, 20_000)
        return others * max(share, 0.025 * (given in _COMMON_GIVEN)) / (10 if has_middle else 1)

    def is_common(self, name: FoldedName) -> bool:
        """Whether two papers under this name need further evidence to be one person's."""
        return self.namesakes(name) >= (_COMMON_INITIALS if name.initials_only else _COMMON_IN_FULL)


def _first(name: FoldedName) -> str:
    """``Xiao-Ming`` and ``Xiaoming`` are one given name. A middle initial is no part of it."""
    return "".join(
        word for at, word in enumerate(name.given) if not at or (len(word) > 1 and len(name.given[0]) > 1)
    )
