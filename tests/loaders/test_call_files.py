"""Sheets and documents of calls, and their deadlines."""

from datetime import date

import pytest

from interfield import Call, InterfieldError, read_calls
from interfield.text.dates import deadline_in


def sheet(tmp_path, text):
    (path := tmp_path / "calls.csv").write_text(text, "utf-8")
    return read_calls(path)


def test_columns_are_found_by_their_usual_names_and_only_a_web_address_is_a_link(tmp_path):
    rows = "A-1;Bees;3 May 2090;https://example.org/a;On bees\n;Ants;rolling;javascript:alert(1);\n"
    assert sheet(tmp_path, f"Topic;Call title;Closing date;URL;Summary\n{rows}") == [
        Call("A-1", "On bees", "Bees", date(2090, 5, 3), "https://example.org/a"),
        Call("calls.csv:2", "", "Ants"),
    ]
    assert sheet(tmp_path, "Title\nBees, ants\n") == [Call("calls.csv:1", "", "Bees, ants")]


@pytest.mark.parametrize(
    ("cells", "first"),
    [
        (["03/04/2090", "25/04/2090"], date(2090, 4, 3)),
        (["03/04/2090", "04/25/2090"], date(2090, 3, 4)),
        (["3.4.2090"], date(2090, 4, 3)),
        (["2090-04-03T17:00:00+02:00"], date(2090, 4, 3)),
        (["2001-01-01; 2090-04-03; 2091-01-01"], date(2090, 4, 3)),
        (["2001-01-01; 2002-01-01"], date(2002, 1, 1)),
    ],
)
def test_a_deadline_is_the_next_one_however_it_is_written(tmp_path, cells, first):
    assert (
        sheet(tmp_path, "title,deadline\n" + "".join(f"Bees,{cell}\n" for cell in cells))[0].deadline == first
    )


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title,deadline\nBees,03/04/2090\n", "line 2: it is not clear which day"),
        ("title,deadline\nBees,2090-02-31\n", "not clear which day"),
        ("a,b\n1,2\n", "no row names the columns"),
        ("id,title\n1,\n", "has no text"),
        ("id,title\n1,Bees, ants\n", "more cells"),
        ("id,title\n", "no call in that"),
    ],
)
def test_a_sheet_that_is_unclear_says_why(tmp_path, text, cause):
    with pytest.raises(InterfieldError, match=cause):
        sheet(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Posted: May 1, 2089\nProposal Deadline(s):\nJune 2, 2020\nJuly 3, 2090", date(2090, 7, 3)),
        ("Submission Window:\nMay 1, 2090 - June 2, 2090", date(2090, 6, 2)),
        ("Due Dates\nMay 1, 2020\nExpiration Date\nJune 2, 2090", date(2020, 5, 1)),
        ("Rules for due dates on or after May 1, 2020. Expiration Date: June 2, 2090", date(2090, 6, 2)),
        ("Deadline: rolling\nPublished 1 May 2020", None),
        ("We met the deadline. The law of 1 May 2020 applies.", None),
        ("Losses due to the storm of 1 May 2020", None),
    ],
)
def test_only_a_date_that_is_called_a_deadline_is_one(text, day):
    assert deadline_in(text) == day


def test_a_folder_gives_its_documents_but_not_the_pictures_of_a_saved_page(tmp_path):
    (tmp_path / "bees.html").write_text("<title>Bees</title><p>Closing date: 3 May 2090")
    (tmp_path / "bees_files").mkdir()
    (tmp_path / "bees_files" / "menu.js").write_text("let menu")
    assert [(call.id, call.deadline) for call in read_calls(tmp_path)] == [("bees.html", date(2090, 5, 3))]
