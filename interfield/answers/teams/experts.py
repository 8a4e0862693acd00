"""One person's evidence on a need."""

from typing import Any

from interfield.answers.teams.needs import Need
from interfield.corpus.corpus import Corpus
from interfield.corpus.directory import Directory
from interfield.schema.details import Work
from interfield.schema.teams import Evidence
from interfield.search.people import best_interest, best_papers

PAPERS_CITED = 2


def expert(directory: Directory, needs: list[Need], person: int) -> dict[str, Any]:
    """Return the fields of an ``Expert``."""
    corpus, staff = directory.corpus, directory.corpus.staff.authors
    found = [evidence(corpus, need, person) for need in needs if need.covering[person]]
    return vars(directory.profile(person)) | {
        "covers": [each.need for each in found],
        "evidence": found,
        "outsider": bool(len(staff)) and person not in staff,
    }


def evidence(corpus: Corpus, need: Need, person: int) -> Evidence:
    works = [
        Work(corpus.paper_ids[paper], corpus.titles[paper], int(corpus.years[paper]) or None)
        for paper in best_papers(corpus, need.shown, person, PAPERS_CITED)
    ]
    interest = best_interest(corpus, need.shown, person)
    stated = "" if interest is None else corpus.titles[interest]
    return Evidence(need.text, int(need.shares[person]), int(need.papers[person]), works, stated)
