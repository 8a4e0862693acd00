"""OpenAlex, Semantic Scholar and AMiner, in each shape that they come in."""

import gzip
import json
from dataclasses import replace

import pytest

from interfield import InterfieldError, Paper, Person, limits
from interfield.io.files import File
from interfield.loaders.parsing import streaming
from interfield.loaders.reading import read_file
from interfield.schema.records import Institution, Reference, SubjectCategory

SITE = "https://openalex.org/"
WORK = {
    "id": f"{SITE}W1",
    "doi": "https://doi.org/10.1000/ABC",
    "title": "<i>Café</i> graphs &amp; CO<sub>2</sub> for a<b and c>d",
    "publication_year": 2020,
    "ids": {"pmid": "https://pubmed.ncbi.nlm.nih.gov/7"},
    "primary_location": {"source": {"display_name": "Networks"}},
    "biblio": {"volume": "3", "first_page": "15"},
    "cited_by_count": 4,
    "authorships": [
        {
            "author": {
                "id": f"{SITE}A1",
                "display_name": "Zoë Müller",
                "orcid": "https://orcid.org/0000-0002-1825-0097",
            },
            "institutions": [{"id": f"{SITE}I1", "display_name": "University of Oslo"}],
            "is_corresponding": True,
            "raw_affiliation_strings": ["University of Oslo, Norway. zm@uio.example."],
        }
    ],
    "abstract_inverted_index": {"authors": [1, 3], "Some": [0], "cite": [2]},
    "primary_topic": {
        "display_name": "Graphs",
        "subfield": {"display_name": "Algebra"},
        "field": {"display_name": "Mathematics"},
        "domain": {"display_name": "Physical Sciences"},
    },
    "keywords": [{"display_name": "Cliques"}],
    "mesh": [{"descriptor_name": "Coffee"}],
    "referenced_works": [f"{SITE}W2"],
}
OSLO = Institution("University of Oslo", "openalex:I1")
FROM_OPENALEX = Paper(
    id="openalex:W1",
    title="Café graphs & CO2 for a<b and c>d",
    authors=(Person("Zoë Müller", "openalex:A1", "", "0000-0002-1825-0097", "zm@uio.example", (OSLO,)),),
    abstract="Some authors cite authors",
    year=2020,
    venue="Networks",
    volume="3",
    page="15",
    doi="10.1000/abc",
    cited_by=4,
    keywords=("Cliques", "Coffee"),
    index_terms=("Cliques", "Coffee"),
    references=("openalex:W2",),
    aliases=("pubmed:7",),
    subjects=tuple(
        SubjectCategory("openalex", *level)
        for level in enumerate(["Physical Sciences", "Mathematics", "Algebra", "Graphs"])
    ),
)
SHA = "ab" * 20
S2 = {
    "paperId": SHA,
    "externalIds": {"DOI": "10.1000/X", "DBLP": "conf/x/Li20", "PubMed": "7"},
    "title": "Graphs",
    "venue": "",
    "journal": {"name": "Networks", "volume": "3", "pages": "\n 15-27\n "},
    "citationCount": 4,
    "s2FieldsOfStudy": [{"category": "Art", "source": "external"}, {"category": "Art", "source": "model"}],
    "authors": [{"authorId": "5", "name": "Bo Li"}, {"authorId": None, "name": "Al Wu"}],
}
S2_DATASET = {key.lower(): value for key, value in S2.items() if key != "paperId"} | {
    "corpusid": 9,
    "url": f"https://www.semanticscholar.org/paper/{SHA}",
}
FROM_S2 = Paper(
    id=f"s2:{SHA}",
    title="Graphs",
    authors=(Person("Bo Li", "s2:5"), Person("Al Wu")),
    venue="Networks",
    volume="3",
    page="15",
    doi="10.1000/x",
    cited_by=4,
    aliases=("pubmed:7", "dblp:conf/x/Li20"),
    subjects=(SubjectCategory("s2", 0, "Art"),),
)


def lines(*records):
    return "".join(f"{json.dumps(record, ensure_ascii=False)}\n" for record in records)


