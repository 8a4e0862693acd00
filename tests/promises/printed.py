"""The keys of the JSON that commands print, found by running each on a filled workspace."""

import json
from types import SimpleNamespace

from interfield import Paper, Person
from interfield.loaders.link_records import link_record
from interfield.loaders.sample import ASKER, TARGET
from interfield.loaders.web import client
from tests.loaders.web.context_servers import EuropePmcServer, SemanticScholarServer
from tests.loaders.web.openalex_server import OpenAlexServer
from tests.models.links.planted import planted_links
from tests.promises.everything import PAPERS

ORCID = "0000-0002-1825-0097"
NAMED_BY_DATA = {
    "by_domain",
    "by_year",
    "categories",
    "classes",
    "grades",
    "percent",
    "probabilities",
    "topics",
}
"""The keys of these objects are names from the user's data."""
AS_A_ROUTE_GIVES = {
    "answer",
    "asker",
    "coauthors",
    "collaborators",
    "members",
    "connections",
    "reviewers",
    "conflicts",
}
"""What is under these keys is listed with the routes."""


def keys(cli, folder, monkeypatch):
    """It changes the workspace, so it is called last."""
    works = [Paper(f"Eel ecology {n}", (Person("Zoe Marsh", orcid=ORCID),), year=2020) for n in range(3)]
    with (
        OpenAlexServer(works) as openalex,
        EuropePmcServer({}) as europe,
        SemanticScholarServer({}) as scholar,
    ):
        servers = {"OPENALEX": openalex, "EUROPE_PMC": europe, "SEMANTIC_SCHOLAR": scholar}
        settings = {f"{name}_URL": server.url for name, server in servers.items()}
        monkeypatch.setattr(client, "time", SimpleNamespace(sleep=lambda _: None, monotonic=lambda: 0))
        for command, *arguments in _runs(folder):
            json_flag = ["--json"] * (command not in ("batch", "export papers"))
            outcome = cli(*command.split(), *arguments, *json_flag, NO_PROXY="127.0.0.1", **settings)
            assert outcome.json, (command, outcome.err)
            yield from (f"interfield {command} prints {key}" for key in _paths(outcome.json))


def _runs(folder):
    def lines(name, *records):
        (folder / name).write_text("".join(json.dumps(one) + "\n" for one in records), encoding="utf-8")
        return folder / name

    (folder / "call.txt").write_text("We need neural networks, and neural networks again.", encoding="utf-8")
    (folder / "venues.csv").write_text("venue,domain\nTides,Oceans\n", encoding="utf-8")
    namesakes = [
        {"title": f"Tides, part {id}", "authors": [{"name": "Ola Twin", "id": id}, "Al Both"]} for id in "ab"
    ]
    links = lines("links.jsonl", *map(link_record, planted_links(120)))
    unplaced = [{"title": paper.title + " again", "authors": ["Al Both"]} for paper in PAPERS[:20]]
    quick = ["--topics", 3, "--iterations", 5, "--encoder", "none"]
    return [
        ("db status",),
        ("query",),
        ("files",),
        ("export papers",),
        ("recommend", ASKER),
        ("together", ASKER, PAPERS[0].authors[-1].id),
        ("batch", lines("requests.jsonl", {"author": ASKER}, {"author": "Nobody at all"})),
        ("team", "--need", "neural networks"),
        ("team", "--call", folder / "call.txt"),
        ("reviewers", folder / "call.txt", "--applicant", ASKER),
        ("institutions list",),
        ("bridges", "--out", folder / "bridges", "--between", TARGET, "Renamed"),
        ("evaluate", "--task", "text", "--method", "content", *quick),
        ("authors find", ASKER),
        ("roster list",),
        ("domains list",),
        ("links report",),
        ("links extract", folder / "wiki.xml"),
        ("links label", links),
        ("links train", links, "--method", "svm", "--out", folder / "links.npz"),
        ("links evaluate", links, "--method", "svm"),
        ("links label",),
        ("train", *quick),
        ("fetch openalex", "--search", "eel", "--out", folder / "fetched.jsonl"),
        ("fetch contexts",),
        ("roster load", folder / "roster.csv"),
        ("load", lines("more.jsonl", *namesakes, *unplaced, {"title": "No authors"})),
        ("authors review",),
        ("domains discover", "--count", 2),
        ("domains assign", folder / "venues.csv"),
        ("domains rename", "Renamed", "Again"),
        ("domains merge", "Again", TARGET),
        ("unload", "papers.jsonl"),
        ("start", "--orcid", ORCID, "--text", "eel", "--keywords", "ecology"),
    ]


def _paths(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield path + key
            if key in NAMED_BY_DATA and isinstance(inner, dict):
                yield from _paths(list(inner.values()), f"{path}{key}.*.")
            elif key not in AS_A_ROUTE_GIVES:
                yield from _paths(inner, f"{path}{key}.")
