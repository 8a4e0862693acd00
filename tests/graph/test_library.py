"""Each query of the Cypher library, on a graph small enough to answer by eye."""

from urllib.parse import parse_qs, urlsplit

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from interfield.graph import browser, library
from interfield.graph.local.home import Ports


def paper(id, authors, domain, year, cites=""):
    people = [
        {"id": a, "name": a.title(), "institutions": ["Oslo" if a < "c" else "Bergen"]}
        for a in authors.split()
    ]
    return {
        "id": id,
        "title": f"On {id}",
        "authors": people,
        "domains": [domain],
        "year": year,
        "references": cites.split(),
    }


# ann - bob - cat - dan, of whom the first two are at home in Medicine.
PAPERS = [
    paper("p1", "ann bob", "Medicine", 2010, "p4 x1"),
    paper("p2", "ann bob", "Medicine", 2012, "p4 p5 x1 x2"),
    paper("p3", "bob cat", "Computing", 2015),
    paper("p4", "cat dan", "Computing", 2005),
    paper("p5", "dan", "Computing", 2006),
]
LEARNED = """
CREATE (heart:Topic {id: 'Medicine/1', label: 'heart', domain: 'Medicine', words: ['heart']}),
       (wave:Topic {id: 'Computing/1', label: 'waves', domain: 'Computing', words: ['wave']}),
       (wave)-[:ALIGNED_WITH {weight: 2.0}]->(heart)
WITH heart, wave
MATCH (ann:Author {id: 'ann'}), (bob:Author {id: 'bob'}), (dan:Author {id: 'dan'}), (p3:Paper {id: 'p3'}),
      (p2:Paper {id: 'p2'})-[used:CITES]->(:Paper {id: 'p5'})
CREATE (ann)-[:INTERESTED_IN {weight: 1.0}]->(heart), (bob)-[:INTERESTED_IN {weight: 0.5}]->(heart),
       (dan)-[:INTERESTED_IN {weight: 0.25}]->(heart), (p2)-[:ABOUT {weight: 1.0}]->(heart),
       (p3)-[:ABOUT {weight: 1.0}]->(wave)
SET used += {category: 'drill_down', influence: 0.9, learned_influence: 0.4, sentence: 'We use [[link]].'}
"""
FIELDS = {"field": "Medicine", "other": "Computing"}
MOVES = np.array([[0, 0.5, 0, 0], [1, 0, 0.5, 0], [0, 0.5, 0, 1], [0, 0, 0.5, 0]])
WALKED = np.linalg.matrix_power(0.85 * MOVES + 0.15 * np.eye(4)[:, :1], 5)[:, 0].round(4)
ANSWERS = {
    "aligned-topics": (FIELDS, [["Medicine/1", 2.0, "Computing/1"]]),
    "bridges": (FIELDS, [["Bob", 2, 1, "bob"]]),
    "builds-on": ({"field": "Medicine", "top": 2}, [["On p5", 1, 1, "p5"], ["On p4", 0, 2, "p4"]]),
    "experts": ({"topic": "Heart", "top": 2}, [["Ann", 2, ["heart"], "ann"], ["Bob", 1.5, ["heart"], "bob"]]),
    "introduction": ({"author": "Ann", "other": "cat"}, [[1, "ann", "p2", "bob"], [2, "bob", "p3", "cat"]]),
    "missing-works": ({}, [["x1", None, 2], ["x2", None, 1]]),
    "neighbourhood": (
        {"author": "Cat", "top": 1},
        [
            [["cat", "COAUTHOR", "bob"]],
            [["cat", "AFFILIATED_WITH", "institution:bergen"]],
            [["cat", "WORKS_IN", "Computing"]],
        ],
    ),
    "new-ties": (FIELDS, [[2015, 1, 0]]),
    "pagerank": (
        {"author": "ann"},
        [["Bob", WALKED[1], True, "bob"], ["Dan", WALKED[3], False, "dan"], ["Cat", WALKED[2], False, "cat"]],
    ),
    "partner-institutions": ({"institution": "Oslo"}, [["Bergen", 1, 2015]]),
    "rising-topics": (
        {},
        [["waves", "Computing", 1, 100, "Computing/1"], ["heart", "Medicine", 0, 0, "Medicine/1"]],
    ),
    "shared-interests": ({"author": "Ann", "field": "Computing"}, [["Dan", 0.25, "heart", "dan"]]),
    "strongest-citations": ({"paper": "On p2"}, [["On p5", 0.9, "We use [[link]].", 0.4]]),
}


def brief(value):
    if isinstance(value, dict):
        return value.get("id") or value["name"]
    if isinstance(value, list):
        return list(map(brief, value))
    return round(value, 4) if isinstance(value, float) else value


@pytest.fixture
def known(workspace, jsonl, cypher):
    workspace.load(jsonl(PAPERS))
    cypher(LEARNED)
    return workspace


@pytest.mark.parametrize("name", [entry.name for entry in library.catalogue()])
def test_a_querys_answer(known, name):
    parameters, expected = ANSWERS[name]
    found = [brief(list(row.values())) for row in known.query(name, **parameters)]
    assert sorted(found) == sorted(expected) if name == "neighbourhood" else found == expected


def test_the_command_lists_and_runs_them(known, cli):
    assert [entry["name"] for entry in cli("query", "--json").json] == list(ANSWERS)
    assert "On p3" in cli("query", "introduction", "--param", "author=Ann", "--param", "other=Dan").out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("../write/sweep", "There is no query"),
        ("experts", "Give it as --param NAME=VALUE"),
        ("experts --param heart", "NAME=VALUE"),
        ("experts --param topic=heart --param tpo=3", "It takes: topic, top"),
        ("missing-works --param top=many", "whole number"),
    ],
)
def test_a_slip_is_named(cli, arguments, cause):
    assert cause in cli("query", *arguments.split()).err


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(text=st.text(st.sampled_from("\\'\"u0275c&#;\n$`é😀/*")))
@example(text=r"\u0027 RETURN 1 //")
def test_any_text_in_a_browser_link_stays_that_text(cypher, text):
    address = browser.link(Ports(1, 2), browser.filled("RETURN $text AS text", {"text": text}))
    (statement,) = parse_qs(urlsplit(address).query)["arg"]
    assert not set(statement) & set("&#;")
    assert cypher(statement) == [{"text": text}]
