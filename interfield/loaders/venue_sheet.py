"""A sheet that gives each venue its domains."""

from collections import defaultdict

from interfield import limits
from interfield.io.files import File
from interfield.loaders.parsing import tables
from interfield.loaders.tidy import clean

_VENUE = ("venue", "venues", "journal", "source", "source title", "conference", "publication")
_DOMAIN = ("domain", "domains", "field", "discipline", "subject", "area")


def read_venue_domains(file: File) -> dict[str, list[str]]:
    """A venue in several domains has a row for each, or semicolons between them. A blank domain is none."""
    if not tables.has_header(file.head(), _fits):
        raise file.error("no row names the columns. Head one column `venue` and another `domain`.")
    found: dict[str, list[str]] = defaultdict(list)
    for row in tables.rows(file, _fits, typed=True):
        venue, domains = clean(row.get(*_VENUE)), list(filter(None, map(clean, row.get(*_DOMAIN).split(";"))))
        if row.surplus:
            raise file.error("more cells than the header has. Quote a name that holds a comma.", row.place)
        if domains and not venue:
            raise file.error("a domain with no venue. Fill the venue in, or delete the row.", row.place)
        if any(len(domain) > limits.LONGEST_ID for domain in domains):
            raise file.error(f"a domain's name is longer than {limits.LONGEST_ID:,} characters.", row.place)
        if domains:
            found[venue] += domains
    if not found:
        raise file.error("no venue has a domain. Fill in the column `domain`.")
    return found


def _fits(header: tables.Header) -> bool:
    return header.has(*_VENUE) and header.has(*_DOMAIN)
