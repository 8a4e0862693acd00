"""An id joins only what may be one, and once shown it means that person or nobody."""

import pytest

from interfield.io.files import File
from interfield.loaders.reading import read_file
from interfield.resolution.bibliography import merge_sources
from interfield.resolution.made_ids import register_of
from interfield.schema.records import Paper, Person, Source

ORCID = "0000-0002-1825-0097"


def paper(title, *authors, **fields):
    return Paper(title, tuple(Person(a) if isinstance(a, str) else a for a in authors), **fields)


def loads(*states):
    """Merge each list of files with the register that the one before left."""
    register, merged = None, []
    for files in states:
        merged.append(merge_sources([Source(repr(file), "", file) for file in files], register=register))
        register = merged[-1].register
    return merged


def titles_by_id(merged):
    aliases = {author.id: (author.id, *author.aliases) for author in merged.authors}
    found = {}
    for written in merged.papers:
        for id in (id for person in written.authors for id in aliases[person.id]):
            found.setdefault(id, set()).add(written.title)
    return found


SOIL = [paper(f"Soil carbon {n}", "Wei Wang", "Ada Zubiaga") for n in range(3)]
LASERS = [paper(f"Lasers {n}", "Wei Wang", "Bo Ekdahl") for n in range(5)]


def titles(papers):
    return {written.title for written in papers}


def test_a_made_id_stays_when_a_namesake_overtakes_its_holder():
    first, second = map(titles_by_id, loads([SOIL, LASERS[:1]], [SOIL, LASERS]))
    (physicist,) = (id for id in first if id.startswith("name:wei-wang~"))
    assert first["name:wei-wang"] == second["name:wei-wang"] == titles(SOIL)
    assert second[physicist] == titles(LASERS)


def test_a_made_id_means_nobody_while_its_holder_is_unloaded_and_names_nobody_in_the_register():
    _, without, back = loads([SOIL], [LASERS], [LASERS, SOIL])
    assert "name:wei-wang" not in titles_by_id(without)
    assert "zubiaga" not in repr(without.register)
    assert titles_by_id(back)["name:wei-wang"] == titles(SOIL)


def test_a_made_id_returns_to_its_first_papers_when_a_wrong_join_comes_apart():
    bridge = [paper("Lasers in soil", "Wei Wang", "Ada Zubiaga", "Bo Ekdahl")]
    _, joined, parted = map(titles_by_id, loads([SOIL], [SOIL, bridge, LASERS], [SOIL, LASERS]))
    assert joined["name:wei-wang"] > titles(LASERS)
    assert parted["name:wei-wang"] == titles(SOIL)


def test_namesakes_on_one_paper_keep_their_ids():
    both = [paper("Two of a name", "Y. Wang", "Y. Wang", "Ada Zubiaga", id="p0")]
    first, second = loads([both], [both, LASERS])
    assert first.papers[0].authors == second.papers[0].authors


def test_a_rare_name_keeps_its_id_through_other_papers():
    _, later = loads([SOIL], [[paper("Roots", "Ada Zubiaga")]])
    assert [author.id for author in later.authors] == ["name:ada-zubiaga"]


def test_the_ids_of_a_graph_with_no_register_are_kept_too():
    (first,) = loads([SOIL, LASERS[:1]])
    later = merge_sources([Source("", "", SOIL + LASERS)], register=register_of(first))
    assert titles_by_id(later)["name:wei-wang"] == titles(SOIL)


def test_no_id_of_a_real_export_moves_when_another_is_added(shared):
    files = sorted((shared / "data/corpora/mixed/first").glob("intercropping-*"))
    one, two = (read_file(File(path)).source.records for path in files)
    before, after = map(titles_by_id, loads([one], [one, two]))
    assert [id for id in before if before[id].isdisjoint(after.get(id, ()))] == []


def numbered(author, *titles):
    cited = [(), ("p1",)]
    return [
        paper(title, Person(author, "a1"), id=f"p{n + 1}", references=cited[n])
        for n, title in enumerate(titles)
    ]


CROPS, STARS = numbered("Ada Zubiaga", "Soil carbon", "Roots"), numbered("Bo Ekdahl", "Quasars", "Pulsars")


@pytest.mark.parametrize(("first", "second"), [(CROPS, STARS), (STARS, CROPS)])
def test_two_files_that_number_their_rows_alike_stay_apart(first, second):
    _, both, left = loads([first], [first, second], [second])
    by_title = {written.title: written for written in both.papers}
    for file in (first, second):
        cited, citing = (by_title[record.title] for record in file)
        assert [person.name for person in cited.authors] == [file[0].authors[0].name]
        assert (citing.authors, citing.references) == (cited.authors, (cited.id,))
    assert (by_title[first[0].title].id, by_title[first[0].title].authors[0].id) == ("p1", "a1")
    assert left.papers == [written for written in both.papers if written.title in titles(second)]


@pytest.mark.parametrize(
    ("id", "one", "other", "people"),
    [
        ("a1", "Ada Zubiaga", "Bo Ekdahl", 2),
        ("a1", "Wei Wang", "Wen Wang", 2),
        ("a1", "Robert Ekdahl", "Bob Ekdahl", 1),
        ("a1", "Maria Rossi", "Maria Bianchi", 1),
        ("a1", "Zoë Müller", "Mueller, Z.", 1),
        ("a1", "Olga Petrova", "Ольга Петрова", 1),
        ("a1", "Ada Zubiaga", "a1", 1),
        ("scopus:1", "Ada Zubiaga", "Bo Ekdahl", 2),
        ("scopus:1", "Wei Wang", "Wilson Wang", 1),
    ],
)
def test_which_names_one_id_joins_across_files(id, one, other, people):
    (merged,) = loads([[paper("Alpha", Person(one, id))], [paper("Beta", Person(other, id))]])
    assert len(merged.authors) == people


def test_an_orcid_beside_the_wrong_author_stays_with_its_owner():
    owner, colleague = Person("Ada Zubiaga", orcid=ORCID), "Bo Zubiaga"
    records = [paper("Alpha", owner), paper("Beta", owner), paper("Delta", colleague)]
    (merged,) = loads([[*records, paper("Gamma", "Ada Zubiaga", Person(colleague, orcid=ORCID))]])
    assert [(author.name, author.orcid) for author in merged.authors] == [
        (colleague, ""),
        (owner.name, ORCID),
    ]
    assert titles_by_id(merged)[f"orcid:{ORCID}"] == {"Alpha", "Beta", "Gamma"}
