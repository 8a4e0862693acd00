"""JSON Lines, as other programs and people write them."""

import gzip
import json

import pytest

from interfield import InterfieldError, Paper, Person
from interfield.exports.jsonl import json_line, paper_record
from interfield.io.files import File
from interfield.loaders.reading import read_file
from interfield.schema.records import Institution, Reference, SubjectCategory

SOUND = {"title": "Café graphs", "authors": ["Zoë Müller"]}
PAPER = Paper("Café graphs", (Person("Zoë Müller"),))
TEXT = f"{json.dumps(SOUND, ensure_ascii=False)}\n" * 2


def papers(path):
    reading = read_file(File(path))
    assert reading.skipped == []
    return reading.source.records


def test_numbers_serve_as_ids_and_text_as_a_year(jsonl):
    (paper,) = papers(
        jsonl([SOUND | {"id": 7, "year": "2004", "authors": [{"id": 0, "name": "Bo Li"}], "references": [8]}])
    )
    assert (paper.id, paper.year, paper.authors, paper.references) == (
        "7",
        2004,
        (Person("Bo Li", "0"),),
        ("8",),
    )


@pytest.mark.parametrize(
    "nothing",
    [
        dict.fromkeys(["id", "abstract", "year", "venue", "doi", "domains", "references"]),
        {"authors": [{"id": None, "name": "Zoë Müller"}, None, ""], "domains": [None], "references": [None]},
        {"year": "", "venue": " "},
        {"year": 0, "unheard_of": {"key": 1}},
    ],
)
def test_nulls_blanks_and_unknown_keys_say_nothing(jsonl, nothing):
    assert papers(jsonl([SOUND | nothing])) == [PAPER]


def test_references_may_be_described_and_institutions_bare(jsonl):
    author = {"name": "Bo Li", "institutions": ["MIT", {"name": "Yale", "id": None}]}
    (paper,) = papers(
        jsonl([SOUND | {"authors": [author], "references": ["p1", {"title": "Trees", "doi": None}]}])
    )
    assert paper.authors[0].institutions == (Institution("MIT"), Institution("Yale"))
    assert (paper.references, paper.works_cited) == (("p1",), (Reference(title="Trees"),))


@pytest.mark.parametrize(
    "id", ["openalex:W1", "https://openalex.org/W1", "s2:ab", "53e99784b7602d9701f3e3f5"]
)
def test_an_export_reads_back_whatever_it_speaks_of(tmp_path, id):
    paper = Paper(
        id=id,
        title='On "authorships": and "paperId": and "n_citation": as keys',
        authors=(
            Person("Bo Li", "a1", "Li", "0000-0002-1825-0097", "b@x.example", (Institution("MIT", "i1"),)),
        ),
        abstract="<dblp> <PubmedArticle> #* #@ @article{a, TY - JOUR",
        cited_by=0,
        keywords=("fos",),
        works_cited=(Reference(doi="10.1000/x", year=1999),),
        subjects=(SubjectCategory("s2", 0, "Art"),),
    )
    for written in (paper, Paper(paper.title, paper.authors, id)):
        (path := tmp_path / "papers").write_text(json_line(paper_record(written)))
        assert papers(path) == [written]


def test_an_author_is_a_name_an_id_or_both(jsonl):
    (paper,) = papers(
        jsonl([SOUND | {"authors": ["Bo Li", {"id": "a1", "name": None}, {"id": "a2", "name": "Al"}]}])
    )
    assert paper.authors == (Person("Bo Li"), Person("a1", "a1"), Person("Al", "a2"))


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(TEXT.encode("utf-8-sig"), id="bom"),
        pytest.param(TEXT.encode("utf-16"), id="utf-16"),
        pytest.param(TEXT.encode("cp1252"), id="windows-1252"),
        pytest.param(TEXT.replace("\n", "\r\n\r\n").encode(), id="crlf"),
        pytest.param(gzip.compress(TEXT.encode()), id="gzip"),
        pytest.param(json.dumps([SOUND] * 2).encode(), id="array"),
        pytest.param(json.dumps([SOUND] * 2, indent=2).encode(), id="indented"),
    ],
)
def test_however_it_was_saved(tmp_path, content):
    (path := tmp_path / "papers").write_bytes(content)
    assert papers(path) == [PAPER, PAPER]


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ([1], "not a JSON object"),
        (SOUND | {"title": None}, "no title"),
        (SOUND | {"authors": []}, "no authors"),
        (SOUND | {"authors": "Bo Li, Al Wu"}, '"authors" should be a list'),
        (SOUND | {"authors": [{"surname": "Li"}]}, '"authors.0.name" is missing'),
        (SOUND | {"year": "soon"}, '"year"'),
        (SOUND | {"year": 99}, "four digits"),
        (SOUND | {"id": "x" * 1001}, "longer than"),
    ],
)
def test_a_bad_record_is_skipped_by_line(jsonl, record, reason):
    reading = read_file(File(jsonl([SOUND, record, SOUND])))
    (skipped,) = reading.skipped
    assert (reading.records, skipped.place) == (3, "line 2")
    assert reason in skipped.reason


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"\n", "empty"),
        (b"Dear reader,\n", "known format"),
        (b'{"title": "No authors"}\n', "line 1: no authors"),
        (gzip.compress(TEXT.encode(), mtime=0)[:-12], "cut off"),
    ],
)
def test_a_file_that_cannot_be_loaded_is_named_with_the_cause(tmp_path, content, cause):
    (path := tmp_path / "papers.json").write_bytes(content)
    with pytest.raises(InterfieldError, match=rf"papers\.json: .*{cause}"):
        read_file(File(path))
