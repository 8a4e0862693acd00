"""A trained model in the graph: written under staging labels, and made live in one transaction."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from interfield.errors import NotReadyError
from interfield.graph import parts
from interfield.graph.bibliography_store import read_bibliography
from interfield.graph.database import Database, run
from interfield.graph.rows import digest
from interfield.graph.state import read_state
from interfield.graph.writer import Writer
from interfield.progress import Progress
from interfield.schema.records import Bibliography

FORMAT = 2
"""A model of format 1 is one of format 2 that has no encoder."""
EDGE_KINDS = ("interests", "about", "alignment", "reach")
"""Each has a query of its name in ``cypher/write`` and in ``cypher/read``."""

_BATCH = 20_000


class Edges(NamedTuple):
    """One topic's edges of one kind: the ids at their other ends, and a column for each property."""

    topic: str
    others: list[str]
    columns: list[list[float]]


@dataclass(frozen=True)
class StoredModel:
    id: str
    revision: str
    settings: dict[str, Any]
    topics: list[dict[str, Any]]
    """The properties of each ``Topic`` node, in the model's order."""
    edges: dict[str, list[Edges]]
    parts: dict[str, bytes]


def stage_model(writer: Writer, model: StoredModel, progress: Progress) -> None:
    """Write a model out of sight. The writer's last transaction makes it replace the live one."""
    sweep(writer)
    properties = {
        "id": model.id,
        "kind": "topics",
        "format": FORMAT,
        "data_revision": model.revision,
        "settings": json.dumps(model.settings),
    }
    writer.write("write/staged_model", properties=properties, topics=model.topics)
    for part in parts.split(model.parts):
        writer.write("write/model_part", part=part)
    done, total = 0, sum(len(edges.others) for kind in EDGE_KINDS for edges in model.edges[kind])

    def parameters(kind: str) -> Iterator[dict[str, Any]]:
        nonlocal done
        for batch in batches_of(model.edges[kind]):
            yield {"rows": [edges._asdict() for edges in batch]}
            done += sum(len(edges.others) for edges in batch)
            progress("Writing the model", done, total)

    for kind in EDGE_KINDS:
        writer.write_each(f"write/{kind}", parameters(kind))
    run(writer.last, "write/swap_model")


def sweep(writer: Writer) -> None:
    """Delete the model that was replaced, and whatever a training that died left behind."""
    writer.write_until_done("write/sweep_edges")
    writer.write("write/sweep")


def read_model(database: Database, model_id: str, kinds: Sequence[str] = EDGE_KINDS) -> StoredModel | None:
    """Return the live model with this id and some kinds of its edges, or None if another has replaced it."""
    found = database.read("read/model", id=model_id)
    if not found:
        return None
    if found[0]["format"] > FORMAT:
        raise NotReadyError(
            f"A newer Interfield trained this model (format {found[0]['format']}). "
            "Upgrade Interfield, or train again."
        )
    return StoredModel(
        id=model_id,
        revision=found[0]["revision"],
        settings=json.loads(found[0]["settings"]),
        topics=[row["topic"] for row in database.stream("read/topics", model=model_id)],
        edges={k: [Edges(*row) for row in database.stream(f"read/{k}", model=model_id)] for k in kinds},
        parts=parts.join(database.stream("read/model_parts", id=model_id)),
    )


class TrainingData:
    """A digest of what training read for the live model. Make it before the graph changes."""

    def __init__(self, writer: Writer) -> None:
        self._writer, self._digest, state = writer, None, read_state(writer.database)
        for row in writer.database.read("read/trained_on", format=FORMAT):
            self._digest = row["digest"]
            # Only the rankers learn from citations, and a corpus with too little past has none.
            self._cites = bool(re.search(rb'"queries": [1-9]', row["rankers"] or b""))
            if not self._digest and state.model_is_current and not state.loading:
                self._digest = self._digest_of(read_bibliography(writer.database), {})
                writer.write("write/trained_on", digest=self._digest, revision=state.revision)

    def carry_over(self, bibliography: Bibliography, revision: str, renamed: Mapping[str, str]) -> None:
        """Rename the model's domains, and keep it current if the new revision gives training the same."""
        former = {new: old for old, new in renamed.items()}
        same = self._digest and self._digest == self._digest_of(bibliography, former)
        if renamed:
            run(self._writer.last, "write/rename_domains", names=dict(renamed), outdated=not same)
        if same:
            now = self._digest_of(bibliography, {}) if renamed else self._digest
            run(self._writer.last, "write/trained_on", digest=now, revision=revision)

    def _digest_of(self, bibliography: Bibliography, domain_names: Mapping[str, str]) -> str:
        citable = {paper.id for paper in bibliography.papers if self._cites}
        papers = (
            (
                (paper.id, paper.title, paper.abstract, paper.keywords, paper.year, paper.venue),
                [person.id for person in paper.authors],
                sorted(domain_names.get(name, name) for name in paper.domains),
                sorted(citable.intersection(paper.references)),
            )
            for paper in bibliography.papers
        )
        return digest(list(map(digest, papers)))


def batches_of(groups: list[Edges]) -> Iterator[list[Edges]]:
    """Yield the edges in batches of similar size, joining small groups and cutting large ones."""
    batch: list[Edges] = []
    size = 0
    for topic, others, columns in groups:
        for start in range(0, len(others), _BATCH):
            piece = slice(start, start + _BATCH)
            batch.append(Edges(topic, others[piece], [column[piece] for column in columns]))
            size += len(batch[-1].others)
            if size >= _BATCH:
                yield batch
                batch, size = [], 0
    if batch:
        yield batch
