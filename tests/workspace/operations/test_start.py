"""``start`` and ``fetch openalex --roster``, against a stand-in on loopback."""

import io
import json
from types import SimpleNamespace

import pytest

from interfield import Institution, InterfieldError, Paper, Person, fetch_openalex
from interfield.loaders.web import client
from interfield.loaders.web.client import Budget, Client
from interfield.loaders.web.neighbourhood import BOTH, NEED, Neighbourhood, SearchTerms
from interfield.loaders.web.openalex import OpenAlex, price, service
from interfield.progress import silent
from interfield.schema.operations import BUDGET
from tests.loaders.web.openalex_server import PARTIAL, PAUSED, SUBJECT, TOO_BROAD, OpenAlexServer

ORCID, IDLE = "0000-0002-1825-0097", "0000-0002-1694-233X"
ZOE = Person("Zoe Marsh", orcid=ORCID, institutions=(Institution("Harbour Hospital"),))
FRIEND, NEAR, FAR, OFF = map(Person, ["Finn Okoro", "Nia Varga", "Abe Lund", "Otto Reyes"])
STAFF = [Person(f"Sam Staff{n}") for n in range(130)]


def papers(title, count, *authors):
    return [Paper(f"{title} {n}", authors, year=2020, domains=("Medicine",)) for n in range(count)]


PAPERS = [
    *papers("Heart failure in the clinic", 3, ZOE, FRIEND),
    *papers("Hospital registries", 120, FRIEND),
    *papers("Sharing ward data", 1, FRIEND, NEAR),
    *papers("Sharing ward data", 1, FAR, Person("Una Known")),
    *papers("Machine learning for heart failure", 3, FAR),
    *papers("Machine learning for heart failure", 3, NEAR),
    *papers("Machine learning for chess", 6, OFF),
    *(Paper(f"Mosses {n}", (person, STAFF[0]), year=2001) for n, person in enumerate(STAFF[1:])),
]
QUESTION = ("--text", "Predicting heart failure", "--keywords", "machine learning")


@pytest.fixture(autouse=True)
def api(monkeypatch):
    with OpenAlexServer(PAPERS) as server:
        server.entities["authors"]["A999"] = {"id": "A999", "display_name": "Ida Idle", "orcid": IDLE}
        monkeypatch.setenv("OPENALEX_URL", server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        monkeypatch.delenv("OPENALEX_API_KEY", raising=False)
        monkeypatch.setattr(client, "time", SimpleNamespace(sleep=lambda _: None, monotonic=lambda: 0))
        yield server


def lists(api):
    return [request.parameters for request in api.requests if request.path == "/works"]


def test_a_short_budget_answers_and_a_second_run_resumes(workspace, api, cli):
    first = cli("start", "--orcid", ORCID, *QUESTION, "--budget", 15)
    assert first.status == 0
    assert " 1. Nia Varga" in first.out
    assert "Left out, wholly or in part: Your co-authors' papers;" in first.err
    assert sum(10 if SUBJECT in asked else 1 for asked in lists(api)) == 12

    report = cli("start", "--orcid", ORCID, *QUESTION, "--json").json[0]
    near, far, *_ = report["answer"]["collaborators"]
    assert (near["name"], far["name"]) == (NEAR.name, FAR.name)
    assert any(FRIEND.name in reason["text"] for reason in near["reasons"])
    assert all(part["complete"] for part in report["parts"])
    assert report["totals"]["papers"] == 137
    assert len(workspace.files()) == 1

    third = cli("start", "--orcid", ORCID, *QUESTION, "--json")
    assert (third.json[0]["spent"], third.json[0]["answer"]) == (0, report["answer"])
    assert "Training" not in third.err
    assert len({json.dumps(asked) for asked in lists(api)}) == len(lists(api))

    for work in api.entities["works"].values():
        work["is_retracted"] = work["title"].startswith("Machine learning for heart")
    assert "Now retracted" in cli("update").err
    assert "up to date from OpenAlex" not in cli("update").err
    later = cli("start", "--orcid", ORCID, *QUESTION, "--json").json[0]["answer"]["collaborators"]
    assert [person["name"] for person in later] == [OFF.name]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--orcid", "1234", *QUESTION), "is no ORCID"),
        (("--orcid", "0000-0002-1825-0098", *QUESTION), "check digit"),
        (("--orcid", "0000-0001-5109-3700", *QUESTION), "knows nobody with the ORCID"),
        (("--orcid", IDLE, *QUESTION), "lists no paper by Ida Idle"),
        (("--orcid", ORCID, *QUESTION, "--budget", 3), "budget should be over 10"),
        (("--orcid", ORCID, *QUESTION, "--keywords", "zymurgy"), "matches the need 'zymurgy'"),
        (("--orcid", ORCID, *QUESTION, "--text", "of the"), "No word in the text"),
        (("--orcid", ORCID, *QUESTION[:2]), "Give these too:\n  --keywords"),
    ],
)
def test_bad_input_is_named_before_any_database_is_needed(cli, arguments, message):
    outcome = cli("start", *arguments)
    assert outcome.status == 1
    assert message in outcome.err


