"""``update`` and saved questions."""

from dataclasses import replace
from datetime import date

import pytest

from interfield import InterfieldError, Paper, Person, Query, Workspace, fetch_openalex
from interfield.loaders.sample import ASKER, TARGET
from interfield.schema.records import SubjectCategory
from interfield.workspace.operations import refetching
from tests.loaders.web.openalex_server import OpenAlexServer, Reply

NEED = Query(keywords="wild bees", top=3)
NEWCOMER = Person("Nora Newcomer", "nora")


@pytest.fixture
def news(sample, trained, jsonl):
    """A newcomer's papers on bees, and a first paper by two strangers of different fields."""
    bees = [paper for paper in sample.papers if "wild bees" in paper.title.lower()]
    asker, stranger = trained.author(ASKER), trained.recommend(ASKER).collaborators[0]
    pair = tuple(Person(one.name, one.id) for one in (asker, stranger))
    papers = [
        replace(bees[0], id=f"n{n}", title=f"{bees[0].title} {n}", authors=(NEWCOMER,)) for n in range(12)
    ]
    papers.append(replace(bees[0], id="joint", title="A first joint paper", authors=pair, domains=()))
    return jsonl([replace(paper, year=asker.last_year, doi="") for paper in papers]), asker, stranger


def test_new_people_are_folded_in_and_reported_once(trained, news, cli, server, tmp_path, sample):
    (file, asker, stranger), model = news, trained.overview().model.id
    assert cli("recommend", "--keywords", NEED.keywords, "--top", 3, "--save").status == 0

    outcome = cli("update", file, sample.file, "--json")

    (report,) = outcome.json
    assert (outcome.status, report["model"], report["new_papers"]) == (0, "folded", 13)
    assert "out of date" not in outcome.err
    assert [person["id"] for person in report["people"]] == ["nora"]
    assert [[person["id"] for person in one["people"]] for one in report["questions"]] == [["nora"]]
    (bridge,) = report["bridges"]
    assert ({one["id"] for one in bridge["people"]}, bridge["paper"]) == ({asker.id, stranger.id}, "joint")
    assert (trained.overview().model.id, trained.notices()) == (model, [])
    topic = trained.career("nora").interests[0]
    assert topic.domain == trained.author("nora").homes[0]
    assert "13 later papers folded in" in trained.methods()
    with Workspace(tmp_path / "uncached", address=server) as uncached:
        assert uncached.recommend("nora").collaborators
        assert uncached.recommend("nora") == trained.recommend("nora")
    assert cli("update", file).out == "No paper is new.\n"
    assert trained.last_update().new_papers == 13


def month(jsonl, sample, name, count):
    people = (Person(f"Nora {name}", name),)
    bees = next(paper for paper in sample.papers if "wild bees" in paper.title.lower())
    return jsonl(
        [
            replace(bees, id=f"{name}{n}", title=f"{bees.title} {name} {n}", authors=people, doi="")
            for n in range(count)
        ]
    )


def test_what_was_removed_leaves_the_report_and_is_news_again(trained, sample, jsonl):
    def told(report):
        named = [person.id for news in report.questions for person in news.people]
        return report.new_papers, [person.id for person in report.people], sorted(named)

    march, april = month(jsonl, sample, "march", 6), month(jsonl, sample, "april", 3)
    trained.save_question(replace(NEED, top=50))
    assert told(trained.update(march)) == (6, ["march"], ["march"])
    trained.unload(march)
    assert trained.last_update() is None
    assert told(trained.update(march, april)) == (9, ["march", "april"], ["april", "march"])
    trained.unload(march)
    assert told(trained.last_update()) == (3, ["april"], ["april"])
    assert trained.update().headline() == "No paper is new. The model is up to date again."
    assert told(trained.last_update()) == (3, ["april"], ["april"])
    assert told(trained.update(march)) == (6, ["march"], ["march"])


def test_a_renamed_field_is_no_news(trained):
    trained.update()
    trained.rename_domain(TARGET, "Aardvarks")
    assert not trained.update().has_news


def test_a_plain_load_between_two_updates_is_news_too(trained, news, cli):
    assert not trained.update().has_news
    trained.load(news[0])
    printed = cli("update").out
    assert "13 new papers, and 1 new person." in printed
    assert "wrote “A first joint paper”" in printed


def test_many_papers_are_trained_on_as_the_last_were(trained, sample, jsonl):
    again = [
        replace(paper, id=f"n{paper.id}", title=f"More {paper.title}", doi="") for paper in sample.papers[:40]
    ]
    assert trained.update(jsonl(again)).model == "trained"
    assert trained.overview().model.id == trained.train(**sample.training).model


