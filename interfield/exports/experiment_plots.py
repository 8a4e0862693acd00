"""Plots of the CTL paper's experiments. They need matplotlib, which is optional."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TypeVar

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from interfield.evaluation.experiments import SCORES, Convergence, Figures, Sensitivity, TopicPairs, Trend
from interfield.evaluation.scoring import BASELINE
from interfield.evaluation.tasks import DomainPair
from interfield.exports.pictures import FORMATS, picture
from interfield.schema.reports import Score

Row = TypeVar("Row")
Key = TypeVar("Key")

_BLUE, _ORANGE, _GREY = "#0072b2", "#e69f00", "#8a8a8a"
_COLUMNS = 4
_MOST_COLOURS = 10
_PUBLISHED_TOPIC_PAIRS = 9
_SETTINGS = {
    "topics": "Topics a domain, T",
    "topic_prior": "Topic prior, α",
    "restart_probability": "Restart probability, τ",
}


def plots(figures: Figures) -> dict[str, bytes]:
    """A PNG and an SVG for each table, by the file's name."""
    drawings = {
        "trend": partial(_trend, figures.trend),
        "topic-pairs": partial(_topic_pairs, figures.topic_pairs),
        "sensitivity": partial(_sensitivity, figures.sensitivity),
        "convergence": partial(_convergence, figures.convergence),
        **{SCORES[task]: partial(_methods, scores) for task, scores in figures.scores.items()},
    }
    return {
        f"{name}.{format}": picture(draw, format) for name, draw in drawings.items() for format in FORMATS
    }


def _trend(rows: list[Trend]) -> Figure:
    pairs = _grouped(rows, lambda row: row.pair)
    figure, panels = _panels("Collaborations across domains", list(pairs))
    for axes, own in zip(panels, pairs.values(), strict=True):
        years, existing = [row.year for row in own], [row.existing for row in own]
        axes.bar(years, existing, color=_BLUE, label="Had written together before")
        axes.bar(years, [row.new for row in own], bottom=existing, color=_ORANGE, label="New")
        axes.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_locator(MaxNLocator(5, integer=True))
        axes.grid(False, axis="x")
    figure.supylabel("Pairs of co-authors")
    _legend(figure, panels[0])
    return figure


def _topic_pairs(rows: list[TopicPairs]) -> Figure:
    pairs = _grouped(rows, lambda row: row.pair)
    figure, panels = _panels("Pairs of topics that collaborate", list(pairs))
    for axes, own in zip(panels, pairs.values(), strict=True):
        topics = [row.topics for row in own]
        axes.plot(topics, [row.percent for row in own], "o-", color=_BLUE, label="Observed")
        chance = [row.percent_by_chance for row in own]
        axes.plot(topics, chance, "--", color=_ORANGE, label="With partners shuffled")
        axes.axhline(_PUBLISHED_TOPIC_PAIRS, color=_GREY, linestyle=":", label="The paper's 9%")
        _logarithmic(axes, topics)
        axes.set_yscale("symlog", linthresh=0.1, linscale=0.5)
        axes.set_yticks([0, 0.1, 1, 10, 100], ["0", "0.1", "1", "10", "100"])
        axes.set(xlabel=_SETTINGS["topics"], ylim=(0, 130))
    figure.supylabel("% of all pairs of topics")
    _legend(figure, panels[0])
    return figure


def _sensitivity(rows: list[Sensitivity]) -> Figure:
    figure = Figure((12, 4.2))
    figure.suptitle("Sensitivity of ctl to its settings")
    panels = figure.subplots(1, len(_SETTINGS), sharey=True)
    for axes, (setting, varied) in zip(panels, _grouped(rows, lambda row: row.setting).items(), strict=True):
        pairs = _grouped(varied, lambda row: row.pair)
        for pair, own in pairs.items():
            points = [row.value for row in own], [row.MAP for row in own]
            if pair is None:
                axes.plot(*points, "o-", color="black", linewidth=2.2, label="Mean over the pairs")
            elif len(pairs) <= _MOST_COLOURS:
                axes.plot(*points, "o-", linewidth=1.2, label=str(pair))
            else:
                axes.plot(*points, color=_GREY, linewidth=0.6)
        if setting != "restart_probability":
            _logarithmic(axes, [row.value for row in pairs[None]])
        axes.set_xlabel(_SETTINGS[setting])
    panels[0].set(ylabel="MAP, %", ylim=(0, 1.1 * max(1, *(row.MAP for row in rows))))
    _legend(figure, panels[0])
    return figure


def _convergence(rows: list[Convergence]) -> Figure:
    figure = Figure((6.4, 4.2))
    figure.suptitle("Convergence of the walk")
    axes = figure.subplots()
    for method, own in _grouped(rows, lambda row: row.method).items():
        axes.plot([row.steps for row in own], [row.MAP for row in own], "o-", label=method)
    axes.set(xlabel="Steps", ylabel="MAP, %", xticks=sorted({row.steps for row in rows}))
    _legend(figure, axes)
    return figure


def _methods(scores: list[Score]) -> Figure:
    means = [score for score in scores if score.target is None]
    figure = Figure((10, 4.2))
    figure.suptitle(f"{means[0].task.capitalize()} collaborations, {means[0].queries:,} queries")
    level, gain = figure.subplots(1, 2, sharey=True)
    names = [score.method for score in means]
    colours = [_GREY if name == BASELINE else _BLUE for name in names]
    level.bar_label(
        level.barh(names, [s.metrics["MAP"] for s in means], color=colours), fmt="%.1f", padding=3
    )
    level.set(xlabel="MAP, %, mean over the pairs", xmargin=0.1)
    level.invert_yaxis()
    gain.axvline(0, color=_GREY, linewidth=1)
    for score, colour in zip(means, colours, strict=True):
        gain.plot(score.gain, score.method, "o", color=colour, markersize=6)
        if score.gain_interval:
            gain.hlines(score.method, *score.gain_interval, color=colour)
    gain.set_xlabel(f"Gain in MAP over {BASELINE}, with its 95% interval")
    level.grid(False, axis="y")
    return figure


def _panels(title: str, pairs: Sequence[DomainPair]) -> tuple[Figure, list[Axes]]:
    columns, rows = min(len(pairs), _COLUMNS), -(-len(pairs) // _COLUMNS)
    figure = Figure((max(3.2 * columns, 6.4), 2.8 * rows + 1))
    figure.suptitle(title)
    return figure, [
        figure.add_subplot(rows, columns, place, title=f"{pair.source}\nand {pair.target}")
        for place, pair in enumerate(pairs, 1)
    ]


def _logarithmic(axes: Axes, ticks: Sequence[float]) -> None:
    axes.set_xscale("log")
    axes.set_xticks(ticks, [f"{tick:g}" for tick in ticks])
    axes.minorticks_off()


def _legend(figure: Figure, axes: Axes) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=3)


def _grouped(rows: Iterable[Row], key: Callable[[Row], Key]) -> dict[Key, list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups
