"""The graph is a function of what was loaded."""

import pytest

from interfield import InterfieldError

EARLY = [
    {"id": "p1", "title": "Graph mining", "authors": [{"id": "a1", "name": "Z. Müller"}, "Bo Ek"],
     "year": 2004, "domains": ["Data Mining"], "references": ["p3", "p9"]},
    {"id": "p2", "title": "Streams", "authors": ["Bo Ek"], "domains": ["Data Mining"]},
]  # fmt: skip
LATE = [
    {"id": "p2", "title": "Streams", "abstract": "One pass.", "authors": ["Bo Ek"], "domains": ["Theory"]},
    {"id": "p3", "title": "Lower bounds", "authors": [{"id": "a1", "name": "Zoë Müller"}, "Bo Ek"],
     "year": 2001, "venue": "FOCS", "doi": "10.1000/x", "keywords": ["bounds"], "domains": ["Theory"]},
]  # fmt: skip


@pytest.fixture
def graph(cypher):
    """Every node and edge of the bibliography, with its properties."""

    def read():
        rows = cypher("""
            MATCH (a:Author|Paper|Reference|Venue|Domain) OPTIONAL MATCH (a)-[edge]->(b)
            RETURN labels(a), properties(a), type(edge), properties(edge), coalesce(b.id, b.name)
            ORDER BY labels(a), a.id, a.name, type(edge), coalesce(b.id, b.name)
        """)
        assert rows
        return rows

    return read


def test_loading_a_file_twice_changes_nothing(workspace, jsonl, graph, cypher):
    first = workspace.load(jsonl(EARLY))
    before = graph(), cypher("MATCH (node) RETURN node ORDER BY elementId(node)")
    second = workspace.load(jsonl(EARLY))
    assert (graph(), cypher("MATCH (node) RETURN node ORDER BY elementId(node)")) == before
    assert (first.papers, first.authors, first.duplicates) == (2, 2, 0)
    assert (second.papers, second.authors, second.duplicates) == (2, 2, 2)


def test_a_second_file_adds_to_the_first(workspace, jsonl, cypher):
    cited = "MATCH ({id: 'p1'})-[:CITES]->(work) RETURN work:Paper AS loaded ORDER BY work.id"
    workspace.load(jsonl(EARLY))
    assert [row["loaded"] for row in cypher(cited)] == [False, False]
    report = workspace.load(jsonl(LATE))
    assert (report.records, report.duplicates, report.papers, report.authors) == (2, 1, 3, 2)
    assert [row["loaded"] for row in cypher(cited)] == [True, False]
    streams = workspace.papers()[1]
    assert (streams.abstract, streams.domains) == ("One pass.", ("Data Mining", "Theory"))
    assert workspace.author("a1").name == "Zoë Müller"
    assert cypher("MATCH ()-[tie:COAUTHOR]->() RETURN properties(tie) AS tie") == [
        {"tie": {"papers": 2, "first_year": 2001, "last_year": 2004}}
    ]


def test_an_index_term_becomes_the_authors_own_when_a_later_record_says_so(workspace, jsonl):
    workspace.load(jsonl([LATE[1] | {"index_terms": ["Circuits"]}]))
    (paper,) = workspace.papers()
    assert (paper.keywords, paper.index_terms) == (("Circuits", "bounds"), ("Circuits",))
    workspace.load(jsonl([LATE[1] | {"keywords": ["Circuits"]}]))
    (paper,) = workspace.papers()
    assert (paper.keywords, paper.index_terms) == (("Circuits", "bounds"), ())


def test_the_order_of_loading_does_not_matter(workspace, jsonl, graph, cypher):
    graphs = []
    for loads in ([[EARLY], [LATE]], [[LATE], [EARLY]], [[LATE[::-1], EARLY[::-1]]]):
        cypher("MATCH (node) DETACH DELETE node")
        for files in loads:
            workspace.load(*map(jsonl, files))
        graphs.append(graph())
    assert graphs[0] == graphs[1] == graphs[2]


def test_exported_papers_load_to_the_same_graph(workspace, jsonl, graph, cypher):
    workspace.load(jsonl(EARLY), jsonl(LATE), jsonl([{"title": "No id", "authors": ["Ek, Bo"]}]))
    forget_other_names = "MATCH (author:Author) REMOVE author.names, author.digest"  # An export has one each.
    cypher(forget_other_names)
    papers, before = workspace.papers(), graph()
    cypher("MATCH (node) DETACH DELETE node")
    workspace.load(jsonl(papers))
    assert workspace.papers() == papers
    cypher(forget_other_names)
    assert graph() == before


def test_loading_again_with_another_domain_corrects_it(workspace, jsonl, cypher):
    workspace.load(jsonl(EARLY), domain="Thoery")
    workspace.load(jsonl(EARLY), domain="Theory")
    assert [(domain.name, domain.papers) for domain in workspace.domains()] == [("Theory", 2)]
    assert cypher("MATCH (domain:Domain) RETURN domain.name AS name") == [{"name": "Theory"}]


def test_one_unreadable_file_stops_the_whole_load(workspace, jsonl, tmp_path):
    with pytest.raises(InterfieldError, match=r"missing\.jsonl: cannot be read"):
        workspace.load(jsonl(EARLY), tmp_path / "missing.jsonl")
    assert workspace.papers() == []


def test_a_graph_that_earlier_rules_merged_is_merged_anew_by_the_next_training(workspace, jsonl, cypher):
    workspace.load(jsonl(EARLY), jsonl(LATE))
    workspace.rename_author("a1", "Zoe Miller")
    cypher("MATCH (state:Interfield {role: 'state'}) REMOVE state.merge_rules")
    cypher("MATCH (author:Author {name: 'Bo Ek'}) SET author.name = 'As merged then', author.digest = '0'")
    workspace.train(topics=2, iterations=5, workers=1, encoder="none")
    names = cypher("MATCH (author:Author) RETURN author.name AS name ORDER BY name")
    assert [row["name"] for row in names] == ["Bo Ek", "Zoe Miller"]
