"""Warnings if a corpus is too small or too disconnected for good recommendations."""

from collections.abc import Iterator

import numpy as np

from interfield.corpus.contact import Contact
from interfield.corpus.corpus import Corpus
from interfield.errors import Cure, Notice

_FEW_PAPERS = 300
_LEAST_CONNECTED_SHARE = 0.1
"""The user is warned if the largest network of co-authors has less than this share of the people."""
_WHAT_STILL_WORKS = "Asking by keywords or by a text still works, since it goes by what the papers say."


def diagnose(corpus: Corpus) -> list[str]:
    """Return a notice for each weakness, and a last one on what still works."""
    found = list(_weaknesses(corpus))
    return [*found, _WHAT_STILL_WORKS] if found else []


def _weaknesses(corpus: Corpus) -> Iterator[str]:
    if (papers := len(corpus.paper_ids)) < _FEW_PAPERS:
        yield f"With {papers} papers the topics will be rough: they need some thousands."
    if (joined := np.bincount(corpus.components).max() / len(corpus.author_ids)) < _LEAST_CONNECTED_SHARE:
        yield (
            f"The largest network of co-authors holds {joined:.0%} of the people, so few can be introduced. "
            f"Load more papers by the same people."
        )
    if len(corpus.domain_names) < 2:
        yield Notice(
            "The papers are all in one domain, or in none, so there is no other field to recommend from.",
            Cure.NAME_DOMAINS,
        )
    elif not Contact.within(corpus).met.any():
        yield (
            "No two fields have written enough together to learn which of their topics go together, "
            "so answers across fields rest on what the papers say."
        )