@pytest.fixture
def read(tmp_path):
    def read(content):
        (path := tmp_path / "export").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_file(File(path))

    return read


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize(
    "document", [WORK, [WORK], {"meta": {"count": 1}, "results": [WORK]}, [{"results": [WORK]}]]
)
def test_openalex_in_every_wrapping(read, document, indent):
    reading = read(json.dumps(document, indent=indent))
    assert (reading.format, reading.source.records) == ("openalex", [FROM_OPENALEX])


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [lines(WORK, WORK), json.dumps([WORK, WORK], ensure_ascii=False, indent=1)],
    ids=["lines", "array"],
)
def test_however_it_was_saved(read, text, encoding):
    assert read(text.replace("\n", "\r\n").encode(encoding)).source.records == [FROM_OPENALEX] * 2


def test_a_dump_on_one_line_is_streamed(read, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_UNSTREAMED_FILE", 100)
    monkeypatch.setattr(streaming, "_SIZE", 7)
    dump = gzip.compress(json.dumps([WORK] * 3, ensure_ascii=False).encode())
    assert read(dump).source.records == [FROM_OPENALEX] * 3


@pytest.mark.parametrize("id", [None, f"{SITE}A9999999999", f"{SITE}A5317838346"])
def test_openalex_placeholders_are_no_id(read, id):
    slot = {"author": {"id": id, "display_name": None}, "raw_author_name": "Li, Bo"}
    (paper,) = read(lines(WORK | {"authorships": [slot]})).source.records
    assert paper.authors == (Person("Bo Li", family="Li"),)


def test_openalex_nulls_and_older_keys(read):
    old = dict.fromkeys(WORK) | {
        "authorships": WORK["authorships"],
        "display_name": "Graphs",
        "host_venue": {"display_name": "Networks"},
    }
    reading = read(lines(old, WORK | {"title": None}))
    assert reading.source.records == [Paper("Graphs", FROM_OPENALEX.authors, venue="Networks")]
    assert (reading.skipped[0].reason, reading.author_slots) == ("no title", 2)


@pytest.mark.parametrize(
    "document",
    [
        S2,
        S2_DATASET,
        [None, S2],
        {"total": 1, "data": [S2]},
        {"offset": 0, "data": [{"contexts": [], "citedPaper": S2}]},
        {"offset": 0, "data": [{"citingPaper": S2}]},
        {"authorId": "5", "papers": [S2]},
        {"data": [{"authorId": "5", "papers": [S2]}]},
        {"recommendedPapers": [S2]},
    ],
)
def test_semantic_scholar_in_every_wrapping(read, document):
    reading = read(json.dumps(document))
    assert (reading.format, reading.source.records) == ("semantic-scholar", [FROM_S2])


def test_semantic_scholar_references_with_and_without_ids(read):
    cited = [{"paperId": "c"}, {"paperId": None, "title": "Trees", "year": 1999}]
    (paper,) = read(lines(S2 | {"references": cited})).source.records
    assert (paper.references, paper.works_cited) == (("s2:c",), (Reference(title="Trees", year=1999),))


AMINER = {"title": "Graphs", "year": 2011, "n_citation": 4}
V10 = AMINER | {"id": "1", "authors": ["Bo Li"], "venue": "KDD", "references": ["2"], "abstract": "On it"}
V12 = AMINER | {
    "id": 1,
    "authors": [{"name": "Bo Li", "id": 5, "org": "Yale University#TAB#"}],
    "venue": {"raw": "KDD"},
    "references": [2],
    "fos": [{"name": "Cliques", "w": 0.5}],
    "indexed_abstract": {"IndexLength": 2, "InvertedIndex": {"it": [1], "On": [0]}},
}
V13 = """[
{
    "_id" : "1", "title" : "Graphs", "year" : NumberInt(2011), "n_citation" : NumberInt(4),
    "authors" : [{"_id" : "5", "name" : "Bo Li", "orgs" : ["Yale University"]}],
    "venue" : {"type" : NumberInt(0), "raw" : "KDD"},
    "fos" : ["Cliques"], "references" : ["2"], "abstract" : "On it"
}
]"""
FROM_V10 = Paper(
    "Graphs", (Person("Bo Li"),), "aminer:1", "On it", 2011, "KDD", cited_by=4, references=("aminer:2",)
)
AT_YALE = Person("Bo Li", "aminer:5", institutions=(Institution("Yale University"),))
FROM_V12 = replace(FROM_V10, authors=(AT_YALE,), keywords=("Cliques",), index_terms=("Cliques",))


@pytest.mark.parametrize(
    ("text", "papers"),
    [
        pytest.param(lines(V10), [FROM_V10], id="v10"),
        pytest.param(lines(V12), [FROM_V12], id="v11"),
        pytest.param(f"[\n{lines(V12)},{lines(V12)}]", [FROM_V12] * 2, id="v12"),
        pytest.param(V13, [FROM_V12], id="v13"),
    ],
)
def test_aminer_in_every_version(read, monkeypatch, text, papers):
    monkeypatch.setattr(streaming, "_SIZE", 5)
    reading = read(text)
    assert (reading.format, reading.source.records) == ("aminer-json", papers)


@pytest.mark.parametrize(
    "record",
    [
        "#*Graphs\n#@Bo Li\n#t2011\n#cKDD\n#citation4\n#index1\n#%2\n#%\n#!On it\n\n",
        "#*Graphs\n#@Bo Li,\n#year2011\n#confKDD\n#citation4\n#index1\n#arnetid9\n#%2\n#!On\nit\n",
        "#index 1\n#* Graphs\n#@ Bo Li\n#o -\n#t 2011\n#c KDD\n#citation 4\n#% 2\n#! On it\n\n",
    ],
)
def test_aminer_text(read, record):
    reading = read(f"2\n{record}{record}")
    assert (reading.format, reading.source.records) == ("aminer-text", [FROM_V10] * 2)


def test_aminer_text_names_and_faults(read):
    reading = read(
        "#*A\n#@Al Wu, Jr., Bo Li\n\n#*B\n#@Al Wu;Bo Li\n#oMIT;Yale University\n\n#*C\n#@Bo Li\n#tsoon\n"
    )
    first, second = reading.source.records
    assert [person.name for person in first.authors] == ["Al Wu Jr.", "Bo Li"]
    assert second.authors[1].institutions == AT_YALE.institutions
    assert (reading.skipped[0].place, reading.author_slots) == ("line 8", 5)


def with_one_value_replaced(value, odd):
    yield odd
    if isinstance(value, dict):
        for key in value:
            yield from (value | {key: other} for other in with_one_value_replaced(value[key], odd))
    elif isinstance(value, list):
        yield from ([other] for other in with_one_value_replaced(value[0], odd))


@pytest.mark.parametrize("odd", [True, 1.5, "x", [[1]], {"a": {}}, None])
@pytest.mark.parametrize("record", [WORK, S2, V12], ids=["openalex", "s2", "aminer"])
def test_a_value_of_any_type_anywhere_costs_at_most_its_record(read, record, odd):
    records = [record, *with_one_value_replaced(record, odd), record]
    reading = read(lines(*records))
    assert reading.records == len(records)
    assert reading.source.records[0] == reading.source.records[-1]


@pytest.mark.parametrize("spelt", [float, str])
def test_numbers_may_have_a_point_or_quotes(read, spelt):
    for record, paper in ((WORK, FROM_OPENALEX), (V12, FROM_V12)):
        assert read(lines(json.loads(lines(record), parse_int=spelt))).source.records == [paper]


def test_a_line_cut_anywhere_is_told_from_a_damaged_one(read):
    last = json.dumps({"year": -1.5, "title": "é", "id": None, "authors": [{}]})
    for length in range(2, len(last)):
        with pytest.raises(InterfieldError, match="line 2: the file is cut off"):
            read(lines(WORK) + last[:length])
    assert "not valid JSON" in read(lines(WORK) + last[:-1] + ",}").skipped[0].reason


def test_a_wrong_type_is_named_and_its_slots_count(read):
    reading = read(lines(WORK, WORK | {"biblio": {"volume": [3]}}) + "{oops\n")
    assert [(skipped.place, skipped.reason[:30]) for skipped in reading.skipped] == [
        ("line 2", '"biblio.volume" should be text'),
        ("line 3", "not valid JSON (Expecting prop"),
    ]
    assert reading.author_slots == 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (lines(WORK, WORK)[:-40], "line 2: the file is cut off"),
        (json.dumps([WORK, WORK])[:-40], "record 2: the file is cut off"),
        (json.dumps({"results": [WORK]}, indent=1)[:-40], "record 1: the file is cut off"),
        (f"[{lines(WORK)}{lines(WORK)}]", "record 2: this is not valid JSON"),
        ('{"meta": {"count": 0, "db_response_time_ms": 1}, "results": []}', "no records"),
        ("#*A\n#@Bo Li\n#index1\n\n#*B\n#@Bo", "line 6: the file is cut off"),
    ],
    ids=range(6),
)
def test_a_broken_file_is_named_with_the_place(read, text, cause):
    with pytest.raises(InterfieldError, match=f"export.*{cause}"):
        read(text)
