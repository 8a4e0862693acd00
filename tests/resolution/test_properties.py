"""What holds for any records at all, however much their ids, names and addresses contradict each other."""

import json
from collections import Counter

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from interfield.exports.jsonl import exported
from interfield.io.files import File
from interfield.loaders.reading import read_file
from interfield.loaders.tidy import tidy
from interfield.resolution.bibliography import merge, merge_sources
from interfield.schema.records import Institution, Paper, Person, Source, namespace
from interfield.text.names import name_of

PLACES = [(Institution(name),) for name in ("Univ Oslo", "University of Oslo", "Drexel University")]
PEOPLE = st.builds(
    Person,
    st.sampled_from(["Li X", "Xin Li", "X. Li", "G. Stahl", "Gerry Stahl", "Gina Stahl", "Ada Zubiaga"]),
    st.sampled_from(["", "", "", "a1", "scopus:1", "scopus:2", "name:x-li"]),
    orcid=st.sampled_from(["", "", "", "0000-0002-1825-0097"]),
    email=st.sampled_from(["", "", "", "office@example.org", "stahl@example.org"]),
    institutions=st.sampled_from([(), (), *PLACES]),
)
RECORDS = st.builds(
    Paper,
    st.sampled_from(["Knowledge networks as channels and conduits", "Alpha", "Beta", "Gamma"]),
    st.lists(PEOPLE, min_size=1, max_size=3).map(tuple),
    st.sampled_from(["", "", "p1", "wos:1", "wos:2", "doi:10.1000/a"]),
    year=st.sampled_from([None, 2004, 2005]),
    doi=st.sampled_from(["", "", "10.1000/a", "10.1000/b"]),
    aliases=st.sampled_from([(), (), ("wos:1",)]),
).map(tidy)
FILE = st.lists(RECORDS, min_size=1, max_size=7)
FILES = st.lists(st.lists(RECORDS, min_size=1, max_size=4), min_size=2, max_size=3)
# A failure is not shrunk, which takes many minutes with records as large as these.
SEEDED = settings(derandomize=True, max_examples=200, deadline=None, database=None, phases=[Phase.generate])


def sources(files):
    return [Source(str(number), "", records) for number, records in enumerate(files)]


def teams_of(merged):
    return {p.id: [person.id for person in p.authors] for p in merged.papers}


def who_wrote_what(merged):
    """Each person's name and papers, without any id."""
    written = {author.id: [] for author in merged.authors}
    for paper in merged.papers:
        for person in paper.authors:
            written[person.id].append((paper.title, paper.year or 0))
    return sorted((author.name, sorted(written[author.id])) for author in merged.authors)


@SEEDED
@given(FILE, st.randoms())
def test_order_and_repeats_do_not_matter_and_each_id_means_one_thing(records, random):
    merged = merge(records)
    assert merge(random.sample(records * 2, len(records) * 2)) == merged
    for things in (merged.papers, merged.authors):
        ids = [id for thing in things for id in (thing.id, *thing.aliases)]
        assert len(ids) == len(set(ids))
    assert {person.id for p in merged.papers for person in p.authors} == {a.id for a in merged.authors}


@SEEDED
@given(FILES)
def test_who_is_who_does_not_depend_on_the_order_of_loading(files):
    register, loaded = None, []
    for source in reversed(sources(files)):
        loaded.append(source)
        register = (one_by_one := merge_sources(loaded, register=register)).register
    assert who_wrote_what(one_by_one) == who_wrote_what(merge_sources(sources(files)))


@SEEDED
@given(FILES)
def test_no_record_and_no_authorship_is_lost(files):
    merged = merge_sources(sources(files))
    names = {a.id: [name_of(Person(name)) for name in (a.name, *a.names)] for a in merged.authors}

    def holds(paper, record):
        """Only a DOI or a database's id can make one paper of two titles."""
        is_keyed = paper.doi or "wos" in map(namespace, (paper.id, *paper.aliases))
        signed = {name.block for person in paper.authors for name in names[person.id]}
        has_its_authors = {name_of(person).block for person in record.authors} <= signed
        return has_its_authors and (paper.title == record.title or is_keyed)

    for record in (record for records in files for record in records):
        assert any(holds(paper, record) for paper in merged.papers)
    assert all(len(team) == len(set(team)) > 0 for team in teams_of(merged).values())


@SEEDED
@given(FILES)
def test_two_ids_of_one_namespace_are_never_joined(files):
    """Unless one record says that both are its own."""
    merged = merge_sources(sources(files))
    for author in merged.authors:
        assert Counter(map(namespace, (author.id, *author.aliases)))["scopus"] <= 1
    for written in merged.papers:
        ids = {id for id in (written.id, *written.aliases) if namespace(id) == "wos"}
        assert len(ids) <= 1 or any(ids == {one.id, *one.aliases} for file in files for one in file)


@SEEDED
@given(FILES)
def test_no_id_makes_one_person_of_a_stahl_and_a_zubiaga(files):
    for author in merge_sources(sources(files)).authors:
        assert len({name_of(Person(name)).family for name in (author.name, *author.names)}) == 1


@SEEDED
@given(FILE)
def test_an_export_loads_as_the_same_papers_and_people(tmp_path_factory, records):
    merged, path = merge(records), tmp_path_factory.getbasetemp() / "export.jsonl"
    path.write_text("".join(json.dumps(exported(written)) + "\n" for written in merged.papers))
    assert teams_of(merge(read_file(File(path)).source.records)) == teams_of(merged)
