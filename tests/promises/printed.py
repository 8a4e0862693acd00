"""The keys of the JSON that commands print, found by running each on a filled workspace."""

import json

from interfield import Paper, Person
from interfield.loaders.link_records import link_record
from interfield.loaders.sample import ASKER
from tests.loaders.web.openalex_server import OpenAlexServer
from tests.models.links.planted import planted_links


def keys(cli, folder):
    """Only the commands whose keys the manual shows are run."""
    with OpenAlexServer([Paper("Eel ecology", (Person("Zoe Marsh"),), year=2020)]) as openalex:
        for command, *arguments in _runs(folder):
            outcome = cli(*command.split(), *arguments, NO_PROXY="127.0.0.1", OPENALEX_URL=openalex.url)
            assert outcome.json, (command, outcome.err)
            yield from (f"interfield {command} prints {key}" for key in _paths(outcome.json))


def _runs(folder):
    def lines(name, *records):
        (folder / name).write_text("".join(json.dumps(one) + "\n" for one in records), encoding="utf-8")
        return folder / name

    return [
        ("db status", "--json"),
        ("export papers",),
        ("recommend", ASKER, "--json"),
        ("batch", lines("requests.jsonl", {"author": ASKER}, {"author": "Nobody at all"})),
        ("team", "--need", "neural networks", "--json"),
        ("links extract", folder / "wiki.xml", "--json"),
        ("links label", lines("links.jsonl", *map(link_record, planted_links(12))), "--json"),
        ("fetch openalex", "--search", "eel", "--out", folder / "fetched.jsonl", "--json"),
        ("load", lines("more.jsonl", {"title": "Tides", "authors": ["Al Both"]}), "--json"),
    ]


def _paths(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, path)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield path + key
            yield from _paths(inner, f"{path}{key}.")
