"""JATS and TEI."""

import gzip

import pytest

from interfield.errors import InterfieldError
from interfield.io.files import File
from interfield.loaders.documents import read_document
from interfield.schema.records import Institution, Mention, Person

FRONT = """<front><journal-meta><journal-title>Tides</journal-title></journal-meta><article-meta>
<article-id pub-id-type="pmid">77</article-id><article-id pub-id-type="doi">10.1000/Own</article-id>
<title-group><article-title>On <italic>eels</italic></article-title></title-group>
<contrib-group><contrib contrib-type="author"><contrib-id>https://orcid.org/0000-0002-1825-0097</contrib-id>
<name><surname>Berg</surname><given-names>Ida</given-names></name><xref ref-type="aff" rid="a"/>
<xref ref-type="corresp" rid="c"/></contrib>
<contrib contrib-type="editor"><name><surname>Editor</surname></name></contrib></contrib-group>
<aff id="a"><label>1</label><institution>Dept of Fish</institution><institution>University of Oslo
</institution></aff>
<author-notes><corresp id="c"><email>ida@example.org</email></corresp></author-notes>
<pub-date><year>2020</year></pub-date><abstract><p>They swim.</p></abstract></article-meta></front>"""


def jats(body, more=""):
    refs = "".join(
        f'<ref id="r{n}"><label>{n}</label><element-citation><name><surname>Lee</surname></name>'
        f"<article-title>Work {n}.</article-title><year>200{n}</year><volume>4</volume><fpage>1{n}</fpage>"
        f'<ext-link xlink:href="https://doi.org/10.1000/{n}"/></element-citation></ref>'
        for n in range(1, 6)
    )
    return f"<article>{FRONT}<body>{body}</body><back><ref-list>{refs}</ref-list></back>{more}</article>"


def cite(number, text=None):
    return f'<xref ref-type="bibr" rid="r{number}">{text or number}</xref>'


def test_jats_gives_the_paper_and_every_entry(read):
    [paper] = read(jats("")).source.records
    assert (paper.id, paper.doi, paper.title, paper.year) == ("pubmed:77", "10.1000/own", "On eels", 2020)
    assert (paper.venue, paper.abstract) == ("Tides", "They swim.")
    oslo = (Institution("University of Oslo"),)
    assert paper.authors == (Person("Ida Berg", "", "Berg", "0000-0002-1825-0097", "ida@example.org", oslo),)
    assert [(w.doi, w.title, w.year, w.author, w.volume, w.page) for w in paper.works_cited] == [
        (f"10.1000/{n}", f"Work {n}", 2000 + n, "Lee", "4", f"1{n}") for n in range(1, 6)
    ]


@pytest.mark.parametrize(
    "marker",
    [
        f" [{cite(2)}&ndash;{cite(4)}]",
        f" {cite(2, '[2]')}-{cite(4, '[4]')}",
        f" [{cite(2)}]–[{cite(4)}]",
        f" ({cite(2, '2–4')})",
        f"<sup>{cite(2)},{cite(3)},{cite(4)}</sup>",
        ' <xref ref-type="bibr" rid="r2 r3 r4">(Lee, 2002, 2003, 2004)</xref>',
    ],
)
def test_a_group_is_one_mark_and_a_range_is_all_its_works(read, contexts, marker):
    swim = ["Eels swim [[link]]."]
    assert contexts(read(jats(f"<p>Eels swim{marker}.</p>"))) == [[], swim, swim, swim, []]


def test_a_context_has_fifty_words_a_side_and_other_markers_as_printed(read, contexts):
    found = contexts(
        read(jats(f"<p>{'a ' * 70}[{cite(1)}] b [{cite(2)}] [[link]] {'c ' * 70}</p><p>No.</p>"))
    )
    assert found[0] == [f"{'a ' * 50}[[link]] b [2] [link]{' c' * 47}"]


def test_markers_count_wherever_they_stand(read):
    body = (
        f"<sec><title>Methods</title><sec><title>Nets</title><p>Before <fig><caption><p>Drawn {cite(1)}</p>"
        f"</caption></fig> after {cite(1)}</p></sec><table><tr><td>Cod</td><td>{cite(1)}</td></tr></table>"
        f"<p>{cite(9, 'Nobody, 1999')}</p></sec>"
    )
    found = read(jats(body, f"<sub-article><body><p>Reply {cite(1)}</p></body></sub-article>"))
    assert (found.markers, found.unresolved) == (5, ["Nobody, 1999"])
    assert found.source.records[0].works_cited[0].mentions == (
        Mention("Drawn [[link]]", "Methods: Nets"),
        Mention("Before after [[link]]", "Methods: Nets"),
        Mention("Cod [[link]]", "Methods"),
        Mention("Reply [[link]]"),
    )


