"""Results in a notebook."""

from dataclasses import dataclass

from lxml import html

from interfield.loaders.sample import ASKER, TARGET
from interfield.schema.display import NotebookView, Table

HOSTILE = "<img src=x onerror=alert(1)> &amp; </td>"


def cells(result, path):
    return [cell.text_content() for cell in html.fromstring(result._repr_html_()).xpath(path)]


def test_an_answer_shows_its_people_with_their_reasons(trained):
    answer = trained.recommend(ASKER, target=TARGET, top=3)
    rows = cells(answer, "//table[caption='collaborators']/tbody/tr")
    for row, person in zip(rows, answer.collaborators, strict=True):
        assert person.name in row
        assert person.reasons[0].text in row


def test_an_answer_has_a_column_for_each_need(trained):
    answer = trained.recommend(needs=["wild bees", "time series"])
    assert cells(answer, "//table[caption='collaborators']//th")[-2:] == [
        "need: wild bees",
        "need: time series",
    ]
    assert cells(answer, "//table[caption='collaborators']/tbody/tr[1]/td")[-2:] == [
        f"“{one.quote}”" if one.met else "not met" for one in answer.collaborators[0].evidence
    ]


def test_names_and_titles_stay_text(workspace, jsonl):
    workspace.load(jsonl([{"id": "p", "title": "T", "authors": [{"id": HOSTILE, "name": "Eve"}]}]))
    assert HOSTILE in cells(workspace.find_authors("eve"), "//td")

    @dataclass
    class Work(NotebookView):
        title: str
        cited: list

    inner = Work(HOSTILE, [])
    assert cells(Work(HOSTILE, [Work(HOSTILE, [inner])]), "//td") == [HOSTILE] * 3
    assert cells(Table([{HOSTILE: {HOSTILE: 0.123456}}]), "//th | //td") == [HOSTILE, f"{HOSTILE}: 0.1235"]


def test_a_long_table_says_how_much_it_shows():
    table = Table({"year": year, "blank": None} for year in range(1500))
    assert cells(table, "//th | //caption") == [" (100 of 1,500 rows)", "year"]
    assert cells(table, "//td") == [str(year) for year in range(100)]
