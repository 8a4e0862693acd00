"""Whenever a command dies, readers see what they saw before, and running it again finishes the job."""

import signal

import pytest

from interfield import NotReadyError
from interfield.loaders.sample import ASKER
from tests.faults.story import content, paused, seen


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
    for job in (workspace.train, workspace.label_links):
        with pytest.raises(NotReadyError, match="make it again"):
            job()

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
