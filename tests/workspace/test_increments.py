"""Any order of loads, unloads and corrections gives what one fresh merge does."""

import random
from collections import defaultdict
from dataclasses import replace

import numpy as np
import pytest

from interfield import InterfieldError, Workspace
from interfield.corpus.corpus import Corpus
from interfield.corpus.packing import pack
from interfield.graph.bibliography_store import read_bibliography
from interfield.graph.rows import Rows, stamp, sum_of
from interfield.loaders.sample import ASKER, sample_papers
from interfield.schema.records import Institution, Paper, Person
from interfield.workspace.store.changeset import Changeset
from interfield.workspace.store.snapshot import Snapshot

WORDS = "graph graphs mining mined bees Bee pollen proof soil C++ Zoë erratum".split()  # noqa: SIM905
NAMES = [("Al Wu", "A. Wu"), ("Bo Li", "Li, Bo"), ("Zoë Ek", "Z. Ek"), ("The Bee Consortium",)]


PLACES = [
    Institution("University of Oslo"),
    Institution("Univ Oslo"),
    Institution("Bee Institute", "openalex:I1"),
    Institution("Institute of Bees", "openalex:I1"),
    Institution("Soil Laboratory", ror="01xtthb56"),
]


def person(dice, number, employed):
    """Some share an office's address, and some have moved."""
    email = dice.choice(["", f"{number}@x.org", f"{number}@y.org", "office@x.org"])
    places = tuple(dice.sample(PLACES, dice.randint(0, 2) * employed))
    return Person(dice.choice(NAMES[number % 4]), f"a{number}", email=email, institutions=places)


def paper(dice, number, employed):
    return Paper(
        id=f"p{number}",
        index_terms=("Animals", "Humans")[: number % 3],
        title=" ".join(dice.choices(WORDS, k=dice.randint(1, 2))),
        authors=tuple(person(dice, n, employed) for n in dice.sample(range(25), dice.randint(1, 3))),
        abstract=dice.choice(["", f"{dice.choice(WORDS)} word{number}"]),
        year=dice.choice([None, 2001, 2002, 2003]),
        venue=dice.choice(["", "KDD", f"Venue {number}"]),
        domains=tuple(dice.sample(["A", "B", f"Field {number}"], dice.randint(0, 2))),
        references=tuple(f"p{dice.randrange(70)}" for _ in range(dice.randrange(3))),
    )


class Changes:
    """Random changes, none of which may be refused. Each checks that it had its effect."""

    def __init__(self, workspace, dice, jsonl, employed):
        self.workspace, self.dice, self.jsonl, self.employed = workspace, dice, jsonl, employed

    def works(self):
        found = defaultdict(set)
        for paper in self.workspace.papers():
            for person in paper.authors:
                found[person.id].add(paper.id)
        return found

    def load(self, *more):
        """Files overlap, disagree, and bring back papers that were corrected."""
        papers = [paper(self.dice, self.dice.randrange(35, 60), self.employed) for _ in range(4)]
        files = len(self.workspace.files())
        self.workspace.load(self.jsonl([*papers, *more]))
        assert len(self.workspace.files()) == files + 1

    def load_by_name(self):
        self.load(Paper("Bees", (Person("Al Wu", email="0@x.org"),)))

    def unload(self):
        id = self.dice.choice(sorted(file.id for file in self.workspace.files() if file.records < 10))
        self.workspace.unload(id)
        assert id not in [file.id for file in self.workspace.files()]

    def merge(self):
        before = self.works()
        one, other = self.dice.sample(sorted(before), 2)
        self.workspace.merge_authors(one, other)
        after = self.works()
        assert (after[one], after[other]) == (before[one] | before[other], set())

    def split(self):
        before = self.works()
        one = self.dice.choice(sorted(id for id, papers in before.items() if len(papers) > 1))
        moved = self.dice.choice(sorted(before[one]))
        namesake = self.workspace.split_author(one, moved).id
        after = self.works()
        assert (after[one], after[namesake]) == (before[one] - {moved}, {moved})

    def rename(self):
        before = self.works()
        one, name = self.dice.choice(sorted(before)), f"New {self.dice.choice(WORDS)}"
        self.workspace.rename_author(one, name)
        assert (self.workspace.career(one).name, self.works()) == (name, before)

    def merge_domains(self):
        before = sorted(domain.name for domain in self.workspace.domains())
        one, other = self.dice.sample(before, 2)
        assert {domain.name for domain in self.workspace.merge_domains(one, other)} == set(before) - {other}

    def merge_institutions(self):
        before = sorted(place.id for place in self.workspace.institutions())
        one, other = self.dice.sample(before, 2)
        self.workspace.merge_institutions(one, other)
        assert {place.id for place in self.workspace.institutions()} == set(before) - {other}

    def undo_out_of_turn(self):
        """Only a correction that a later one rests on is refused, and so never the latest."""
        made = self.workspace.corrections()
        for correction in [*self.dice.sample(made[1:], len(made) - 1), made[0]]:
            try:
                self.workspace.undo(correction.id)
                break
            except InterfieldError as refusal:
                if "rests on this one" not in str(refusal):
                    raise
        assert self.workspace.corrections() == [one for one in made if one != correction]

    def correct_and_undo(self):
        before = self.workspace.papers()
        self.dice.choice([self.merge, self.split, self.rename])()
        self.workspace.undo(self.workspace.corrections()[0].id)
        assert self.workspace.papers() == before

    def shuffled(self):
        """Every kind of change, in an order in which there is always something to unload and to undo."""
        first = [self.load, self.load, self.merge, self.split, self.rename, self.merge_domains]
        then = [self.load, self.unload, self.merge, self.split, self.undo_out_of_turn, self.correct_and_undo]
        last = [self.load_by_name, self.unload, self.merge, self.undo_out_of_turn]
        first += [self.merge_institutions] * self.employed
        return [step for steps in (first, then, last) for step in self.dice.sample(steps, len(steps))]


