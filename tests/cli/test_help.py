"""What ``--help`` prints."""

import re

from typer import Context
from typer.main import get_command

from interfield.cli.app import app
from interfield.cli.help import TASKS


def help_of(command, capsys):
    command.get_help(Context(command, info_name=command.name))
    return capsys.readouterr().out


def with_subcommands(command):
    yield command
    for subcommand in getattr(command, "commands", {}).values():
        yield from with_subcommands(subcommand)


def test_every_command_is_listed_under_its_task(capsys):
    _options, *panels = help_of(get_command(app), capsys).split("╭─ ")[1:]
    listed = [(panel.split(" ─")[0], re.findall(r"^│ (\w+)", panel, re.MULTILINE)) for panel in panels]
    assert listed == list(TASKS.items())


def test_no_flag_looks_as_if_it_took_a_value(capsys):
    for command in with_subcommands(get_command(app)):
        text = help_of(command, capsys)
        assert "--help" in text
        assert "bool" not in text.lower(), command.name