def test_the_terms_of_the_first_results_are_searched_too(workspace, cli, monkeypatch):
    lay = papers("Bird flu in the news: avian influenza, part", 2, FAR)
    with OpenAlexServer([*PAPERS[:3], *lay, *papers("Avian influenza in ducks", 5, OFF)]) as server:
        monkeypatch.setenv("OPENALEX_URL", server.url)
        outcome = cli("start", "--orcid", ORCID, "--text=sick poultry", "--keywords=bird flu", "--json")
    assert '("avian influenza")' in [asked.get(SUBJECT) for asked in lists(server)]
    assert OFF.name in [person["name"] for person in outcome.json[0]["answer"]["collaborators"]]


def test_a_spent_day_keeps_what_was_fetched(api, cli, tmp_path):
    api.budget = 1
    said = cli("start", "--orcid", ORCID, *QUESTION).err
    assert "renewed in 2 h 5 min" in said
    assert "Run the same command again" in said
    assert sum(len(path.read_bytes().splitlines()) for path in tmp_path.rglob("*.jsonl")) == 3


def test_a_terminal_is_asked_for_what_is_missing(cli, monkeypatch):
    typed = io.StringIO(f"{ORCID}\nzymurgy\n")
    typed.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", typed)
    said = cli("start", *QUESTION[:2]).err
    assert "Your ORCID" in said
    assert "Your problem" not in said
    assert "matches the need 'zymurgy'" in said


def test_a_long_roster_is_fetched_in_parts_and_resumes(workspace, api, cli, jsonl, tmp_path):
    command = ("fetch", "openalex", "--roster", "--out", out := tmp_path / "ours.jsonl")
    assert "There is no roster" in cli(*command).err
    rows = [f"{person.name},{api.id_of('authors', person.name)}," for person in STAFF[1:]]
    sheet = tmp_path / "roster.csv"
    sheet.write_text("\n".join(["name,id,orcid", *rows, f"Zoe Marsh,,{ORCID}", "Nell Nobody,,"]))
    workspace.load(jsonl(PAPERS[:1]))
    workspace.load_roster(sheet)
    api.budget = 5
    cut = cli(*command)
    assert cut.status == 1
    assert "Nell Nobody" in cut.err
    api.budget = 100
    assert cli(*command, "--json").json[0]["new"] == 3
    assert len(out.read_bytes().splitlines()) == 132


def around(api, folder, keywords="machine learning"):
    needs = [need.split() for need in keywords.split(",")]
    with Client(service(), Budget(BUDGET, price=price)) as client:
        openalex, terms = OpenAlex(client), SearchTerms(needs, ["heart"], lambda titles: [])
        found = Neighbourhood(openalex, openalex.find("author", ORCID), terms, folder / ORCID)
        found.fetch(silent)
    return found


