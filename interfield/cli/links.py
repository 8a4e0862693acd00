"""``links``: why one paper cites another, and how much it matters."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from statistics import fmean
from typing import Annotated

from typer import Argument, Option, Typer

from interfield.cli.options import Home, Json
from interfield.cli.terminal import (
    count,
    dotted,
    print_json,
    print_table,
    progress_bars,
    say,
    warn,
    workspace_at,
)
from interfield.exports.csv import open_sheet
from interfield.exports.link_tables import LINK_HEADERS, link_row
from interfield.schema.links import (
    DEFAULT_METHOD,
    GRADE_CAVEAT,
    TAKES,
    TWO_INFLUENCES,
    Extracted,
    LabelledLink,
    LinkMethod,
    LinkReport,
    LinkScores,
)
from interfield.schema.records import MARK

Seed = Annotated[int, Option(help="The same seed gives the same result.")]

commands = Typer()
links = Typer(help="Find citations and links in full texts, and label them.", no_args_is_help=True)
commands.add_typer(links, name="links")

_MARKERS_SHOWN = 8


@links.command()
def extract(
    files: Annotated[
        list[Path], Argument(help="PDF, JATS, TEI, plain text, MediaWiki XML or Semantic Scholar JSON.")
    ],
    paper: Annotated[
        str | None, Option(help="The DOI or id of the paper that a Semantic Scholar page is about.")
    ] = None,
    json: Annotated[
        bool, Option("--json", help="Print the links, and store nothing. Needs no database.")
    ] = False,
    home: Home = None,
) -> None:
    """Find each link with the words around it, add it to the graph, and label it."""
    if json:
        from interfield.loaders.link_records import link_record
        from interfield.workspace.operations import link_extraction

        with progress_bars() as bars:
            found, documents = link_extraction.links_alone(link_extraction.read(files, paper, bars))
        for link in found:
            print_json(link_record(link))
    else:
        with workspace_at(home) as workspace:
            documents = workspace.extract_links(*files, paper=paper)
        rows = ([one.file, one.format, one.links, len(one.unresolved)] for one in documents)
        print_table("", ["File", "Format", "Links", "Unresolved"], rows)
        say("\nNext: interfield links report")
    warn_of_unresolved(documents)


def warn_of_unresolved(documents: list[Extracted]) -> None:
    for document in documents:
        if markers := [marker for marker, _ in Counter(document.unresolved).most_common()]:
            shown = "; ".join(markers[:_MARKERS_SHOWN]) + "; …" * (len(markers) > _MARKERS_SHOWN)
            warn(f"{document.file}: {count(len(document.unresolved), 'marker')} not resolved: {shown}")


@links.command()
def label(
    file: Annotated[
        Path | None, Argument(help="Link records to label. By default, the graph's links.")
    ] = None,
    model: Annotated[
        Path | None, Option(help="A model from `links train`. By default, the built-in one.")
    ] = None,
    seed: Seed = 0,
    json: Json = False,
    home: Home = None,
) -> None:
    """Label a file of links, or label the graph's links anew, for example with a model of your own.

    Citing sentences are labelled by the built-in model as they are loaded. A label that a user set stays.
    """
    if file:
        print_labels(file, model, json)
        return
    with workspace_at(home) as workspace:
        report = workspace.label_links(model, seed=seed)
    if json:
        print_json(report)
        return
    say(f"The graph has {count(report.edges, 'link')}.")
    rows = [
        *report.categories.items(),
        ("No context, so no category", report.without_context),
        ("Labelled by a user", report.set_by_users),
    ]
    print_table("", ["", "Links"], [row for row in rows if row[1]])
    say("\nNext: interfield links report")


@links.command("set")
def set_(
    source: Annotated[str, Argument(help="The citing paper or page: an id, a DOI or part of a title.")],
    target: Annotated[str, Argument(help="The id of what it cites.")],
    category: Annotated[str | None, Argument(help="With none, models may label the link again.")] = None,
    grade: Annotated[str | None, Option(help="Such as weak or strong.")] = None,
    home: Home = None,
) -> None:
    """Label one link yourself."""
    with workspace_at(home) as workspace:
        workspace.set_link(source, target, category=category, grade=grade)
    say(
        f"The link is labelled {category}, and no model will change that."
        if category
        else "Models may label it again."
    )


@links.command()
def report(
    source: Annotated[
        str | None, Option("--paper", help="List this one's references: an id, a DOI or part of a title.")
    ] = None,
    top: Annotated[int, Option(min=1, max=1000, help="Rows for each category.")] = 5,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Also write the references to this sheet.")
    ] = None,
    json: Json = False,
    home: Home = None,
) -> None:
    """The most influential references, of one paper or of all. For all, categories against topics too."""
    with workspace_at(home) as workspace:
        found = workspace.link_report(source, top=top)
    if csv:
        with open_sheet(csv, LINK_HEADERS) as add:
            add(map(link_row, found.influential))
    if json:
        print_json(found)
    else:
        _print_references(found.influential, one_paper=bool(source))
        if not source:
            _print_topics(found)
        if any(link.learned_influence is not None for link in found.influential):
            say(f"\n{TWO_INFLUENCES}", "dim")
    if any(link.grade for link in found.influential):
        warn(GRADE_CAVEAT)


def _print_topics(report: LinkReport) -> None:
    if report.topic_pairs:
        pairs = ([p.category, p.citing, p.cited, p.links, p.divergence] for p in report.topic_pairs)
        print_table("Topic pairs by category", ["Category", "Citing", "Cited", "Links", "Divergence"], pairs)
    if report.topic_categories:
        names = sorted({name for topic in report.topic_categories for name in topic.percent})
        rows = ([t.topic, t.links, *(t.percent.get(n, 0.0) for n in names)] for t in report.topic_categories)
        print_table("Why each topic is cited, in percent", ["Topic", "Links", *names], rows)


def _print_references(found: list[LabelledLink], one_paper: bool) -> None:
    if one_paper:
        say(found[0].source_title, "bold")
        say(dotted([found[0].source_author, found[0].source_year]), "dim")
    say("\n" * one_paper + "The most influential references", "bold")
    for link in found:
        work = [link.target_author, link.target_year, link.target_doi and f"doi:{link.target_doi}"]
        facts = {
            "influence": link.influence,
            "learned influence": link.learned_influence,
            "divergence": None if link.grade else link.divergence,
        }
        figures = [f"{name} {value:.2f}" for name, value in facts.items() if value is not None]
        often = link.mentions and count(len(link.mentions), "mention")
        label = [
            link.category or "no category",
            link.takes and TAKES[link.takes],
            link.grade,
            *figures,
            often,
        ]
        say(f"\n{link.target_title}" if one_paper else f"\n{link.source_title}\n  → {link.target_title}")
        for parts in (work, label):
            if line := dotted(parts):
                say(f"  {line}", "dim")
        if link.sentence:
            say(f"  “{link.sentence.replace(MARK, '[…]')}”")


@links.command()
def train(
    files: Annotated[list[Path], Argument(help="Labelled links, as JSON Lines.")],
    out: Annotated[Path, Option(help="The file to write the model to.")],
    method: Annotated[LinkMethod, Option(help="A PRBM, or one of its baselines.")] = DEFAULT_METHOD,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Learn your own categories of link."""
    from interfield.workspace.operations.link_models import train_links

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


@links.command()
def evaluate(
    file: Annotated[Path, Argument(help="Labelled links, as JSON Lines.")],
    method: Annotated[list[LinkMethod] | None, Option(help="Score only this one. May be repeated.")] = None,
    seed: Seed = 0,
    json: Json = False,
) -> None:
    """Compare the six methods on five folds, split by source page."""
    from interfield.workspace.operations.link_models import evaluate_links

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
    from interfield.workspace.operations.link_models import label_links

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
                x.learned_influence,
                x.grade,
                x.divergence,
            )
            for x in labels
        ]
        print_table("", ["Link", "Category", "Probability", "Learned influence", "Grade", "Divergence"], rows)
    if any(label.grade for label in labels):
        warn(GRADE_CAVEAT)


def _rows(scores: LinkScores) -> list[tuple[object, ...]]:
    each = [(name, one.precision, one.recall, one.f1) for name, one in scores.classes.items()]
    precision, recall = fmean(row[1] for row in each), fmean(row[2] for row in each)
    mean = (scores.method, "(mean)", precision, recall, scores.macro_f1, scores.accuracy)
    return [mean, *(("", *row, None) for row in each)]


def _tally(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} ({number:,})" for name, number in counts.items())
