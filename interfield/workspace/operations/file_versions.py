"""Adding files to the stored ones, where a file may be a later version of one that is loaded.

A corrected version replaces the earlier one. That stays stored, unused, so that the step can be undone.
"""

import logging
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from interfield.errors import NotFoundError
from interfield.resolution import history
from interfield.resolution.erasure import without
from interfield.resolution.file_versions import overlap
from interfield.schema.records import Corrections, Source
from interfield.schema.reports import EarlierVersion, LoadedFile, Outcome
from interfield.workspace.store.changeset import Changeset, changing
from interfield.workspace.store.connection import Connection

log = logging.getLogger("interfield")

LINKS_OF = "-links"
"""The suffix of the source that holds a document's links, to tell it from the same file loaded as papers."""


def placed(source: Source, connection: Connection) -> Source:
    """Clear the path of an uploaded file, which is only a temporary place and so does not identify it."""
    is_upload = Path(source.path).is_relative_to((connection.home / "jobs").resolve())
    return replace(source, path="") if is_upload else source


def add(changeset: Changeset, sources: Iterable[Source]) -> list[EarlierVersion]:
    """Store these files, without the people who are forgotten, and say what became of earlier versions."""
    arriving = {source.id: without(changeset.corrections.forgotten, source) for source in sources}
    others = [file for file in in_use(changeset) if file.id not in arriving]
    known = {file.id for file in in_use(changeset)}
    changeset.corrections = changeset.undo_to = _not_replaced(changeset.corrections, arriving)
    found: list[EarlierVersion] = []
    for source in arriving.values():
        if (same := changeset.files.get(source.id)) and same.path and Path(same.path).exists():
            source = replace(source, path=same.path)
        changeset.put([source])
        if source.id not in known:
            found += _earlier_versions(changeset, source, others)
    _replace(changeset, {one.id: one.later_id for one in found if one.outcome == "replaced"})
    return found


def with_undo(versions: list[EarlierVersion], changeset: Changeset) -> list[EarlierVersion]:
    """Add to each replaced version the id of the correction that undoes it. Call it after the change."""
    return [
        replace(one, correction=history.id_of(changeset.corrections.history[-1]))
        if one.outcome == "replaced"
        else one
        for one in versions
    ]


def tell(versions: list[EarlierVersion]) -> None:
    """Log what became of each earlier version. A job's page reads it from the log record, to ask the user."""
    for version in versions:
        log.warning(version.notice(), extra={"earlier_version": version})


def replace_file(connection: Connection, earlier: str, later: str) -> None:
    """Replace one loaded file by another, which the user says is its corrected version."""
    with changing(connection) as changeset:
        if earlier == later or not {earlier, later} <= {file.id for file in in_use(changeset)}:
            raise NotFoundError("These are not two loaded files. One may have been removed since.")
        _replace(changeset, {earlier: later})


def remove(changeset: Changeset, ids: Collection[str]) -> None:
    """Remove files, with the earlier versions that they have replaced."""
    gone, replaced = set(ids), changeset.corrections.replaced_files
    while earlier := {id for id, later in replaced.items() if later in gone} - gone:
        gone |= earlier
    changeset.corrections = _not_replaced(changeset.corrections, gone)
    for id in gone:
        changeset.drop(id)


def in_use(changeset: Changeset) -> list[LoadedFile]:
    """List the loaded files that no corrected version has replaced."""
    return [file for id, file in changeset.files.items() if id not in changeset.corrections.replaced_files]


def _earlier_versions(changeset: Changeset, new: Source, files: list[LoadedFile]) -> Iterator[EarlierVersion]:
    """Yield the loaded files that ``new`` may be a later version of, and what to do with each.

    A file with no path is matched by its name, and is replaced only if no record would be lost.
    """
    for file in files:
        same_place = file.path == new.path if file.path and new.path else file.name == new.name
        if same_place and file.id.endswith(LINKS_OF) == new.id.endswith(LINKS_OF):
            if not (records := changeset.stored(file.id).records):
                continue
            held, is_corrected = overlap(records, new.records)
            is_sure = is_corrected and (file.path or held == len(records))
            outcome: Outcome = "undecided" if not new.path else "replaced" if is_sure else "kept"
            yield EarlierVersion(new.name, file.id, new.id, len(records), held, outcome, is_corrected)


def _replace(changeset: Changeset, later_ids: dict[str, str]) -> None:
    if later_ids:
        said = changeset.corrections
        changeset.corrections = replace(said, replaced_files=said.replaced_files | later_ids)
        names = sorted({changeset.files[id].name for id in later_ids})
        changeset.description = f"A corrected version replaces the earlier {', '.join(names)}"


def _not_replaced(said: Corrections, ids: Collection[str]) -> Corrections:
    """Return the corrections without any record, in the undo history too, that these files were replaced."""

    def kept(files: dict[str, str]) -> dict[str, str]:
        return {id: later for id, later in files.items() if id not in ids}

    steps = (
        replace(step, before={"replaced_files": kept(files)})
        if (files := step.before.get("replaced_files"))
        else step
        for step in said.history
    )
    history = [step for step in steps if step.before != {"replaced_files": {}}]
    return replace(said, replaced_files=kept(said.replaced_files), history=history)