def test_no_work_is_lost_between_numbered_pages(api, tmp_path):
    assert around(api, tmp_path).parts["Your co-authors' papers"].works == 124


def titles_in(folder):
    lines = (line for path in folder.rglob("*.jsonl") for line in path.read_bytes().splitlines())
    return {json.loads(line).get("title") for line in lines}


def test_a_mention_in_the_full_text_makes_no_expert(api, tmp_path):
    api.full_texts[api.id_of("works", len(PAPERS) - 1)] = "machine learning and the heart"
    api.entities["works"][api.id_of("works", len(PAPERS) - 1)]["publication_date"] = "2020-01-01"
    assert fetch_openalex(tmp_path / "all.json", search='"machine learning" heart').saved == 7
    assert around(api, tmp_path).parts[BOTH].works == 6
    assert "Mosses 128" not in titles_in(tmp_path)


def test_a_rare_need_and_a_prolific_author_are_found_among_many_works(tmp_path, monkeypatch):
    crowd = [Paper(f"Heart imaging {n}", (Person(f"Cy Crowd{n}"),), year=2020) for n in range(600)]
    theirs = [*papers("Heart imaging at last", 3, FAR), *papers("Sailing", 1, FAR)]
    with OpenAlexServer([*PAPERS[:3], *crowd, *theirs, *papers("Heart valves", 601, OFF)]) as api:
        monkeypatch.setenv("OPENALEX_URL", api.url)
        found = around(api, tmp_path, "imaging, valves, zymurgy")
    assert {"Heart valves 0", "Heart imaging 0", "Sailing 0"} <= titles_in(tmp_path)
    assert (found.parts[BOTH].works, found.unmatched) == (200, [["zymurgy"]])
    assert all(part.complete for part in found.parts.values())


def test_paused_search_gives_its_advice_at_once(workspace, api):
    api.searches = lambda _: PAUSED
    with pytest.raises(InterfieldError, match=r"paused searching.*OPENALEX_API_KEY.*too little"):
        workspace.start(ORCID, text="heart failure", keywords="machine learning")
    searches = [str(asked) for asked in lists(api) if SUBJECT in asked]
    assert len(searches) == len(set(searches))


@pytest.mark.parametrize("fault", [TOO_BROAD, PARTIAL])
@pytest.mark.parametrize("key", [None, "a key"])
def test_a_slow_search_is_narrowed_or_left_for_the_next_run(api, tmp_path, monkeypatch, fault, key):
    monkeypatch.setenv("OPENALEX_API_KEY", key or "")
    api.key = key
    api.searches = lambda asked: fault if "2010" in asked["filter"] or asked[SUBJECT] == "(heart)" else None
    first = around(api, tmp_path)
    assert (list(first.left_out), first.parts[NEED].works) == ([problem := "Recent work on the problem"], 12)
    assert not first.parts[problem].complete
    api.searches = lambda _: None
    assert around(api, tmp_path).parts[problem].works == 9


def test_an_orcid_on_two_profiles_is_one_person(workspace, monkeypatch, tmp_path):
    twin = Paper("Valves", (Person("Z. Marsh", "twin", orcid=ORCID),), year=2019)
    with OpenAlexServer([*PAPERS, twin]) as api:
        monkeypatch.setenv("OPENALEX_URL", api.url)
        assert fetch_openalex(tmp_path / "hers", author=ORCID).saved == 4
        assert fetch_openalex(tmp_path / "theirs", author=[ORCID, NEAR.name]).saved == 8
        assert (
            workspace.start(ORCID, text="heart failure", keywords="machine learning").answer.asker.papers == 4
        )
        api.entities["works"][api.id_of("works", len(PAPERS))]["title"] = "Valves, corrected"
        workspace.update()
        assert workspace.author(ZOE.name).papers == 4
