"""A methods paragraph: the data, the settings and the version that a figure rests on."""

from collections.abc import Mapping
from importlib.metadata import version
from typing import Any

from interfield.schema.details import Overview

_FILES_NAMED = 6
_MEASURES = (
    "Each person's home is the field of most of their papers. Flows between fields are pairs of co-authors "
    "and citations by year, set against those expected if partners were drawn at random; their 95% intervals "
    "are Poisson intervals, widened for the pairs and citations that come in one paper. The map places "
    "papers by t-SNE on their text, smoothed over shared authors and citations; only nearness has a meaning."
)


def methods(overview: Overview, fields: int, regrouped: bool, settings: Mapping[str, Any]) -> str:
    names = [file.name for file in overview.files]
    files = ", ".join(names[:_FILES_NAMED]) + f" and {len(names) - _FILES_NAMED} more" * bool(
        names[_FILES_NAMED:]
    )
    years = f" from {overview.first_year} to {overview.last_year}" * bool(overview.last_year)
    origin = (
        "found by clustering the papers' text, authors and citations"
        if regrouped
        else "taken from the records, or as they were assigned"
    )
    sentences = [
        f"We analysed {overview.papers:,} papers{years} by {overview.authors:,} people with Interfield "
        f"{version('interfield')}, after merging duplicate records and variant names (sources: {files}; "
        f"last loaded {max(file.loaded_at for file in overview.files)[:10]}).",
        f"The {fields} fields were {origin}." * bool(fields),
    ]
    if model := overview.model:
        sentences.append(
            f"{model.topics} topics were learned by Cross-domain Topic Learning (Tang et al., KDD 2012), "
            f"with {settings['iterations']} sweeps, α = {settings['topic_prior']:g}, "
            f"β = {settings['word_prior']:g} and seed {settings['seed']} (model {model.id}"
            + f", with {settings.get('folded', 0):,} later papers folded in" * bool(settings.get("folded"))
            + ", trained before the last change to the papers" * (not model.current)
            + ")."
        )
        if (encoder := settings.get("encoder", "none")) != "none":
            sentences.append(f"Texts were encoded with {encoder}.")
    return " ".join(filter(None, [*sentences, _MEASURES]))
