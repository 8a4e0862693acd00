"""Flags: those that come from the declared options, and those that several commands add."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from functools import wraps
from inspect import Parameter
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

from interfield.errors import InterfieldError
from interfield.schema.options import declared, with_keywords
from interfield.workspace.cluster import Cluster

Home = Annotated[
    Path | None, Option(help="The workspace's folder. By default INTERFIELD_HOME, else your data folder.")
]
Json = Annotated[bool, Option("--json", help="Print JSON, with one object on each line.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Run the parallel parts of the work on this Dask scheduler.")
]
Among = Annotated[
    Path | None,
    Option(
        metavar="FILE|roster",
        help="Choose only among the people in this file (a name or an id on each line), or on the roster.",
    ),
]
TextFile = Annotated[
    Path | None, Option(metavar="FILE", help="The problem, from a PDF, a Word file or plain text.")
]
Csv = Annotated[Path | None, Option(metavar="FILE", help="Also write the people and reasons as a sheet.")]


Command = Callable[..., None]


def flags(
    options: type, *, only: Sequence[str] = (), but: Sequence[str] = ()
) -> Callable[[Command], Command]:
    """Give a command a flag for each field of a dataclass of options, which it takes as ``**options``.

    A parameter of the command's own takes the place of the field with its name.
    """
    keywords = []
    for name, kind, default, option in declared(options):
        if option and name in (only or [name]) and name not in but:
            repeated = kind == Sequence[str]
            flag = Option(
                f"--{option.flag or name.replace('_', '-')}",
                help=option.help + " Repeatable." * repeated,
                metavar=option.metavar,
            )
            annotation = Annotated[list[str] | None if repeated else kind, flag]  # type: ignore[valid-type]
            keywords.append(
                Parameter(
                    name, Parameter.KEYWORD_ONLY, default=None if repeated else default, annotation=annotation
                )
            )

    def add(command: Command) -> Command:
        @wraps(command)
        def run(**given: Any) -> None:
            command(**{name: value for name, value in given.items() if value is not None})

        signature = with_keywords(command, keywords)
        named = [one for one in signature.parameters.values() if one.kind != one.VAR_KEYWORD]
        run.__dict__["__signature__"] = signature.replace(parameters=named)
        return run

    return add


def cluster_at(scheduler: str | None) -> AbstractContextManager[Executor | None]:
    return Cluster(scheduler) if scheduler else nullcontext()


def problem_in(text: str | None, file: Path | None) -> str | None:
    if file is None:
        return text
    if text is not None:
        raise InterfieldError("Give --text or --text-file, not both.")
    from interfield.loaders.query_files import read_problem

    return read_problem(file)


def people_in(file: Path | None) -> Literal["roster"] | list[str] | None:
    if file is None:
        return None
    if str(file) == "roster":
        return "roster"
    from interfield.loaders.query_files import read_roster

    return read_roster(file)


def spare(sheet: Path | None, *inputs: Path | None) -> None:
    if sheet and sheet.resolve() in [path.resolve() for path in inputs if path]:
        raise InterfieldError(
            f"--csv would overwrite {sheet}, which this command reads. Choose another path."
        )
