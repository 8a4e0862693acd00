"""Whatever is done to a file, reading it gives a result or a message."""

import random
import re
from contextlib import suppress

import pytest

from interfield import InterfieldError
from interfield.io.files import File
from interfield.loaders.documents.reading import read_document
from interfield.loaders.link_records import read_links
from interfield.loaders.query_files import read_roster
from interfield.loaders.reading import FORMATS, read_file
from interfield.loaders.sheets import read_members, read_venue_domains
from tests.loaders.samples import BIBLIOGRAPHIES, DOCUMENTS, TEXT_FORMATS, load

ROUNDS = 60
ODDITIES = [
    *"{}[]()<>\"'\\,;:|#@&%$~-.=/ \t\n\r\0\x0c\x85\xa0\xad\ufeff\u2028²①٣İßﬁ\u0301中",
    *["", "null", "true", "[]", "{}", '""', "-1", "0", "1e999", "NaN", "1.5", "9" * 30, "9" * 5000],
    *["\\ud800", "\\u0000", "&#0;", "&#xD800;", "&amp;#xD800;", "&amp;#1114112;", "&x;", "<![CDATA[", "]]>"],
    *["Jr.", " and ", "et al.", "\\frac", "\\begin{x}", "[[", "]]", "{{", "}}", "[[link]]", "\n\n"],
]
SIDE_FILES = {
    read_links: '{"source": {"id": "p", "title": "A"}, "target": "q", "context": "B", "grade": "weak"}\n',
    read_members: 'name,orcid,id,rank\n"Lee, Ann",0000-0002-1825-0097,7.0,Dr\n',
    read_venue_domains: "venue;domain\nKDD;Mining\n",
    lambda file: read_roster(file.path): 'name\n"Lee, Ann",\nBo Li\n',
}


def mutants(text):
    chance = random.Random(text)
    for _ in range(ROUNDS):
        tokens = re.findall(r'"\w[^"\n]*"|\w+|.' if chance.random() < 0.3 else r"\w+|.", text, re.DOTALL)
        words = [token for token in tokens if len(token) > 1]
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(tokens) + 1)
            end = at + chance.choice([0, 1, 1, 1, 2, 5, 30, len(tokens)])
            others = [[chance.choice(ODDITIES)], [chance.choice(words)], tokens[at:end] * 2, []]
            tokens[at:end] = chance.choices(others, weights=[5, 1, 1, 1])[0]
        yield "".join(tokens).encode(chance.choice(["utf-8"] * 9 + ["utf-16", "cp1252"]), errors="replace")


def survives(read, text, path):
    path.write_text(text, encoding="utf-8")
    assert read(path)
    for mutant in mutants(text):
        path.write_bytes(mutant)  # After a failure, the file holds its cause.
        with suppress(InterfieldError):
            repr(read(path))


@pytest.mark.parametrize("format", TEXT_FORMATS)
def test_a_bibliography(tmp_path, format):
    survives(load, BIBLIOGRAPHIES[format], tmp_path / "file")


@pytest.mark.parametrize("format", DOCUMENTS)
def test_a_document(tmp_path, format):
    survives(lambda path: load(path, as_document=True), DOCUMENTS[format], tmp_path / "file")


@pytest.mark.parametrize("read", SIDE_FILES)
def test_a_list(tmp_path, read):
    survives(lambda path: read(File(path)), SIDE_FILES[read], tmp_path / "file")


@pytest.mark.parametrize(("samples", "read"), [(BIBLIOGRAPHIES, read_file), (DOCUMENTS, read_document)])
def test_each_sample_reaches_its_reader(tmp_path, samples, read):
    for format, text in samples.items():
        (tmp_path / "file").write_text(text, encoding="utf-8")
        assert read(File(tmp_path / "file")).format == format


@pytest.mark.parametrize("format", FORMATS)
def test_a_file_that_is_forced_into_another_format(tmp_path, format):
    for text in (*BIBLIOGRAPHIES.values(), *DOCUMENTS.values(), ""):
        (tmp_path / "file").write_text(text, encoding="utf-8")
        with suppress(InterfieldError):
            read_file(File(tmp_path / "file"), format=format)
