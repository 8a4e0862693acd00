"""Write a small export, and read it as a load does."""

import csv
import io

from interfield.io.files import File
from interfield.loaders.reading import read_file


def read(folder, content, format=None):
    """The name says nothing of the format, and ``format`` is the one that must be recognised."""
    path = folder / "export.dat"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    reading = read_file(File(path))
    assert format in (None, reading.format)
    return reading


def table(*records, separator=","):
    text = io.StringIO()
    writer = csv.DictWriter(text, list(records[0]), delimiter=separator, lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def names(paper):
    return [person.name for person in paper.authors]


def employers(paper):
    return [[institution.name for institution in person.institutions] for person in paper.authors]
