"""Finding domains in the papers themselves: for those that have none, or for all."""

import logging
from collections import Counter, defaultdict
from dataclasses import replace

from threadpoolctl import threadpool_limits

from interfield.corpus.corpus import Corpus
from interfield.errors import Cure, InterfieldError
from interfield.fields.discovery import grouping, points
from interfield.fields.discovery.naming import field_names
from interfield.models.encoder.space import Space
from interfield.models.terms import Terms
from interfield.parallel import meanwhile
from interfield.progress import Progress
from interfield.resolution.regrouping import vocabularies
from interfield.schema.records import Bibliography, Paper
from interfield.workspace.operations import loading
from interfield.workspace.operations.training import next_encoding
from interfield.workspace.store.changeset import changing
from interfield.workspace.store.connection import Connection

log = logging.getLogger("interfield")

_FEWEST_TO_GROUP = 100
_PAPERS_PER_SUBFIELD = 200
_KEEPS_NAME = 0.6
"""A new field keeps an earlier field's name if their papers overlap by more than this (Jaccard)."""


def discover_if_none(connection: Connection, corpus: Corpus) -> None:
    """Find fields if no paper has a domain, and there are enough papers to group."""
    if len(corpus.paper_ids) >= _FEWEST_TO_GROUP and not corpus.domain_names:
        discover(connection, None)


def discover(connection: Connection, count: int | None) -> None:
    """Group the papers that are in no domain, in place of an earlier such grouping."""
    with changing(connection) as changeset:
        changeset.corrections = said = replace(changeset.corrections, discovered_domains={})
        bibliography = changeset.loaded()
        rest = [paper for paper in bibliography.papers if not paper.domains]
        if not rest:
            raise InterfieldError("Every paper has a domain already.", Cure.REGROUP)
        writers = {person.id for paper in rest for person in paper.authors}
        only = Bibliography(rest, [author for author in bibliography.authors if author.id in writers])
        grouping.check(corpus := Corpus.of(only), count)
        space = next_encoding(connection, connection.progress).in_memory(corpus, only, changeset.writer)
        fields = _by_name(rest, _fields(corpus, space, count, False, connection.progress))
        if said.regrouped:
            kept = said.vocabularies | (vocabularies(fields) if len(fields) > 1 else {})
            changeset.corrections = replace(
                said, regrouped=said.regrouped | _by_id(fields), vocabularies=kept
            )
        else:
            changeset.corrections = replace(said, discovered_domains=_by_id(fields))
        changeset.description = f"Fields found for the papers that had none: {len(fields)}"


def regroup(connection: Connection, count: int | None, fine: bool) -> None:
    """Group every paper, ignoring the domains in its records. Later papers join the field that they fit."""
    loading.repair(connection)
    with changing(connection) as changeset:
        grouping.check(corpus := changeset.before.corpus, count)

        def group(progress: Progress) -> dict[str, str]:
            assert changeset.writer
            space = next_encoding(connection, progress).in_graph(corpus, changeset.writer)
            return _fields(corpus, space, count, fine, progress)

        with meanwhile(group, connection.progress) as grouped:
            bibliography, said = changeset.loaded(), changeset.corrections
            fields = _by_name(bibliography.papers, grouped())
        if said.regrouped:
            fields = _under_earlier_names(fields, bibliography.papers)
        changeset.corrections = replace(said, regrouped=_by_id(fields), vocabularies=vocabularies(fields))
        changeset.description = f"All papers regrouped, into {len(fields)} fields"


def _fields(
    corpus: Corpus, space: Space, count: int | None, fine: bool, progress: Progress
) -> dict[str, str]:
    """Return the name of each paper's field or subfield, by the paper's id."""
    with threadpool_limits(1):  # How a sum is shared among threads would otherwise change the groups.
        texts = points.by_text(corpus, space)
        coarse = grouping.fields(corpus, space, texts, count, progress)
        parts = grouping.subfields(points.with_ties(corpus, texts, stay=1), coarse, _PAPERS_PER_SUBFIELD)
    terms = Terms.of(corpus.concordance, space)
    names = field_names(corpus, terms, coarse, length=2, reuse_domains=True)
    part_names = field_names(corpus, terms, parts, length=2)
    for field, name in enumerate(names):
        if len(own := sorted(set(parts[coarse == field].tolist()))) > 1:
            log.info("%s has the subfields: %s.", name, "; ".join(part_names[part] for part in own))
    chosen = map(part_names.__getitem__, parts) if fine else map(names.__getitem__, coarse)
    return dict(zip(corpus.paper_ids, chosen, strict=True))


def _by_name(papers: list[Paper], names: dict[str, str]) -> dict[str, list[Paper]]:
    fields = defaultdict(list)
    for paper in papers:
        if paper.id in names:
            fields[names[paper.id]].append(paper)
    return fields


def _under_earlier_names(fields: dict[str, list[Paper]], papers: list[Paper]) -> dict[str, list[Paper]]:
    """Give each field the name of an earlier domain with much the same papers, unless names would clash."""
    sizes, named = Counter(name for paper in papers for name in paper.domains), {}
    for name, own in fields.items():
        shared = Counter(earlier for paper in own for earlier in paper.domains)
        same = (old for old, both in shared.items() if both / (len(own) + sizes[old] - both) > _KEEPS_NAME)
        named[name] = next(same, name)
    distinct = len(set(named.values())) == len(named)
    return {named[name]: own for name, own in fields.items()} if distinct else fields


def _by_id(fields: dict[str, list[Paper]]) -> dict[str, str]:
    return {
        id: name for name, papers in fields.items() for paper in papers for id in (paper.id, *paper.aliases)
    }
