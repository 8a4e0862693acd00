import textwrap
from collections import Counter

import pytest

from benchmarks import extraction
from interfield.loaders.documents.reference_entries import described

ENTRIES = [
    "Smith, J., Ng, A., & Roe, B. (2007a). Eels of the northern seas and their rivers. Tides, 4(2), 11-19.",
    "Smith, J., Ng, A., & Roe, B. (2007b). More eels of the northern seas and their rivers. Tides, 5, 1-9.",
    "van der Berg, I. (2009). Nets and how they are mended in winter. Oslo: Harbour Press.",
    "Müller, K., & Lee, S. (2011). Cod, and what it eats when there are no eels. Tides, 9, 3-4.",
]


def article(*paragraphs, label="", heading="References", width=None, gap="\n", after=()):
    listed = [label.format(number) + entry for number, entry in enumerate(ENTRIES, 1)]
    parts = ["On eels", "1 Introduction", *paragraphs, *filter(None, [heading]), *listed, *after]
    return gap.join(textwrap.fill(part, width) if width else part for part in parts)


@pytest.mark.parametrize("label", ["", "{}. ", "[{}] ", "{} "])
@pytest.mark.parametrize("heading", ["References", "7. LITERATURE CITED", ""])
@pytest.mark.parametrize(("width", "gap"), [(None, "\n"), (None, "\r\n\r\n"), (60, "\n\n"), (60, "\n")])
def test_numbers_are_resolved_in_any_layout(read, contexts, label, heading, width, gap):
    found = read(
        article("Eels swim [1, 3-4] in [0, 1] [9].", label=label, heading=heading, width=width, gap=gap)
    )
    swim = ["Eels swim [[link]] in [0, 1] [9]."]
    assert contexts(found) == [swim, [], swim, swim]
    assert [work.text for work in found.source.records[0].works_cited] == ENTRIES
    assert found.unresolved == ["[9]"]


@pytest.mark.parametrize(
    "entries",
    [
        [ENTRIES[0], f"{ENTRIES[1]} {ENTRIES[2]}", ENTRIES[3]],
        [*ENTRIES[:2], "Harbour Press, Oslo, 2008.", *ENTRIES[2:]],
    ],
)
def test_a_wrongly_split_entry_shifts_no_citation(read, contexts, entries):
    found = read(
        "\n\n".join(
            ["On eels", "Eels swim [1, 2].", "Nets tear [3].", "Cod eat [4].", "References", *entries]
        )
    )
    assert contexts(found) == [["Eels swim [[link]]."]] * 2 + [[]] * (len(entries) - 2)
    assert found.unresolved == ["[3]", "[4]"]


def test_a_wrapped_line_that_begins_with_a_number_is_no_entry(read, contexts):
    entries = ["1. Smith J. Eels of the northern seas. 2007. In Tides, volume,", "3. Oslo: Harbour Press."]
    entries += [f"{number}. {ENTRIES[number]}" for number in (2, 3)]
    found = read("\n".join(["On eels", "Cod eat [3].", "References", *entries]))
    assert [work.author for work in found.source.records[0].works_cited] == [
        "Smith",
        "van der Berg",
        "Müller",
    ]
    assert contexts(found)[2] == ["Cod eat [[link]]."]


PROSE = "Eels swim far to spawn, and nobody has seen them do it. " * 7


@pytest.mark.parametrize(
    "front", [[PROSE], ["Abstract", "Background", PROSE[:56], "Conclusions", PROSE[56:]]]
)
def test_an_abstract_with_no_heading_or_with_several(read, front):
    found = read("\n\n".join(["On eels", *front, "Introduction", "Cod eat them.", "References", *ENTRIES]))
    assert found.source.records[0].abstract == PROSE.strip()


def test_authors_and_years_are_resolved(read, contexts):
    found = read(
        article(
            "Eels swim (Smith et al., 2007a,b; Muller & Lee 2011, p. 3).",
            "However, van der Berg (2009) disagrees (see Nobody, 1999), as of (March 2009).",
        )
    )
    swim = ["Eels swim [[link]]."]
    disagrees = ["However, [[link]] disagrees (see Nobody, 1999), as of (March 2009)."]
    assert contexts(found) == [swim, swim, disagrees, swim]
    assert found.unresolved == ["Nobody, 1999"]
    [paper] = found.source.records
    assert (paper.title, paper.authors) == ("On eels", ())
    assert paper.works_cited[0].mentions[0].section == "Introduction"


@pytest.mark.parametrize("marker", [" (1, 2)", "1,2", "¹⁻²"])
def test_numbers_without_square_brackets(read, contexts, marker):
    assert contexts(read(article(f"Eels swim{marker} far.", label="{}. ")))[1] == ["Eels swim [[link]] far."]


def test_text_after_the_list_is_read_too(read, contexts):
    assert contexts(read(article("Eels.", after=["Appendix", "Nets tear [3]."])))[2] == [
        "Nets tear [[link]]."
    ]


def test_a_text_without_a_list_is_told(read, caplog):
    found = read("Eels swim [1].")
    assert (found.source.records[0].title, found.unresolved) == ("paper.txt", ["[1]"])
    assert "no reference list" in caplog.text


@pytest.mark.parametrize(
    "entry",
    [
        "Smith, J. A., & Ng, B. (2007). Eels at sea. Tides, 4(2), 11–19.",
        "Smith JA, Ng B. Eels at sea. Tides. 2007;4(2):11-9.",
        "John A. Smith and Bo Ng. 2007. Eels at sea. Tides, 4:11–19.",
        "J. A. Smith and B. Ng, “Eels at sea,” Tides, vol. 4, no. 2, pp. 11–19, 2007.",
        "Smith, J. A. & Ng, B. Eels at sea. Tides 4, 11–19 (2007).",
        "SmithJA, NgB 2007 Eels at sea. Tides 4:11–19.",
    ],
)
def test_an_entry_is_taken_apart(entry):
    work = described(entry + " doi:10.1000/2001.5")
    assert (work.author, work.year, work.title) == ("Smith", 2007, "Eels at sea")
    assert (work.volume, work.page, work.doi) == ("4", "11", "10.1000/2001.5")


def test_stripped_articles_meet_the_target(shared, monkeypatch):
    monkeypatch.setattr(extraction, "LAYOUTS", ["wrapped, no blank lines"])
    monkeypatch.setattr(extraction, "NUMBERS", {"unnumbered": ""})
    monkeypatch.setattr(extraction, "ENTRIES", ["Vancouver", "spaces only"])
    files = [*shared.glob("data/documents/jats/*"), *shared.glob("data/documents/tei/*")]
    total = sum((counts for path in files for _, counts in extraction.scores(path)), Counter())
    assert total["right"] >= 0.9 * total["marked"] > 0
    assert total["right"] >= 0.95 * (total["right"] + total["wrong"])


def test_a_terminal_s_colours_are_dropped_and_a_marker_is_reported_whole(read):
    found = read(article("As \x1b[31mvan der Berg\x1b[0m (2009) and Nobody (1999) say."))
    assert (found.markers, found.unresolved) == (2, ["Nobody (1999)"])