def assert_equal(ours, theirs):
    ours, theirs = pack(ours), pack(theirs)
    assert [name for name in theirs if not np.array_equal(ours[name], theirs[name])] == []


@pytest.mark.parametrize("seed", [0, 9])
def test_any_order_of_changes_equals_one_fresh_merge(workspace, jsonl, cypher, seed):
    employed = bool(seed % 2)
    dice, connection = random.Random(seed), workspace._connection
    workspace.load(jsonl([paper(dice, number, employed) for number in range(40)]))
    for change in Changes(workspace, dice, jsonl, employed).shuffled():
        change()
        fresh = Changeset(connection).bibliography()
        rows, now = Rows(fresh), Snapshot(connection, connection.state())
        read = read_bibliography(connection.database)
        assert (read.papers, read.authors) == (fresh.papers, fresh.authors)
        assert read.institutions == fresh.institutions
        assert bool(fresh.institutions) == employed
        assert_equal(now.corpus, Corpus.of(fresh))
        authors = list(map(rows.author, fresh.authors))
        others = [*map(rows.reference, fresh.references), *map(rows.institution, fresh.institutions)]
        digests = list(map(stamp, [*map(rows.paper, fresh.papers), *authors, *others]))
        stored = cypher("MATCH (n:Paper|Author|Reference|Institution) RETURN n.digest AS digest")
        assert sorted(row["digest"] for row in stored) == sorted(digests)
        assert now.state.revision == sum_of(digests)
        ties = cypher(
            "MATCH (a)-[t:COAUTHOR]->(b) RETURN [a.id, b.id, t.papers, t.first_year, t.last_year] AS tie"
        )
        assert sorted(row["tie"] for row in ties) == sorted(
            [a["id"], *t] for a in authors for t in a["coauthors"]
        )
        homes = cypher("MATCH (a)-[w:WORKS_IN]->(d) RETURN [a.id, d.name, w.papers, w.home] AS home")
        assert sorted(row["home"] for row in homes) == sorted(
            [a["id"], *w] for a in authors for w in a["domains"]
        )
        posts = cypher(
            "MATCH (a)-[p:AFFILIATED_WITH]->(i) RETURN [a.id, i.id, p.first_year, p.last_year] AS post"
        )
        assert sorted(row["post"] for row in posts) == sorted(
            [a["id"], *post] for a in authors for post in a["institutions"]
        )


def test_a_later_load_counts_the_references_of_all(workspace, jsonl):
    apart = [Paper(f"Title {n}", (Person("Al Wu", f"a{n // 2}"),), f"p{n}") for n in range(50)]
    workspace.load(jsonl(apart))
    report = workspace.load(jsonl([replace(apart[0], id="new", references=("p9", "unknown"))]))
    assert (report.papers, report.quality.references, report.quality.resolved_references) == (51, 2, 1)


def test_a_patched_model_answers_as_one_that_is_read_from_the_graph(trained, server, jsonl, tmp_path, sample):
    def agrees():
        with Workspace(tmp_path / str(len(list(tmp_path.iterdir()))), address=server) as uncached:
            return trained.recommend(ASKER) == uncached.recommend(ASKER)

    first, second = (person.id for person in trained.recommend(ASKER).collaborators[:2])
    trained.load(jsonl([replace(one, id=f"new{one.id}") for one in sample_papers(310)[300:]]))
    assert agrees()
    trained.merge_authors(first, second)
    trained.undo(trained.corrections()[0].id)
    assert agrees()
