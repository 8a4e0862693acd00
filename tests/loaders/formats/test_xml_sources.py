"""DBLP's and PubMed's XML."""

import pytest

from interfield import InterfieldError, Paper, Person, limits
from interfield.io.files import File
from interfield.loaders.parsing import streaming
from interfield.loaders.reading import read_file
from interfield.schema.records import Institution, Reference
from tests.loaders.web.openalex_server import OpenAlexServer

ORCID = "0000-0002-1825-0097"
DECLARATION = '<?xml version="1.0" encoding="ISO-8859-1"?>\n'
ARTICLE = f"""<article mdate="2020-01-01" key="journals/x/M20">
<author orcid="{ORCID}" pid="1/2">J&ouml;rg Müller 0001</author><author>Bo Li</author><editor>Al Wu</editor>
<title>On <i>k</i>-cores &amp; H<sub>2</sub>O.</title><pages>15-27</pages><year>2020</year>
<volume>3</volume><journal>Networks</journal>
<ee>https://example.org/10.9999/no</ee><ee>https://doi.org/10.1000/X</ee>
<cite>conf/y/Z19</cite><cite>...</cite>
</article>
"""
DBLP = f"{DECLARATION}<dblp>\n{ARTICLE}</dblp>\n"
FROM_DBLP = Paper(
    id="dblp:journals/x/M20",
    title="On k-cores & H2O.",
    authors=(
        Person("Jörg Müller", "dblp:Jörg Müller 0001", orcid=ORCID, aliases=("dblp-pid:1/2",)),
        Person("Bo Li", "dblp:Bo Li"),
    ),
    year=2020,
    venue="Networks",
    volume="3",
    page="15",
    doi="10.1000/x",
    references=("dblp:conf/y/Z19",),
)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (path := tmp_path / "export").write_bytes(text.encode(encoding))
        return read_file(File(path))

    return read


@pytest.mark.parametrize("encoding", ["latin-1", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        DBLP,
        f'\n{DECLARATION}<!DOCTYPE dblp SYSTEM "dblp.dtd">\n<dblp>{ARTICLE}</dblp>',
        f"<dblpperson><person><author>Bo Li</author></person><r>{ARTICLE}</r></dblpperson>",
        ARTICLE,
    ],
    ids=["no doctype", "no dtd", "a person's page", "no root"],
)
def test_dblp_however_it_comes(read, text, encoding):
    reading = read(text, encoding)
    assert (reading.format, reading.source.records) == ("dblp", [FROM_DBLP])


def test_joined_dumps_are_streamed(read, monkeypatch):
    monkeypatch.setattr(limits, "LARGEST_UNSTREAMED_FILE", 100)
    monkeypatch.setattr(streaming, "_SIZE", 7)
    assert read(DBLP * 3).source.records == [FROM_DBLP] * 3


def test_dblp_search_hits(read):
    hit = (
        "<info><authors><author>Bo Li</author></authors><title>A</title><venue>KDD</venue><key>k</key></info>"
    )
    (paper,) = read(f'<result><hits><hit id="1">{hit}</hit></hits></result>').source.records
    assert paper == Paper("A", FROM_DBLP.authors[1:], "dblp:k", venue="KDD")


def test_home_pages_and_proceedings_count_but_are_no_papers(read):
    page = (
        '<www key="homepages/1/2"><author>Bo Li</author><author>B. Li</author><title>Home Page</title></www>'
    )
    reading = read(
        f"<dblp>{page}\n<proceedings><editor>Al Wu</editor><title>X</title></proceedings>{ARTICLE}</dblp>"
    )
    assert (reading.records, reading.author_slots, reading.source.records) == (3, 4, [FROM_DBLP])
    assert [skipped.place for skipped in reading.skipped] == ["line 1", "line 2"]


def test_a_remote_dtd_is_not_fetched(read):
    with OpenAlexServer([]) as server:
        reading = read(f'<!DOCTYPE dblp SYSTEM "{server.url}/dblp.dtd"><dblp>{ARTICLE}</dblp>')
    assert (reading.source.records, server.requests) == ([FROM_DBLP], [])


def test_an_external_entity_is_not_read(read, tmp_path):
    (notes := tmp_path / "notes").write_text("private")
    doctype = f'<!DOCTYPE dblp [<!ENTITY notes SYSTEM "{notes.as_uri()}">]>'
    with pytest.raises(InterfieldError, match=r"line 3: .*'notes' not defined"):
        read(f"{doctype}<dblp>{ARTICLE.replace('cores', '&notes;')}</dblp>")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DBLP[:-8], "line 10: the file is cut off"),
        (DBLP[: DBLP.index("itle>")], "line 5: the file is cut off"),
        (DBLP.replace("</year>", "</yaer>"), "line 5: the XML is damaged"),
        ("<dblp></dblp>", "no records"),
    ],
    ids=range(4),
)
def test_a_broken_file_is_named_with_the_place(read, text, cause):
    with pytest.raises(InterfieldError, match=f"export.*{cause}"):
        read(text)


