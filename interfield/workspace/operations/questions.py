"""Saved questions, which every update asks again, and the report of the last."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from interfield import limits
from interfield.corpus.arrays import Mask, places_of
from interfield.corpus.directory import Directory
from interfield.errors import InterfieldError, NotFoundError, preceded
from interfield.graph.update_store import QUESTIONS, REPORT
from interfield.graph.writer import Writer, sole_writer
from interfield.schema.answers import Answer, Collaborator
from interfield.schema.queries import Query
from interfield.schema.updates import NewNames, SavedQuestion, UpdateReport
from interfield.text.folding import short_digest
from interfield.workspace.operations import update_reports
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import Snapshot, Snapshots

_CHARACTERS_SHOWN = 80


def listed(connection: Connection) -> list[SavedQuestion]:
    connection.state()
    return QUESTIONS.read(connection.database) or []


def last_report(connection: Connection) -> UpdateReport | None:
    return Snapshots(connection).read(update_reports.last)


def save(connection: Connection, query: Query) -> SavedQuestion:
    """Save a question with its present answer. The asker is saved by id, since a namesake may come later."""
    with sole_writer(connection.database) as writer:
        answer = Snapshot(connection, connection.state()).recommender.answer(replace(query, reasons=False))
        query = replace(query, author=answer.asker.id if answer.asker else None)
        text = ", ".join([*([answer.asker.name] if answer.asker else []), *_in_words(query)])
        named = [person.id for person in answer.collaborators]
        question = SavedQuestion(short_digest(query, length=8), text, query, named)
        others = [other for other in listed(connection) if other.id != question.id]
        if len(others) >= limits.MOST_QUESTIONS:
            raise InterfieldError(
                f"{limits.MOST_QUESTIONS:,} questions are saved, which is the most. Remove one."
            )
        QUESTIONS.write(writer, [*others, question])
    return question


def _in_words(query: Query) -> list[str]:
    def quoted(text: str) -> str:
        return f"“{text[:_CHARACTERS_SHOWN]}{'…' * bool(text[_CHARACTERS_SHOWN:])}”"

    return [
        *(quoted(one) for one in (query.text, query.keywords, *query.needs) if one),
        *(f"without {quoted(one)}" for one in query.without),
        *(f"in {one}" for one in (query.target, " or ".join(query.countries)) if one),
        *[f"at {query.at}"] * bool(query.at),
    ]


def remove(connection: Connection, id: str) -> None:
    with sole_writer(connection.database) as writer:
        saved = listed(connection)
        if len(kept := [question for question in saved if question.id != id]) == len(saved):
            raise NotFoundError(f"No saved question has the id {id!r}.")
        QUESTIONS.write(writer, kept)


def ask_again(writer: Writer, now: Snapshot, new: Mask) -> tuple[list[NewNames], list[str]]:
    """Ask the saved questions. Return the people who are new in each answer, and any errors."""
    saved, news, failures = listed(now.connection), [], list[str]()
    queries = [replace(question.query, reasons=True) for question in saved]
    for place, answer in enumerate(now.recommender.answer_all(queries) if saved else ()):
        question = saved[place]
        if isinstance(answer, InterfieldError):
            failures.append(preceded(f"The saved question {question.text} has no answer.", answer))
        elif people := _new_names(question, answer, now.directory, new):
            news.append(NewNames(question.text, people, question.query))
            saved[place] = replace(question, named=[*question.named, *(person.id for person in people)])
    if news:
        QUESTIONS.write(writer, saved)
    return news, failures


def unmark_removed(writer: Writer, now: Snapshot, told: list[NewNames], left: list[NewNames]) -> None:
    """Unmark people as already reported, if they or the paper that they were reported for have been removed.

    ``told`` is the last report's news, and ``left`` is the part of it that still holds.
    """

    def named_in(reported: list[NewNames], query: Query) -> set[str]:
        return {person.id for news in reported if news.query == query for person in news.people}

    def still_named(question: SavedQuestion) -> list[str]:
        void = named_in(told, question.query) - named_in(left, question.query)
        present = (id for id in question.named if now.state.revision and now.directory.with_id(id))
        return [id for id in present if id not in void]

    if saved := QUESTIONS.read(writer.database):
        QUESTIONS.write(writer, [replace(question, named=still_named(question)) for question in saved])


def _new_names(
    question: SavedQuestion, answer: Answer, directory: Directory, new: Mask
) -> list[Collaborator]:
    """Return the people in an answer who meet every need and were not named before.

    Their reasons must also cite a ``new`` paper. Any change reorders people who fit about equally well,
    and that alone is no news.
    """
    known = {directory.corpus.author_ids[one] for id in question.named for one in directory.with_id(id)}
    found = []
    for person in answer.collaborators:
        # Their latest paper, which is the last reason, need not bear on the words.
        bearing = (person.reasons[:-1] if person.evidence else []) or person.reasons
        reasons = [one for one in bearing if new[places_of(one.papers, directory.corpus.paper_ids)].any()]
        if reasons and person.id not in known and all(need.met for need in person.evidence):
            found.append(replace(person, reasons=reasons, together=[], evidence=[]))
    return found


def erase(writer: Writer, traces: Collection[str]) -> None:
    """Drop the last report, and take a person's ids and names out of the saved questions."""
    if REPORT.read(writer.database):
        REPORT.write(writer, None)
    if saved := QUESTIONS.read(writer.database):
        kept = [
            replace(question, query=query, named=[id for id in question.named if id not in traces])
            for question in saved
            if (query := without_person(question.query, traces))
        ]
        QUESTIONS.write(writer, kept)


def without_person(query: Query, traces: Collection[str]) -> Query | None:
    """Return a query without any of a person's ids and names, or None if it depends on that person."""

    def others(people: Iterable[str]) -> list[str]:
        return [person for person in people if person not in traces]

    needed = [query.author or "", *query.independent_of, *(query.keep if query.more_like_kept else ())]
    among = query.among if query.among is None or isinstance(query.among, str) else others(query.among)
    if others(needed) != needed or among == []:
        return None
    return replace(query, keep=others(query.keep), dismiss=others(query.dismiss), among=among)
