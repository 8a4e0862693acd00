"""An article's PDF, as one record with its references and citing sentences."""

from collections.abc import Iterator

from interfield.io.files import File
from interfield.loaders.parsing.entries import Doubtful, Entry

SHAPE = "an article as a PDF"
EXPORT_HINT = "A database's export of the same papers has more, and is merged with them."
IN_DOUBT = "the authors of a paper cannot be read from it for certain"


def recognises(head: str) -> bool:
    return head.startswith("%PDF-")


def read(file: File) -> Iterator[Entry]:
    from interfield.loaders.documents import pdf

    extraction, first_page = pdf.with_first_page(file)
    (paper,) = extraction.source.records
    yield Entry("page 1", paper if paper.authors else Doubtful(paper, first_page))
