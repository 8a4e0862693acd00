"""The country in which a person works now, as the graph and the models both state it."""

from collections import Counter
from collections.abc import Sequence


def present_country(addresses: Sequence[tuple[int, str]]) -> str:
    """Return the commonest country of the latest year, given the year and the country of each address.

    If that year has two equally often, the one with more addresses in all years is taken.

    >>> present_country([(2010, "NO"), (2011, "NO"), (2015, "SE"), (2015, "")])
    'SE'
    """
    if not addresses:
        return ""
    latest, _ = max(addresses)
    now = Counter(country for year, country in addresses if country and year == latest)
    ever = Counter(country for _, country in addresses)
    return max(sorted(now), key=lambda country: (now[country], ever[country]), default="")
