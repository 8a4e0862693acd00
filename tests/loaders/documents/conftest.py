import pytest

from interfield.io.files import File
from interfield.loaders.documents import read_document


@pytest.fixture
def read(tmp_path):
    """Reads a document with the given content."""

    def read(content, name="paper.txt", **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_document(File(path), **options)

    return read


@pytest.fixture
def contexts():
    """The contexts of each work that a document's only paper cites."""

    def contexts(extraction):
        [paper] = extraction.source.records
        return [[mention.context for mention in work.mentions] for work in paper.works_cited]

    return contexts
