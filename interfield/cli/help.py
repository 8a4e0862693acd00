"""The layout of ``--help``."""

from typing import Any

from typer import Context
from typer.core import TyperGroup, TyperOption

TASKS = {
    "Get started": ["serve", "demo", "start", "mcp"],
    "Bring in papers": ["load", "fetch", "train", "update", "files", "unload"],
    "Find people and papers": [
        "recommend",
        "papers",
        "together",
        "calls",
        "team",
        "reviewers",
        "batch",
        "questions",
    ],
    "Study fields and citations": ["map", "bridges", "links", "query", "export"],
    "Correct the data": ["authors", "institutions", "domains", "roster", "corrections"],
    "Check and maintain": ["evaluate", "figures", "db"],
}
"""The headings of ``interfield --help``, and the commands under each."""


class GroupedByTask(TyperGroup):
    """The top command. Its help lists the subcommands under the headings of ``TASKS``."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        in_order: dict[str, Any] = {}
        for task, names in TASKS.items():
            for name in names:
                in_order[name] = self.commands[name]
                in_order[name].rich_help_panel = task
        self.commands = {**in_order, **self.commands}
        _hide_type_of_flags(self)


def _hide_type_of_flags(command: Any) -> None:
    """Typer prints ``<bool>`` after a flag, which reads as if the flag took a value."""
    for parameter in command.get_params(Context(command)):
        if isinstance(parameter, TyperOption) and parameter.is_flag:
            parameter.metavar = ""
    if isinstance(command, TyperGroup):
        for subcommand in command.commands.values():
            _hide_type_of_flags(subcommand)
