"""``links train``, ``links evaluate``, and ``links label`` on a file."""

from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Annotated

from typer import Argument, Option, Typer

from interfield.cli.options import Json, Seed
from interfield.cli.terminal import count, print_json, print_table, progress_bars, say, warn
from interfield.schema.links import DEFAULT_METHOD, GRADE_CAVEAT, LinkMethod, LinkScores

commands = Typer()


@commands.command()
def train(
    files: Annotated[list[Path], Argument(help="Labelled links, as JSON Lines.")],
    out: Annotated[Path, Option(help="The file to write the model to.")],
    method: Annotated[LinkMethod, Option(help="A PRBM, or one of its baselines.")] = DEFAULT_METHOD,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Learn your own categories of link."""
    from interfield.workspace.jobs.link_models import train_links

    with progress_bars() as bars:
        report = train_links(*files, out=out, method=method, seed=seed, progress=bars)
    if report.unlabelled:
        warn(f"{count(report.unlabelled, 'link')} had no category or no context, and gave only their pages.")
    if json:
        print_json(report)
        return
    say(f"Trained {report.method} on {count(sum(report.categories.values()), 'link')}, and wrote {out}.")
    say(f"Categories: {_tally(report.categories)}.")
    say(f"Grades: {_tally(report.grades) or 'none, since it takes links of two grades to learn influence'}.")


@commands.command()
def evaluate(
    file: Annotated[Path, Argument(help="Labelled links, as JSON Lines.")],
    method: Annotated[list[LinkMethod] | None, Option(help="Score only this one. May be repeated.")] = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Compare the six methods on five folds, split by source page."""
    from interfield.workspace.jobs.link_models import evaluate_links

    with progress_bars() as bars:
        report = evaluate_links(file, methods=method or (), seed=seed, progress=bars)
    if json:
        print_json(report)
        return
    say(f"{count(report.links, 'link')} in {count(report.folds, 'fold')}, split by source page. In percent.")
    headers = ["Method", "Category", "Precision", "Recall", "F1", "Accuracy"]
    print_table("Categories", headers, [row for scores in report.categories for row in _rows(scores)])
    if report.grades:
        rows = [(scores.method, scores.macro_f1, scores.accuracy) for scores in report.grades]
        print_table("Grades", ["Method", "Macro-F1", "Accuracy"], rows)


def print_labels(file: Path, model: Path | None, json: bool) -> None:
    from interfield.workspace.jobs.link_models import label_links

    labels = label_links(file, model)
    if json:
        for label in labels:
            print_json({key: value for key, value in asdict(label).items() if value is not None})
    else:
        rows = [
            (
                x.id,
                x.category,
                max((x.probabilities or {}).values(), default=None),
                x.influence,
                x.grade,
                x.divergence,
            )
            for x in labels
        ]
        print_table("", ["Link", "Category", "Probability", "Influence", "Grade", "Divergence"], rows)
    if any(label.grade for label in labels):
        warn(GRADE_CAVEAT)


def _rows(scores: LinkScores) -> list[tuple[object, ...]]:
    each = [(name, one.precision, one.recall, one.f1) for name, one in scores.classes.items()]
    precision, recall = fmean(row[1] for row in each), fmean(row[2] for row in each)
    mean = (scores.method, "(mean)", precision, recall, scores.macro_f1, scores.accuracy)
    return [mean, *(("", *row, None) for row in each)]


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} ({number:,})" for name, number in counts.items())
