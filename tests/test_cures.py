"""A message names its cause and a typed cure, and each front end words the cure for itself."""

import ast
import pickle
import re
from pathlib import Path

from typer.main import get_command

import interfield
from interfield import Cure, NotReadyError, Workspace
from interfield.api import create_app
from interfield.api.pages.site import with_cure
from interfield.cli import cures as terminal
from interfield.cli.app import app
from interfield.errors import Notice, preceded, worded
from tests.promises.surface import commands

PACKAGE = Path(interfield.__file__).parent
FLAG_OR_COMMAND = re.compile(r"(?<=\s)--[a-z]{2,}|`interfield [a-z]")


def test_no_message_below_the_front_ends_names_a_flag_or_a_command():
    below = (p for p in PACKAGE.rglob("*.py") if p.relative_to(PACKAGE).parts[0] not in ("cli", "api"))
    named = [
        (path.name, node.value)
        for path in below
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant) and FLAG_OR_COMMAND.search(str(node.value))
    ]
    assert named == []


def test_the_terminal_words_every_cure_with_commands_and_flags_that_exist():
    assert set(terminal.CURES) == set(Cure)
    known = list(commands(get_command(app)))
    words = " ".join(terminal.CURES.values())
    assert set(re.findall(r"--[a-z-]+", words)) <= {line.split()[-1] for line in known}
    for command in re.findall(r"`(interfield(?: [a-z]+)+)", words):
        assert any(f"{line} ".startswith(f"{command} ") for line in known), command


def test_a_page_words_each_cure_with_no_command_and_leaves_the_cause_as_text(tmp_path):
    with create_app(Workspace(tmp_path)).test_request_context():
        said = {cure: with_cure(Notice("<b>[a](data)", cure)) for cure in Cure}
    assert [cure for cure, html in said.items() if re.search("--|`|interfield |NEO4J", html)] == []
    assert said[Cure.TRAIN] == '&lt;b&gt;[a](data) <a href="/data#model">Train the model</a>.'


def test_an_error_keeps_its_cure_across_processes_and_behind_other_words():
    error = pickle.loads(pickle.dumps(NotReadyError("There is no model yet.", Cure.TRAIN)))
    assert (type(error), error.cause, error.cure) == (NotReadyError, "There is no model yet.", Cure.TRAIN)
    assert str(error) == "There is no model yet. Train the model."
    said = worded(preceded("Line 3:", error), terminal.CURES)
    assert said == "Line 3: There is no model yet. Run `interfield train`."