def author(family, given, more="", attributes=""):
    return f"<Author {attributes}><LastName>{family}</LastName><ForeName>{given}</ForeName>{more}</Author>"


SHARED_ADDRESS = """<AffiliationInfo><Affiliation>Department of Surgery, Yale University, New Haven, CT, USA.
Electronic address: p.costa@yale.example.</Affiliation></AffiliationInfo>"""
PUBMED = f"""<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID><Article>
<Journal><JournalIssue><Volume>3</Volume><PubDate><MedlineDate>1998 Dec-1999 Jan</MedlineDate></PubDate>
</JournalIssue><Title>Gut</Title></Journal>
<ArticleTitle>The <i>TERT</i> gene.</ArticleTitle><Pagination><MedlinePgn>15-27</MedlinePgn></Pagination>
<Abstract><AbstractText Label="AIM">Find CO<sub>2</sub>.</AbstractText><AbstractText>Found.</AbstractText>
<CopyrightInformation>Ours.</CopyrightInformation></Abstract>
<AuthorList>
{author("Li", "Bo", f'<Identifier Source="ORCID">{ORCID}</Identifier>{SHARED_ADDRESS}')}
{author("Cotsa", "Paul T", attributes='ValidYN="N"')}
{author("Costa", "Paul T", f"<Suffix>Jr</Suffix>{SHARED_ADDRESS}")}
<Author><CollectiveName>PanScan</CollectiveName></Author>
</AuthorList></Article>
<MeshHeadingList><MeshHeading><DescriptorName>Pancreas</DescriptorName></MeshHeading></MeshHeadingList>
<KeywordList><Keyword>telomeres</Keyword></KeywordList>
<InvestigatorList><Investigator><LastName>Wu</LastName></Investigator></InvestigatorList>
</MedlineCitation><PubmedData>
<ArticleIdList><ArticleId IdType="doi">10.1000/X</ArticleId></ArticleIdList>
<ReferenceList><ReferenceList><Reference><Citation>Gut. 1990;1:2</Citation><ArticleIdList>
<ArticleId IdType="doi">10.1000/Y</ArticleId><ArticleId IdType="pubmed">6</ArticleId>
</ArticleIdList></Reference></ReferenceList></ReferenceList>
</PubmedData></PubmedArticle><DeleteCitation><PMID>5</PMID></DeleteCitation></PubmedArticleSet>"""


def test_a_pubmed_article(read):
    reading = read(PUBMED)
    yale = (Institution("Yale University", city="New Haven", country="US"),)
    assert (reading.format, reading.records, reading.author_slots) == ("pubmed", 1, 2)
    assert reading.source.records[0] == Paper(
        id="pubmed:7",
        title="The TERT gene.",
        authors=(
            Person("Bo Li", family="Li", orcid=ORCID, institutions=yale),
            Person("Paul T. Costa Jr", family="Costa", email="p.costa@yale.example", institutions=yale),
        ),
        abstract="Find CO2. Found.",
        year=1998,
        venue="Gut",
        volume="3",
        page="15",
        doi="10.1000/x",
        keywords=("telomeres", "Pancreas"),
        index_terms=("Pancreas",),
        works_cited=(Reference("pubmed:6", "10.1000/y", text="Gut. 1990;1:2"),),
    )


@pytest.mark.parametrize(
    ("chapter", "title", "name"),
    [
        (f"<ArticleTitle>Gout</ArticleTitle><AuthorList>{author('Li', 'Bo')}</AuthorList>", "Gout", "Bo Li"),
        ("", "Reviews", "Al Wu"),
    ],
)
def test_a_pubmed_book_or_its_chapter(read, chapter, title, name):
    (paper,) = read(f"""<PubmedBookArticle><BookDocument><PMID>8</PMID>
    <Book><BookTitle>Reviews</BookTitle><PubDate><Year>1993</Year></PubDate>
    <AuthorList Type="editors">{author("Adam", "Eve")}</AuthorList>
    <AuthorList Type="authors">{author("Wu", "Al")}</AuthorList></Book>
    {chapter}</BookDocument></PubmedBookArticle>""").source.records
    assert (paper.id, paper.title, paper.year, paper.venue) == ("pubmed:8", title, 1993, "Reviews")
    assert [person.name for person in paper.authors] == [name]
