"""Records as JSON, for the command line and the HTTP API alike."""

import json
from dataclasses import asdict, replace
from typing import Any

from interfield.schema.records import Paper


def json_line(value: Any) -> str:
    """One line of ASCII, which no terminal's encoding can damage."""
    return json.dumps(value, default=asdict)


def paper_record(paper: Paper) -> dict[str, Any]:
    """A paper as ``load`` reads it, without the fields that it lacks."""
    unshelved = replace(paper, works_cited=tuple(paper.works_cited))
    return {"id": paper.id, **asdict(unshelved, dict_factory=_filled)}


def exported(paper: Paper) -> dict[str, Any]:
    """The record of a merged paper. It is marked, so that loading the export joins nothing more."""
    return paper_record(replace(paper, merged=True))


def _filled(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key: value for key, value in fields if value is not False and value not in ("", (), None)}
