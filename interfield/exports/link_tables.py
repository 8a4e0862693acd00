"""Labelled links as the rows of a sheet."""

from interfield.exports.csv import Row
from interfield.schema.links import LabelledLink

LINK_HEADERS = [
    *("source", "source_title", "target", "target_title", "target_author", "target_year", "target_doi"),
    *("category", "takes", "influence", "grade", "divergence", "mentions", "sentence", "learned_influence"),
]


def link_row(link: LabelledLink) -> Row:
    values = vars(link) | {"mentions": len(link.mentions)}
    return [values[name] for name in LINK_HEADERS]
