"""Training and evaluating link models, and labelling the links of a file, with no database."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from interfield.errors import InterfieldError
from interfield.evaluation.links import cross_validate
from interfield.io.files import File
from interfield.loaders.link_records import links_of, read_links
from interfield.models.links.training import labelled, train
from interfield.progress import Progress, silent
from interfield.schema.links import DEFAULT_METHOD, Label, LinkEvaluation, LinkMethod, LinkTraining
from interfield.workspace.store.link_model_files import Where, open_model, save_model


def train_links(
    *files: Where, out: Where, method: str = DEFAULT_METHOD, seed: int = 0, progress: Progress = silent
) -> LinkTraining:
    """Learn the categories and grades of the links in the files, and write the model to ``out``."""
    chosen, out = _method(method), Path(out)
    _check_seed(seed)
    links = [link for file in files for link in read_links(File(file))]
    if out.is_dir() or (out.exists() and any(map(out.samefile, files))):
        raise InterfieldError(
            f"{out} is a folder or holds the training links. Name another file for the model."
        )
    model = train(links, chosen, seed, progress)
    save_model(model, out)
    used = labelled(links)
    categories = Counter(link.category for link in used)
    grades = Counter(link.grade for link in used if link.grade in model.grades.means)
    return LinkTraining(
        model.id, model.method, dict(categories.most_common()), dict(grades), len(links) - len(used)
    )


def label_links(file: Where, model: Where | None = None) -> list[Label]:
    """Return a label for each link in the file, by the given model or the default one."""
    return open_model(model).label(read_links(File(file)))


def label_records(records: Sequence[dict[str, Any]], model: Where | None = None) -> list[Label]:
    """Return a label for each link, given as a dictionary like a line of a links file."""
    return open_model(model).label(links_of(records))


def evaluate_links(
    file: Where, *, methods: Sequence[str] = (), seed: int = 0, progress: Progress = silent
) -> LinkEvaluation:
    """Score the methods, by default all six, on five folds of the file's links."""
    chosen = list(dict.fromkeys(map(_method, methods or list(LinkMethod))))
    _check_seed(seed)
    return cross_validate(read_links(File(file)), chosen, seed, progress)


def _method(name: str) -> LinkMethod:
    if name not in list(LinkMethod):
        raise InterfieldError(f'There is no link method "{name}". Choose from {", ".join(LinkMethod)}.')
    return LinkMethod(name)


def _check_seed(seed: int) -> None:
    if not 0 <= seed < 2**32:
        raise InterfieldError(f"The seed must be from 0 to {2**32 - 1}, and is {seed}.")
