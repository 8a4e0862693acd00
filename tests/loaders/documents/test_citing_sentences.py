"""Semantic Scholar's contexts."""

import json

import pytest

from interfield.errors import InterfieldError

NETS = {"paperId": "b", "title": "Nets", "year": 2009, "authors": [{"name": "Su Lee"}]}


def page(*sentences, end="citedPaper", **more):
    return json.dumps({**more, "offset": 0, "data": [{"contexts": sentences, end: NETS}]})


@pytest.mark.parametrize(
    ("sentences", "marked"),
    [
        (["A (Ng, 2001; Lee, 2009) b (Roe, 2009)."], ["A [[link]] b (Roe, 2009)."]),
        (["As Lee et al. (2009) say."], ["As [[link]] say."]),
        (["Nets tear [3, 4]."], ["Nets tear [[link]]."]),
        (["A [1] b [2].", "C [2]."], ["A [1] b [[link]].", "C [[link]]."]),
        (["A [1] b [2]."], ["A [1] b [2]."]),
        (["A (Ng, 2001)."], ["A (Ng, 2001)."]),
    ],
)
def test_the_mark_is_put_where_it_can_be_told(read, contexts, sentences, marked):
    assert contexts(read(page(*sentences, paperId="a"))) == [marked]


def test_a_paper_cites_and_is_cited(read):
    citations = [{"paperId": "c", "title": "Cod", "contexts": ["Eels [7]."]}]
    found = read(json.dumps({"paperId": "a", "title": "Eels", "references": [NETS], "citations": citations}))
    assert [(p.id, w.id, len(w.mentions)) for p in found.source.records for w in p.works_cited] == [
        ("s2:a", "s2:b", 0),
        ("s2:c", "s2:a", 1),
    ]


def test_pages_in_lines_are_of_one_paper(read, contexts):
    lines = "\n".join(page(text, citingPaperInfo={"paperId": "a"}) for text in ("A [1].", "B [1].", "A [1]."))
    assert contexts(read(lines)) == [["A [[link]].", "B [[link]]."]]


def test_the_paper_that_was_asked_about_can_be_named(read, caplog):
    [paper] = read(page("A [1].", end="citingPaper"), paper="https://doi.org/10.1000/X").source.records
    assert (paper.id, paper.works_cited[0].doi, caplog.text) == ("s2:b", "10.1000/x", "")
    assert read(page("A [1]."), "eels.json").source.records[0].title == "eels.json"
    assert "DOI or id" in caplog.text


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (json.dumps(NETS), "no references or citations"),
        ('{"data": [{"contexts": 3, "citedPaper": {"title": "Nets"}}]}', 'contexts" should be a list'),
        (page("A [1].")[:-9], "cut off"),
    ],
)
def test_bad_replies_are_named(read, content, cause):
    with pytest.raises(InterfieldError, match=cause):
        read(content)
