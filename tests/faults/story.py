"""A workspace's life as a row of commands, each with the points at which it is worth disturbing."""

import hashlib
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import neo4j

from interfield import Workspace
from interfield.loaders.sample import ASKER, sample_papers, with_sentences

TRAINING = {"topics": 3, "iterations": 5, "workers": 1, "encoder": "none"}
_OF_THE_MOMENT = {"database", "loaded_at", "trained_at", "learned_from"}


@dataclass(frozen=True)
class Step:
    arguments: list
    call: Callable[[Workspace], object]
    points: list[tuple[str, int]]
    """A query, and how many of its statements. In order, so that a command killed at one reaches the next."""


def steps(jsonl):
    """The second load resolves references, changes papers and adds people, under a trained model."""
    papers = with_sentences(sample_papers(120))
    later = jsonl([replace(paper, abstract="") for paper in papers[40:50]] + papers[50:])
    earlier = jsonl(papers[:50])
    flags = [f"--{name}={value}" for name, value in TRAINING.items()]
    return {
        "migration": Step(
            ["load", later],
            lambda workspace: workspace.load(later),
            [("write/claim", 2), ("migrations/0001_schema", 5), ("write/state", 1)],
        ),
        "first training": Step([], lambda workspace: workspace.train(**TRAINING), []),
        "first labels": Step([], lambda workspace: workspace.label_links(), []),
        "load": Step(
            ["load", earlier],
            lambda workspace: workspace.load(earlier),
            [("write/papers", 1), ("write/citations", 3), ("write/remove", 2), ("write/source_part", 1)],
        ),
        "train": Step(
            ["train", *flags],
            lambda workspace: workspace.train(**TRAINING),
            [("write/model_part", 2), ("write/about", 1), ("write/swap_model", 2)],
        ),
        "links label": Step(
            ["links", "label"],
            lambda workspace: workspace.label_links(),
            [("links/label", 1), ("links/discusses", 1), ("links/swap_topics", 2)],
        ),
    }


def environment(address, home):
    """With no address, a command uses the private server of ``home``."""
    settings = {
        f"NEO4J_{name.upper()}": value for name, value in (asdict(address) if address else {}).items()
    }
    return os.environ | settings | {"INTERFIELD_HOME": str(home)}


@contextmanager
def paused(step, point, address, home):
    """The step's command, stopped at a point. A line on its input lets it go on."""
    command = [sys.executable, Path(__file__).with_name("pausing.py"), *point, *step.arguments]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(list(map(str, command)), env=environment(address, home), text=True, **pipes) as run:
        try:
            assert run.stdout.readline() == "paused\n", (point, run.communicate()[1])
            yield run
        finally:
            run.kill()


def seen(address):
    """What a machine with no cache finds: the files, the papers, and the model's answer."""
    with tempfile.TemporaryDirectory() as home, Workspace(home, address=address) as workspace:
        answer = (
            workspace.recommend(ASKER, method="ctl", reasons=False) if workspace.status()["trained"] else None
        )
        return workspace.files(), workspace.papers(), answer and (answer.collaborators, answer.topics)


def content(address):
    """Every node and edge with its properties, and the schema, whatever the order of writing."""
    with neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:

        def rows(statement):
            return driver.execute_query(statement, database_=address.database).records

        nodes = {
            id: _shown(labels, properties)
            for id, labels, properties in rows("MATCH (n) RETURN elementId(n), labels(n), properties(n)")
        }
        edges = rows("MATCH (a)-[e]->(b) RETURN elementId(a), type(e), properties(e), elementId(b)")
        schema = rows("SHOW INDEXES YIELD name, state WHERE name STARTS WITH 'interfield'")
    joined = ((nodes[a], _shown(kind, properties), nodes[b]) for a, kind, properties, b in edges)
    return sorted(nodes.values()), sorted(joined), sorted(map(tuple, schema))


def _shown(kind, properties):
    kept = sorted(item for item in properties.items() if item[0] not in _OF_THE_MOMENT)
    return f"{kind} {properties.get('id', '')} {hashlib.sha256(repr(kept).encode()).hexdigest()[:12]}"
