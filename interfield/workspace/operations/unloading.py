"""Removing loaded files from the graph."""

import os
from collections.abc import Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path

from interfield.errors import InterfieldError, NotFoundError
from interfield.io.escaping import encodable
from interfield.io.files import File
from interfield.loaders.reading import files_in, read_file
from interfield.resolution.file_versions import overlap
from interfield.schema.reports import LoadedFile, Unloaded
from interfield.workspace.operations import file_versions
from interfield.workspace.operations.file_versions import LINKS_OF, in_use
from interfield.workspace.store.changeset import Changeset, changing
from interfield.workspace.store.connection import Connection


def unload(connection: Connection, wanted: Sequence[str | PathLike[str]]) -> Unloaded:
    """Remove loaded files, each given by its path, or by the id or name that the list of files shows."""
    with changing(connection) as changeset:
        gone = {file.id: file for one in wanted for file in _meant_by(os.fspath(one), changeset)}
        file_versions.remove(changeset, gone)
    return Unloaded(changeset.totals.papers, changeset.totals.authors, list(gone.values()))


def unload_sources(connection: Connection, ids: Sequence[str]) -> None:
    """Remove loaded files by id only. This serves HTTP, whose callers must not probe the server's paths."""
    with changing(connection) as changeset:
        if unknown := set(ids) - {file.id for file in in_use(changeset)}:
            raise NotFoundError(f"No loaded file has the id {min(unknown)!r}.")
        file_versions.remove(changeset, ids)


def _meant_by(wanted: str, changeset: Changeset) -> list[LoadedFile]:
    """Find the loaded files that an id, path or name refers to. A path that exists wins over a name."""
    loaded, path = in_use(changeset), Path(wanted)
    if found := [file for file in loaded if file.id == wanted]:
        return found
    if path.exists():
        present = (file for file, _ in files_in([path]))
        found = [one for file in present for one in _loaded_from(file, loaded, changeset)]
    else:
        place = File(path).path.resolve()
        if inside := [file for file in loaded if file.path and place in Path(file.path).parents]:
            return inside
        found = [file for file in loaded if file.path == str(place)]
        found = found or [file for file in loaded if file.name == encodable(wanted)]
        if len({file.id.removesuffix(LINKS_OF) for file in found}) > 1:
            raise NotFoundError(
                f"{len(found)} loaded files are called {path.name}. Give the id of one:{_listed(found)}"
            )
    if not found:
        named = [file for file in loaded if file.name == File(path).path.name]
        cure = f"Give the path or id of one of these:{_listed(named or loaded)}"
        raise NotFoundError(f"{File(path).path} is not loaded. {cure}" if loaded else "Nothing is loaded.")
    return found


def _loaded_from(file: File, loaded: list[LoadedFile], changeset: Changeset) -> list[LoadedFile]:
    """Find the loaded files with this file's content, or else the earlier versions loaded from its path."""
    digest, place = file.digest(), str(file.path.resolve())
    if same := [one for one in loaded if one.id.removesuffix(LINKS_OF) == digest]:
        return same
    if earlier := [one for one in loaded if one.path == place]:
        with suppress(InterfieldError):
            records = read_file(file).source.records
            return [one for one in earlier if overlap(changeset.stored(one.id).records, records).is_corrected]
    return []


def _listed(files: list[LoadedFile]) -> str:
    return "".join(
        f"\n  {file.id}: {file.path or file.name}, {file.records:,} records, loaded {file.loaded_at[:10]}"
        for file in files
    )
