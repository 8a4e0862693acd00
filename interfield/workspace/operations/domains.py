"""Renaming, merging and assigning domains."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from os import PathLike

from interfield import limits
from interfield.corpus.directory import domain_among
from interfield.errors import Cure, InterfieldError
from interfield.io.files import File
from interfield.loaders.sheets import read_venue_domains
from interfield.loaders.tidy import clean
from interfield.text.folding import title_key
from interfield.workspace.store.changeset import changing
from interfield.workspace.store.connection import Connection

log = logging.getLogger("interfield")


def rename(connection: Connection, old: Sequence[str], new: str, *, merging: bool) -> None:
    """Give the ``old`` domains one ``new`` name. Only ``merging`` may take the name of another domain."""
    if not 0 < len(new := clean(new)) <= limits.LONGEST_ID:
        raise InterfieldError(f"A domain's name has from 1 to {limits.LONGEST_ID:,} characters.")
    with changing(connection) as changeset:
        known = sorted({name for paper in changeset.loaded().papers for name in paper.domains})
        gone = [known[domain_among(known, name)] for name in old]
        taken = [name for name in known if title_key(name) == title_key(new) and name not in gone]
        if taken and not merging:
            raise InterfieldError(f"There is a domain {taken[0]!r}.", Cure.MERGE_DOMAINS)
        new = taken[0] if taken else new
        earlier = changeset.corrections.domain_names
        names = dict.fromkeys(gone, new) | {was: new if now in gone else now for was, now in earlier.items()}
        changeset.corrections = replace(changeset.corrections, domain_names=names)
        changeset.description = f"{' and '.join(gone)} {'are one field,' if merging else 'is called'} {new}"


def assign(connection: Connection, sheet: str | PathLike[str]) -> None:
    """Give domains to papers by their venues, as a sheet lists them. Warn of what it did not settle."""
    listed = read_venue_domains(File(sheet))
    with changing(connection) as changeset:
        venues = {title_key(paper.venue) for paper in changeset.loaded().papers}
        wanted = {title_key(venue): domains for venue, domains in listed.items()}
        said = changeset.corrections
        changeset.corrections = said = replace(said, venue_domains=said.venue_domains | wanted)
        changeset.description = f"Fields by venue, from {File(sheet).path.name}"
    if unknown := [venue for venue in listed if title_key(venue) not in venues]:
        log.warning("No loaded paper is from these venues: %s.", "; ".join(unknown))
    overruled = sum(
        set(paper.domains) != {said.domain_names.get(name, name) for name in wanted[key]}
        for paper in changeset.outcome.papers
        if (key := title_key(paper.venue)) in wanted
    )
    if overruled:
        log.warning("Papers of these venues that keep the domain which their records give: %d.", overruled)
    left = Counter(paper.venue for paper in changeset.outcome.papers if paper.venue and not paper.domains)
    if left:
        largest = "; ".join(f"{venue} ({papers})" for venue, papers in left.most_common(5))
        log.warning("Venues still in no domain: %d. The largest: %s.", len(left), largest)
