"""What a PDF says of itself, in its XMP packet and its older table of properties. It may be wrong."""

import html
import io
import logging
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from interfield.io.documents import content_of
from interfield.io.files import File
from interfield.loaders.parsing.bylines import people_in
from interfield.loaders.tidy import bare_doi, clean
from interfield.schema.records import Person
from interfield.text.names import any_order

_SCHEMAS_WITH_A_DOI = (
    *(f"http://prismstandard.org/namespaces/basic/{version}/" for version in ("2.0", "2.1", "2.2", "3.0")),
    "http://crossref.org/crossmark/1.0/",
    "http://ns.adobe.com/pdfx/1.3/",
)

logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # It reports each flaw that it reads past.


class Stated(NamedTuple):
    titles: Sequence[str] = ()
    author_lists: Sequence[Sequence[Person]] = ()
    doi: str = ""


def stated_in(file: File, properties: Mapping[str, str]) -> Stated:
    titles, creators, identifiers = _xmp(file)
    lists = (html.unescape(names) for names in ("; ".join(creators), properties.get("Author", "")))
    return Stated(
        [clean(html.unescape(title)) for title in (*titles, properties.get("Title", "")) if title],
        [people_in(clean(names), any_order) for names in lists if clean(names)],
        bare_doi(" ".join([*identifiers, properties.get("Subject", "")])),
    )


def _xmp(file: File) -> tuple[list[str], list[str], list[str]]:
    """The titles, the creators, and the fields that may hold a DOI."""
    from pypdf import PdfReader

    try:
        if not (xmp := PdfReader(io.BytesIO(content_of(file))).xmp_metadata):
            return [], [], []
        dois = [
            node.nodeValue or node.firstChild.nodeValue or ""
            for schema in _SCHEMAS_WITH_A_DOI
            for node in xmp.get_nodes_in_namespace("", schema)
            if node.localName.lower() == "doi" and node.firstChild
        ]
        return list((xmp.dc_title or {}).values()), xmp.dc_creator or [], [*dois, xmp.dc_identifier or ""]
    except Exception:  # The library passes on errors of many kinds, and the pages can be read without it.
        return [], [], []