def test_fields_that_come_and_go_are_told(workspace, jsonl, caplog):
    def papers(count, subject):
        named = (Paper(f"Moss {subject} {n}", (Person(f"Al {subject}{n % 3}"),)) for n in range(count))
        return [replace(paper, subjects=(SubjectCategory("wos", 0, subject),)) for paper in named]

    workspace.load(jsonl(papers(2, "Bryology") + papers(8, "Ecology")))
    workspace.train(topics=2, iterations=2, encoder="none")
    report = workspace.update(jsonl(papers(30, "Soil")))
    assert (report.fields_added, report.fields_removed, report.model) == (["Soil"], ["Bryology"], "trained")
    assert "some fields are gone: Bryology" in caplog.text


def test_a_fetch_is_repeated_for_what_is_new(workspace, cli, tmp_path, monkeypatch):
    year, team = date.today().year, (Person("Al Wu"), Person("Bo Li"))
    old = [Paper(f"Moss {n}", team, f"w{n}", year=year - 5 * (n % 2)) for n in range(30)]
    new = [
        Paper("Moss anew", (team[0], Person("Cy Ek")), "new", year=year),
        Paper("Ferns", team, "no", year=year),
    ]
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with OpenAlexServer(old) as api:
        monkeypatch.setenv("OPENALEX_URL", api.url)
        fetch_openalex(tmp_path / "moss.jsonl", search="moss", from_year=2000)
    workspace.load(tmp_path / "moss.jsonl", domain="Bryology")
    workspace.train(topics=2, iterations=2, encoder="none")
    (tmp_path / "moss.jsonl").unlink()

    with OpenAlexServer(old + new) as api:
        monkeypatch.setenv("OPENALEX_URL", api.url)
        api.script.append(Reply(400, {"message": "No."}))
        failed = cli("update")
        assert (failed.status, "moss.jsonl was not fetched again" in failed.err) == (1, True)
        report = workspace.update()
        assert not workspace.update().has_news
    assert [(person.name, person.homes) for person in report.people] == [("Cy Ek", ["Bryology"])]
    assert [file.records for file in workspace.files()] == [30, 1]

    late = Paper("Moss, listed late", (Person("Di Oz"),), "late", year=2005)
    with OpenAlexServer([*old, *new, late]) as api:
        monkeypatch.setenv("OPENALEX_URL", api.url)
        works, moved = api.entities["works"], {"id": "I9", "display_name": "Lund University"}
        works["W1"]["is_retracted"], works["W2"]["cited_by_count"] = True, 7
        works["W31"]["authorships"][1]["institutions"] = [moved]
        works["W31"]["publication_date"] = "1999-01-01"  # The fetch no longer gives it.
        del works["W3"]
        said = cli("update").err
        assert "up to date from OpenAlex: 2." in said
        assert "no longer evidence of expertise: Moss 0." in said
        assert [person.name for person in workspace.last_update().people] == ["Di Oz"]
        assert "Lund University" in str(workspace.author("Cy Ek"))
        assert sorted(file.records for file in workspace.files()) == [1, 1, 30]
        assert workspace.author("Al Wu").homes == ["Bryology"]

        monkeypatch.setattr(refetching, "_REQUESTS", 1)
        monkeypatch.setattr(refetching, "LONGEST_LIST", 10)
        asked = []
        for _ in range(2):
            said = cli("update").err
            assert "too large to fetch again" in said
            assert "8 of 32 works were not checked" in said
            asked += api.requests[-1].parameters["filter"].partition(":")[2].split("|")
        assert len(set(asked)) == 18


def test_questions_are_listed_removed_and_erased_with_their_asker(trained, news, cli):
    asker = trained.author(ASKER)
    for query in (NEED, NEED, Query(author=ASKER), Query(text="heart failure")):
        last = trained.save_question(query)
    assert cli("questions", "remove", last.id).status == 0
    assert [one["text"] for one in cli("questions", "list", "--json").json] == ["“wild bees”", ASKER]
    with pytest.raises(InterfieldError, match="No saved question"):
        trained.remove_question(last.id)
    trained.update(news[0])
    trained.forget_author(asker.id)
    assert ([one.text for one in trained.questions()], trained.last_update()) == (["“wild bees”"], None)


def test_an_empty_workspace_has_nothing_to_update(workspace, cli):
    assert "The database is empty" in cli("update").err
