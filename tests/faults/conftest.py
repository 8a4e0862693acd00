import os

import pytest

from interfield import Workspace
from tests.faults.story import content, steps
from tests.graph_copy import EMPTY, GraphCopy

collect_ignore_glob = [] if os.name == "posix" else ["test_*"]  # They need signals and resource limits.


@pytest.fixture(scope="session")
def story(jsonl):
    return steps(jsonl)


@pytest.fixture(scope="session")
def _undisturbed_run(story, server, cypher, tmp_path_factory):
    """By each step, a copy of the graph before it and the content after it."""
    cypher(EMPTY)
    before, after = {}, {}
    with Workspace(tmp_path_factory.mktemp("undisturbed"), address=server) as workspace:
        for name, step in story.items():
            before[name] = GraphCopy(cypher)
            step.call(workspace)
            after[name] = content(server)
    return before, after


@pytest.fixture(scope="session")
def undisturbed(_undisturbed_run):
    """The graph after each step, when nothing goes wrong."""
    _, after = _undisturbed_run
    return after


@pytest.fixture
def up_to(story, _undisturbed_run, workspace):
    """Make the graph as the steps before the named one leave it, and get that one."""
    before, _ = _undisturbed_run

    def go(name):
        before[name].put_back()
        return story[name]

    return go
