"""A small file in each format, with most of the fields that its reader looks at."""

import json

from interfield.io.files import File
from interfield.loaders.documents.reading import read_document
from interfield.loaders.reading import FORMATS, read_file
from interfield.resolution.bibliography import merge_sources
from tests.loaders.exports import table
from tests.loaders.further import OTHERS, TABLES

_ORCID = "0000-0002-1825-0097"
_ADDRESS = "Dept of Physics, University of Oslo, Norway. ann.lee@uio.no"
_CITED = "Burt, R.S., Holes (1992) Networks, 28 (4), pp. 1-9; Li B., Ties, Nature, 2, p. 1, (2015)"
_S2 = {
    "paperId": "a1",
    "title": "Ties",
    "year": 2004,
    "externalIds": {"DOI": "10.1000/a", "PubMed": "7"},
    "journal": {"name": "Gut", "pages": "1-9"},
    "authors": [{"authorId": "5", "name": "Ann Lee", "affiliations": [_ADDRESS]}],
}
_AUTHORSHIP = {
    "author": {"id": "https://openalex.org/A1", "display_name": "Lee, Ann", "orcid": _ORCID},
    "raw_affiliation_strings": [_ADDRESS],
}
_WORK = {
    "id": "https://openalex.org/W1",
    "title": "Ties &amp; <i>holes</i>",
    "publication_year": 2004,
    "authorships": [_AUTHORSHIP],
    "abstract_inverted_index": {"We": [0], "ask": [1]},
    "primary_topic": {"display_name": "Nets", "field": {"display_name": "Sociology"}},
    "referenced_works": ["https://openalex.org/W2"],
}
_OWN = {
    "id": "p1",
    "title": "Ties",
    "year": 2004,
    "authors": ["Bo Li", {"id": "a1", "name": "Ann Lee", "institutions": ["Oslo"]}],
    "references": ["p0", {"title": "Holes", "year": 1992}],
    "subjects": [{"scheme": "own", "depth": 0, "name": "Nets"}],
}

TEXT_FORMATS = [name for name in FORMATS if name != "pdf"]
BIBLIOGRAPHIES = {
    "openalex": json.dumps({"results": [_WORK]}, indent=1),
    "semantic-scholar": json.dumps([_S2 | {"references": [{"paperId": "b", "title": "Holes"}]}]),
    "aminer-json": '[{"_id": "1", "title": "Ties", "year": NumberInt(2004), "n_citation": 3, "fos": ["Nets"],'
    ' "venue": {"raw": "KDD"}, "authors": [{"_id": "2", "name": "Ann Lee", "org": "Oslo University"}]}]',
    "jsonl": f"{json.dumps(_OWN)}\n" * 2,
    "dblp": '<?xml version="1.0"?>\n<!DOCTYPE dblp SYSTEM "dblp.dtd">\n<dblp><article mdate="2020" key="a/b">'
    "<author>J&ouml;rg Ek 0001</author><title>Ties</title><year>2004</year><pages>1-9</pages>"
    "<ee>https://doi.org/10.1000/a</ee><cite>c/d</cite></article></dblp>\n",
    "pubmed": "<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>7</PMID><Article><Journal>"
    "<JournalIssue><PubDate><Year>2004</Year></PubDate></JournalIssue></Journal>"
    "<ArticleTitle>Ties</ArticleTitle><Abstract><AbstractText>We ask.</AbstractText></Abstract><AuthorList>"
    "<Author><LastName>Lee</LastName><ForeName>Ann B</ForeName>"
    f"<AffiliationInfo><Affiliation>{_ADDRESS}</Affiliation></AffiliationInfo></Author>"
    "</AuthorList></Article></MedlineCitation></PubmedArticle></PubmedArticleSet>\n",
    "wos": "FN Web of Science\nVR 1.0\nPT J\nAU Lee, A\n   Li, B\nAF Lee, Ann\n   Li, Bo\nTI Ties\n"
    "C1 [Lee, Ann] Univ Oslo, Norway.\nRP Lee, A (corresponding author), Univ Oslo, Norway.\nEM lee@uio.no\n"
    f"OI Lee, Ann/{_ORCID}\nCR Burt R S, 1992, NETWORKS, V28, P1, DOI 10.1000/b\nTC 3\nPY 2004\nVL 2\n"
    "SC Sociology\nUT WOS:0001\nER\n\nEF\n",
    "medline": "PMID- 7\nOWN - NLM\nDP  - 2004 Jan\nTI  - Ties and\n      holes.\nLID - 10.1000/a [doi]\n"
    f"FAU - Lee, Ann\nAU  - Lee A\nAUID- ORCID: {_ORCID}\nAD  - {_ADDRESS}\nMH  - *Nets/methods\n"
    "SO  - Gut.\n",
    "ris": f"TY  - JOUR\nAU  - Lee, A.\nAU  - Li B\nTI  - Ties\nPY  - 2004\nSP  - 1\nAD  - {_ADDRESS}\n"
    "AB  - We ask. © 2004 Us\nUR  - https://scopus.com/?eid=2-s2.0-1\n"
    f"N1  - Cited By :3; Correspondence Address: Lee, A.; email: lee@uio.no\n"
    f"N1  - References: {_CITED}\nER  - \n",
    "bibtex": '@string{acm = "ACM"}\n@inproceedings{a,\n author = {Erd\\H{o}s, P. and Ann {de Lee}},\n'
    " title = {Ties in $O(n^2)$ \\emph{time}},\n crossref = {b},\n pages = {1--9}\n}\n"
    '@proceedings{b,\n title = "Proc. " # acm,\n year = 2004\n}\n'
    "@article{c,\n Author = {Lee, Ann},\n Title = {Holes},\n Affiliation = {Lee, Ann, Univ Oslo.},\n"
    " Unique-ID = {WOS:0001},\n}\n",
    "aminer-text": "#*Ties\n#@Ann Lee;Bo Li\n#oOslo University;-\n#t2004\n#cKDD\n#index1\n#%2\n#!We ask.\n\n",
    "openalex-csv": "id,title,publication_year,authorships.author.display_name,authorships.author.id,"
    "authorships.institutions\nW1,Ties,2004,Ann Lee|Bo Li,A1|A2,\"{'id': 'I1', 'display_name': 'Oslo'}\"\n",
    "scopus": "Authors,Author full names,Author(s) ID,Title,Year,Affiliations,Authors with affiliations,"
    'References,Funding Text 1,EID\n"Lee A., Li B.","Lee, Ann (1); Li, Bo (2)",1;2,Ties,2004,Oslo University,'
    f'"Lee A., Oslo University; Li B., Oslo University","{_CITED}",None,2-s2.0-1\n',
    "sheet": 'Title,Authors,Year,Keywords,Domain\nTies,"Lee, A., Li, B. & Ek, C. et al.",2004,"a, b",Nets\n',
    "cross-domain": 'KDD\t"Ties"\tAnn Lee,Bo Li, Jr.\t2004\tWe ask.\n',
    **dict(OTHERS),  # The last of each format.
    **{name: table(row) for name, row in TABLES.items()},
}

