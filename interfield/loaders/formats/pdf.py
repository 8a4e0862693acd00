"""An article's PDF, as one record with its references and citing sentences."""

from collections.abc import Iterator

from interfield.io.files import File
from interfield.loaders.parsing.entries import Entry

SHAPE = "an article as a PDF"
EXPORT_HINT = "A database's export of the same papers has more, and is merged with them."


def recognises(head: str) -> bool:
    return head.startswith("%PDF-")


def read(file: File) -> Iterator[Entry]:
    from interfield.loaders.documents import pdf

    for paper in pdf.read(file).source.records:
        yield Entry("page 1", paper if paper.authors else "no authors are found under the title")
