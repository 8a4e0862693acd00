import re
from dataclasses import asdict

import pytest

from tests.loaders.test_retractions import ARTICLE

TEXT = "hydrogel scaffolds for spinal cord regeneration"


def paper(id, title, people, year, **more):
    authors = [{"id": name, "name": name} for name in people.split()]
    return {"id": id, "title": title, "authors": authors, "year": year, "domains": ["Medicine"], **more}


PAPERS = [
    paper("r1", "Hydrogel scaffolds for spinal cord regeneration", "Otto", 2023),
    paper("r2", "Spinal cord regeneration with hydrogel scaffolds", "Otto Ann Bob", 2024, references=["p1"]),
    paper("p1", "Hydrogel scaffolds guide spinal cord axons", "Hanna", 2021, references=["r1"]),
    paper("p2", "Spinal cord regeneration in hydrogel", "Hanna Bob", 2022),
    paper("p3", "Gait after stroke", "Ann", 2020),
    *(paper(f"o{n}", f"Gait and balance in clinic {n}", f"Other{n}", 2020) for n in range(8)),
]


@pytest.fixture
def retracted(workspace, jsonl):
    """The retractions come in a later file."""
    workspace.load(jsonl(PAPERS))
    workspace.load(later := jsonl([one | {"retracted": True} for one in PAPERS[:2]]))
    workspace.train(topics=2, iterations=10, encoder="none")
    return later


def test_a_retracted_paper_is_shown_as_such_and_is_no_evidence(workspace, retracted, cypher):
    assert workspace.paper("r1").retraction == "retracted"
    assert all(work.title.startswith("RETRACTED: ") for work in workspace.career("Otto").works)

    named = [one.id for one in workspace.recommend(text=TEXT).collaborators]
    assert named[0] == "Hanna"
    assert "Otto" not in named
    for answer in (
        workspace.recommend(text=TEXT),
        workspace.recommend(author="Ann", text=TEXT),
        workspace.recommend(author="Otto", keywords="gait"),
        workspace.together("Ann", "Bob"),
        *workspace.team("hydrogel scaffolds"),
    ):
        assert not re.search(r"'r[12]'", str(asdict(answer)))
    assert "RETRACTED" not in workspace.together("Ann", "Otto").letters[0].body

    marked = "MATCH (p:Paper {retraction: 'retracted'}) RETURN count(p) AS n"
    ties = "MATCH ()-[tie:COAUTHOR]->() RETURN count(tie) AS n"
    assert [cypher(marked), cypher(ties)] == [[{"n": 2}], [{"n": 1}]]
    workspace.unload(retracted)
    assert [cypher(marked), cypher(ties)] == [[{"n": 0}], [{"n": 4}]]


def test_a_deletion_holds_for_files_that_are_loaded_later(workspace, tmp_path):
    update, baseline = tmp_path / "update.xml", tmp_path / "baseline.xml"
    update.write_text("<PubmedArticleSet><DeleteCitation><PMID>1</PMID></DeleteCitation></PubmedArticleSet>")
    baseline.write_text(ARTICLE.format(1, "") + ARTICLE.format(2, ""))

    assert workspace.load(update).papers == 0
    report = workspace.load(baseline)
    assert (report.papers, report.duplicates) == (1, 0)
    assert workspace.unload(update).papers == 2
    assert workspace.load(update).papers == 1