DOCUMENTS = {
    "jats": "<article><front><article-meta><title-group><article-title>Ties</article-title></title-group>"
    '<contrib-group><contrib><name><surname>Lee</surname></name><xref ref-type="aff" rid="a"/></contrib>'
    '</contrib-group><aff id="a">Oslo University</aff></article-meta></front><body><sec><title>Aims</title>'
    '<p>We ask [<xref ref-type="bibr" rid="r1">1</xref>-<xref rid="r2">2</xref>].</p></sec></body><back>'
    '<ref id="r1"><label>1</label><mixed-citation>Burt RS (1992) Holes. Nets 28:1-9.</mixed-citation></ref>'
    '<ref id="r2"><element-citation><source>Gut</source><year>2001</year></element-citation></ref>'
    "</back></article>\n",
    "tei": "<TEI><teiHeader><fileDesc><titleStmt><title>Ties</title></titleStmt></fileDesc></teiHeader><text>"
    '<body><div><head n="1.2">Aims</head><p>We ask <ref type="bibr" target="#b0">[1]</ref> and '
    '<ref type="bibr">Burt (1992)</ref>.</p></div></body><back><listBibl><biblStruct xml:id="b0"><analytic>'
    "<title>Holes</title><author><surname>Burt</surname></author></analytic><monogr><imprint>"
    '<date when="1992"/></imprint></monogr></biblStruct></listBibl></back></text></TEI>\n',
    "mediawiki": "<mediawiki><siteinfo><base>https://wiki.example/a</base></siteinfo>"
    "<page><title>Ties</title>"
    "<ns>0</ns><revision><text>'''Ties''' join [[node|nodes]] &amp;amp; {{box|a=[[Hole]]}}.\n"
    "== Aims ==\n"
    "* [[File:a.png|thumb|A [[net]]]] &lt;ref&gt;[https://a.example b]&lt;/ref&gt;\n{|\n| [[Cell]]\n|}"
    "</text></revision></page></mediawiki>\n",
    "semantic-scholar": json.dumps(
        {"data": [{"contexts": ["As Lee (2004a) says [1, 3-5]."], "citedPaper": _S2}]}
    ),
    "text": "Ties\n\n1 Introduction\n\nWe ask [1, 2], as Burt et al. (1992a, b) did in a net-\n"
    "work [Knu84].\n\n"
    "References\n\n[1] Burt RS, Li B (1992a) Holes. Nets 28(4):1-9. doi:10.1000/b\n"
    '[2] A. Lee and B. Li, "Ties," Gut, vol. 2, pp. 1-9, 2004.\n',
}


def load(path, as_document=False):
    """All that a load does before it writes."""
    return merge_sources([(read_document if as_document else read_file)(File(path)).source])
