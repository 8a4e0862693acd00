"""Every reason, checked against the graph as a reader would check it."""

import re
from itertools import pairwise

import pytest

from interfield.loaders.sample import ASKER, PROBLEM, TARGET
from interfield.text.words import content_words, stem

PAPER = """
MATCH (paper:Paper {id: $paper})<-[:WROTE]-(author:Author)
RETURN paper.title AS title, paper.year AS year, collect(author.id) AS authors,
       [paper.title, paper.abstract] + paper.keywords AS texts
"""
STEPS = """
MATCH path = shortestPath((:Author {id: $asker})-[:COAUTHOR*]-(:Author {id: $person}))
RETURN length(path) AS steps
"""
INTEREST = """
MATCH (:Author {id: $author})-[interest:INTERESTED_IN]->(topic:Topic {id: $topic})
RETURN topic.label AS label, interest.weight AS weight
"""
ALIGNED = "MATCH (:Topic {id: $topics[0]})-[edge:ALIGNED_WITH]-(:Topic {id: $topics[1]}) RETURN edge.weight"
TEXTS = """
MATCH (:Author {id: $author})-[:WROTE]->(paper) RETURN [paper.title, paper.abstract] + paper.keywords AS texts
"""
LAST_YEAR = "MATCH (:Author {id: $person})-[:WROTE]->(paper) RETURN max(paper.year) AS year"


def stems(texts):
    return stem(content_words(" ".join(texts)))


@pytest.fixture
def reasons(trained):
    """(answer, person, reason) for each reason of a kind, over queries of every shape."""
    queries = [
        {"author": ASKER, "target": TARGET},
        {"author": ASKER, "text": PROBLEM},
        {"author": ASKER, "keywords": "atrial fibrillation, time series"},
        {"text": PROBLEM},
        {"keywords": "time series"},
        *({"author": person.id} for person in trained.find_authors("", 3)),
    ]
    answers = [trained.recommend(**query, top=8) for query in queries]
    return lambda kind: [
        (answer, person, reason)
        for answer in answers
        for person in answer.collaborators + answer.coauthors[:2]
        for reason in person.reasons
        if reason.kind == kind
    ]


def test_an_introduction_is_a_shortest_chain_with_a_paper_for_each_step(reasons, cypher):
    for answer, person, reason in reasons("introduction"):
        assert (reason.authors[0], reason.authors[-1]) == (answer.asker.id, person.id)
        assert cypher(STEPS, asker=answer.asker.id, person=person.id) == [{"steps": len(reason.papers)}]
        for pair, id in zip(pairwise(reason.authors), reason.papers, strict=True):
            (paper,) = cypher(PAPER, paper=id)
            assert set(pair) <= set(paper["authors"])
            assert f"“{paper['title']}” ({paper['year']})" in reason.text
    assert {len(reason.papers) for *_, reason in reasons("introduction")} >= {1, 2, 3}


def test_people_have_an_introduction_unless_they_are_text_only(reasons):
    for _, person, _ in reasons("paper"):
        assert person.text_only != any(reason.kind == "introduction" for reason in person.reasons)


def test_a_topic_is_an_interest_of_each_and_two_are_aligned(reasons, cypher):
    for answer, person, reason in reasons("topic"):
        assert reason.authors in ([person.id], [answer.asker and answer.asker.id, person.id])
        for end in (0, -1):
            (interest,) = cypher(INTEREST, author=reason.authors[end], topic=reason.topics[end])
            assert interest["weight"] >= 0.1
            terms = re.findall("“(.*?)”", reason.text)[end].split(", ")
            assert set(terms) <= set(interest["label"].split(", "))
            written = [set(stems(row["texts"])) for row in cypher(TEXTS, author=reason.authors[end])]
            assert all(any(set(stems([term])) <= words for words in written) for term in terms)
        assert len(reason.topics) == 1 or cypher(ALIGNED, topics=reason.topics)
    assert {(len(r.authors), len(r.topics)) for *_, r in reasons("topic")} == {(1, 1), (2, 1), (2, 2)}


def test_a_paper_is_theirs_and_holds_the_words_or_is_their_last(reasons, cypher):
    for answer, person, reason in reasons("paper"):
        (paper,) = cypher(PAPER, paper=reason.papers[0])
        assert person.id in paper["authors"]
        assert sum(f"“{paper['title']}”" in one.text for one in person.reasons if one.kind == "paper") == 1
        assert str(paper["year"]) in reason.text
        if reason is person.reasons[-1]:
            assert reason.text.startswith("Last published")
            assert cypher(LAST_YEAR, person=person.id) == [{"year": paper["year"]}]
        else:
            title, *quotes = re.findall("“(.*?)”", reason.text)
            assert title == paper["title"]
            if reason.text.startswith("You have both written on"):
                (own,) = cypher(PAPER, paper=reason.papers[1])
                assert (answer.asker.id in own["authors"], quotes.pop()) == (True, own["title"])
                term = stems([reason.text.partition(":")[0].removeprefix("You have both written on")])
                assert set(term) <= set(stems(own["texts"])) & set(stems(paper["texts"]))
            assert all(any(quote.strip("…") in text for text in paper["texts"]) for quote in quotes)
            assert set(stems([reason.text.partition("your work:")[2]])) <= set(stems(paper["texts"]))
    sentences = " ".join(reason.text for *_, reason in reasons("paper"))
    assert all(bearing in sentences for bearing in ("): “", "your work"))
