"""The co-author and citation graphs as GraphML, which Gephi opens."""

from collections.abc import Iterator
from typing import IO, Literal

from lxml import etree

from interfield.graph.rows import Rows
from interfield.schema.records import Bibliography

GraphName = Literal["coauthors", "citations"]
_Values = dict[str, str | int | None]
_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_KEYS: dict[GraphName, dict[str, dict[str, str]]] = {
    "coauthors": {
        "node": {"label": "string", "domain": "string", "papers": "int", "orcid": "string"},
        "edge": {"weight": "double", "first_year": "int", "last_year": "int"},
    },
    "citations": {
        "node": {
            "label": "string",
            "domain": "string",
            "year": "int",
            "venue": "string",
            "doi": "string",
            "retraction": "string",
        },
        "edge": {},
    },
}


def write_graphml(bibliography: Bibliography, graph: GraphName, stream: IO[bytes]) -> None:
    elements = _coauthors(bibliography) if graph == "coauthors" else _citations(bibliography)
    with etree.xmlfile(stream, encoding="utf-8") as xml:
        xml.write_declaration()
        with xml.element("graphml", xmlns=_NAMESPACE):
            for owner, keys in _KEYS[graph].items():
                for key, kind in keys.items():
                    declared = {"id": key, "for": owner, "attr.name": key, "attr.type": kind}
                    xml.write("\n", etree.Element("key", declared))
            with xml.element("graph", edgedefault="undirected" if graph == "coauthors" else "directed"):
                for element in elements:
                    xml.write("\n", element)


def _coauthors(bibliography: Bibliography) -> Iterator[etree._Element]:
    rows = Rows(bibliography)
    for author in bibliography.authors:
        homes = "; ".join(sorted(name for name, _, home in rows.author(author)["domains"] if home))
        papers = len(rows.papers_of[author.id])
        values: _Values = {"label": author.name, "domain": homes, "papers": papers, "orcid": author.orcid}
        yield _element("node", values, id=author.id)
    for author in bibliography.authors:
        for other, joint, first, last in rows.author(author)["coauthors"]:
            values = {"weight": joint, "first_year": first, "last_year": last}
            yield _element("edge", values, source=author.id, target=other)


def _citations(bibliography: Bibliography) -> Iterator[etree._Element]:
    loaded = {paper.id for paper in bibliography.papers}
    for paper in bibliography.papers:
        values: _Values = {
            "label": paper.title,
            "domain": "; ".join(sorted(paper.domains)),
            "year": paper.year,
        }
        yield _element(
            "node",
            values | {"venue": paper.venue, "doi": paper.doi, "retraction": paper.retraction},
            id=paper.id,
        )
    for paper in bibliography.papers:
        for cited in filter(loaded.__contains__, paper.references):
            yield _element("edge", {}, source=paper.id, target=cited)


def _element(tag: str, values: _Values, **attributes: str) -> etree._Element:
    element = etree.Element(tag, attributes)
    for key, value in values.items():
        if value:
            etree.SubElement(element, "data", key=key).text = str(value)
    return element
