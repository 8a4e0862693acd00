"""Options that several commands take."""

from concurrent.futures import Executor
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path
from typing import Annotated, Literal

from typer import Option

from interfield.errors import InterfieldError
from interfield.workspace.cluster import Cluster

Home = Annotated[
    Path | None, Option(help="The workspace's folder. By default INTERFIELD_HOME, else your data folder.")
]
Json = Annotated[bool, Option("--json", help="Print JSON, one object a line.")]
Topics = Annotated[int | None, Option(help="Topics for each domain. By default, chosen from its size.")]
Iterations = Annotated[int | None, Option(help="Sweeps of each sampler.")]
AsPublished = Annotated[bool, Option("--as-published", help="Use the priors of the CTL paper.")]
Seed = Annotated[int, Option(help="The same seed and number of workers give the same model.")]
Workers = Annotated[int | None, Option(help="Threads to train with. By default, one a core.")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="A Dask scheduler, whose workers take what can be shared out.")
]


def cluster_at(scheduler: str | None) -> AbstractContextManager[Executor | None]:
    return Cluster(scheduler) if scheduler else nullcontext()


Among = Annotated[
    Path | None,
    Option(metavar="FILE|roster", help="Name only these: a name or an id a line, or the loaded roster."),
]
At = Annotated[str | None, Option(metavar="INSTITUTION", help="Name only people who now work there.")]
NotAt = Annotated[str | None, Option(metavar="INSTITUTION", help="Name nobody who now works there.")]
ActiveSince = Annotated[
    int | None, Option(metavar="YEAR", help="Name only people with a paper of this year or later.")
]
Csv = Annotated[Path | None, Option(metavar="FILE", help="Also write the people and reasons as a sheet.")]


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