def test_a_set_of_articles_may_be_packed_and_in_a_namespace(read):
    content = f'<pmc-articleset xmlns="urn:jats">{jats(cite(1)) * 2}</pmc-articleset>'
    found = read(gzip.compress(content.encode("utf-16")))
    assert (found.format, found.markers, len(found.source.records)) == ("jats", 2, 2)


def test_tei_takes_sections_from_numbers_and_finds_lost_targets(read):
    found = read(
        """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt><title>On eels</title>
        </titleStmt></fileDesc></teiHeader><text><body><div><head n="2">Methods</head></div>
        <div><head n="2.1">Nets</head><p>So <ref type="bibr" target="#b0">(Lee, 2009;</ref><ref
        type="bibr">Ng, 2001</ref>).</p></div><div><head n="3">End</head>
        <p>As <ref type="bibr">Lee (2009)</ref></p></div></body><back><listBibl><biblStruct xml:id="b0">
        <analytic><title>Nets</title><author><persName><surname>Lee</surname></persName></author></analytic>
        <monogr><imprint><date when="2009-03"/>
        <biblScope unit="page" from="7"/></imprint></monogr></biblStruct></listBibl></back></text></TEI>"""
    )
    [work] = found.source.records[0].works_cited
    assert (found.format, found.markers, found.unresolved) == ("tei", 3, ["Ng, 2001"])
    assert (work.title, work.author, work.year, work.page) == ("Nets", "Lee", 2009, "7")
    assert work.mentions == (Mention("So [[link]].", "Methods: Nets"), Mention("As [[link]]", "End"))


def test_no_entity_or_dtd_is_read(read, tmp_path):
    (tmp_path / "own.txt").write_text("private")
    (tmp_path / "own.dtd").write_text('<!ENTITY own "private">')
    for doctype in (f'[<!ENTITY own SYSTEM "{tmp_path}/own.txt">]', f'SYSTEM "{tmp_path}/own.dtd"'):
        with pytest.raises(InterfieldError, match="Entity 'own' not defined"):
            read(f"<!DOCTYPE article {doctype}>" + jats(f"<p>&own; {cite(1)}</p>"))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"%PDF-1.7\n\xe2\xe3", "this is no PDF, or is damaged"),
        (b"PK\x03\x04word/", "word processor"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        (" \n", "empty"),
        ("<!DOCTYPE html><html><body><article>Eels</article></body></html>", "web page"),
        ('<?xml version="1.0"?><rss/>', "XML of another kind"),
        ('{"error": "Not found"}', "JSON of another kind"),
        (jats("")[:-30], "cut off"),
    ],
)
def test_what_cannot_be_read_is_named(read, content, cause):
    with pytest.raises(InterfieldError, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("name", "markers", "links", "unresolved"),
    [
        ("jats/PMC5828200.nxml", 66, 73, 0),
        ("jats/PMC6398430.nxml", 107, 107, 0),
        ("jats/elife00005.xml", 82, 82, 0),
        ("jats/elife00007.xml", 153, 153, 0),
        ("jats/journal.pbio.1001315.xml", 107, 114, 0),
        ("jats/journal.pcbi.1000112.xml", 48, 48, 0),
        ("tei/2020.acl-main.207.tei.xml", 79, 67, 14),
        ("tei/N18-3011.tei.xml", 28, 21, 7),
        ("text/E06-1050.txt", 29, 29, 0),
    ],
)
def test_real_articles(shared, contexts, name, markers, links, unresolved):
    found = read_document(File(shared / "data/documents" / name))
    every = [context for work in contexts(found) for context in work]
    assert (found.markers, len(every), len(found.unresolved)) == (markers, links, unresolved)
    for context in every:
        before, after = context.split("[[link]]")
        assert max(len(before.split()), len(after.split())) <= 50


def test_names_and_groups_may_be_given_in_several_languages(read):
    member = "<contrib-group><contrib><name><surname>Member</surname></name></contrib></contrib-group>"
    authors = (
        "<contrib><name-alternatives><string-name>Ida Berg</string-name></name-alternatives></contrib>"
        f"<contrib><collab-alternatives><collab>Eel watch{member}</collab></collab-alternatives></contrib>"
    )
    front = f"<front><article-meta><contrib-group>{authors}</contrib-group></article-meta></front>"
    [paper] = read(f"<article>{front}</article>").source.records
    assert [person.name for person in paper.authors] == ["Ida Berg"]
