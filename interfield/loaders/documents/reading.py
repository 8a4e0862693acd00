"""Detect a document's format from its content, and extract its links."""

import re

from interfield.io.documents import is_pdf
from interfield.io.files import File
from interfield.loaders.documents import jats, mediawiki, pdf, semantic_scholar, tei, text
from interfield.loaders.documents.extraction import Extraction

_READABLE = "Links are read from PDF, JATS, TEI, plain text, MediaWiki exports and Semantic Scholar's JSON."
_PACKED = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0|BZh\d|7z\xbc\xaf|\xfd7zXZ|\{\\rtf|.{257}ustar", re.DOTALL)
_OTHER_FORMATS = {
    "a web page": r"(?i)(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)",
    "XML of another kind": r"<(?:\?xml|!DOCTYPE|[\w:-]+(?:>\s*<|\s+[\w:-]+=))",
    "JSON of another kind": r'(?:\[\s*)?\{\s*["}]|\[\s*\]\s*$',
}


def read_document(file: File, paper: str = "") -> Extraction:
    """The papers or pages in a file, with their links.

    ``paper`` is the DOI or id of the paper that a page of Semantic Scholar's citations is about.
    """
    if is_pdf(file):
        return pdf.read(file)
    _refuse_binary(file)
    head = file.head()
    if not head:
        raise file.error("the file is empty. Download or export it again.")
    if "\0" in head:
        raise file.error(f"this is not text. {_READABLE}")
    if semantic_scholar.recognises(head):
        return semantic_scholar.read(file, paper)
    for reader in (mediawiki, tei, jats):
        if reader.recognises(head):
            extraction: Extraction = reader.read(file)
            return extraction
    for kind, start in _OTHER_FORMATS.items():
        if re.match(start, head.lstrip()):
            raise file.error(f"this is {kind}. {_READABLE}")
    return text.read(file)


def _refuse_binary(file: File) -> None:
    with file.open() as stream:
        start = stream.read(1024)
    if _PACKED.match(start):
        raise file.error(
            f"this is an archive or a word processor's file. Unpack it, or save it as text. {_READABLE}"
        )
