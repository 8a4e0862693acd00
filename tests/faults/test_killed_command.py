"""Whenever a command dies, readers see what they saw before, and running it again finishes the work."""

import signal
from dataclasses import replace

import pytest

from interfield import NotReadyError, Person
from interfield.loaders.sample import ASKER
from tests.faults.story import Step, content, paused, seen


def test_each_command_is_killed_at_each_point(story, undisturbed, workspace, address, cypher, tmp_path):
    for kind in ("CONSTRAINT", "INDEX"):
        for row in cypher(f"SHOW {kind} YIELD name WHERE name STARTS WITH 'interfield'"):
            cypher(f"DROP {kind} {row['name']}")
    for name, step in story.items():
        before = seen(address)
        for point in step.points:
            with paused(step, point, address, tmp_path):
                assert seen(address) == before, f"during {name}, at {point}"
            assert seen(address) == before, f"after {name} was killed at {point}"
        step.call(workspace)
        assert content(address) == undisturbed[name], name


def test_ctrl_c_ends_a_load_quietly_and_another_load_undoes_it(
    up_to, story, undisturbed, workspace, address, tmp_path
):
    with paused(up_to("load"), ("write/papers", 2), address, tmp_path) as load:
        load.send_signal(signal.SIGINT)
        _, complaint = load.communicate("\n")
    assert load.returncode == 130
    assert "Traceback" not in complaint
    assert "was cut short" in workspace.recommend(ASKER).notices[0]
    for operation in (workspace.train, workspace.label_links):
        with pytest.raises(NotReadyError, match="make it again"):
            operation()

    story["migration"].call(workspace)
    assert content(address) == undisturbed["first labels"]


def test_a_training_killed_after_the_swap_has_taken_effect(up_to, undisturbed, workspace, address, tmp_path):
    step = up_to("train")
    with paused(step, ("write/sweep", 3), address, tmp_path):
        pass
    assert workspace.overview().model.current
    step.call(workspace)
    assert content(address) == undisturbed["train"]


def test_a_model_whose_papers_left_and_came_back_is_written_anew(
    up_to, story, undisturbed, workspace, address
):
    up_to("first labels")
    workspace.unload(story["migration"].arguments[1])
    story["migration"].call(workspace)
    assert not workspace.overview().model.current
    story["first training"].call(workspace)
    assert content(address) == undisturbed["first training"]


def test_an_update_that_is_killed_is_finished_by_the_next_which_loses_no_news(
    trained, sample, server, jsonl, tmp_path
):
    """It dies while it patches the graph, while it folds in, and before it has kept its report."""
    team = (*sample.papers[0].authors, Person("Nora Newcomer", "nora"))
    file = jsonl([replace(sample.papers[0], id="new", title="Wild bees anew", doi="", authors=team)])
    for point in [("write/papers", 1), ("write/folded", 1), ("write/document", 1)]:
        with paused(Step(["update", file], None, []), point, server, tmp_path):
            assert trained.recommend(ASKER).collaborators
        assert trained.last_update() is None
    report = trained.update(file)
    assert (report.new_papers, [person.id for person in report.people]) == (1, ["nora"])
    assert sum(topic.score for topic in trained.career("nora").interests) == pytest.approx(1, abs=0.1)
    assert trained.notices() == []
