"""Saved questions, which every update asks again, and the report of the last."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from interfield import limits
from interfield.errors import InterfieldError, NotFoundError, preceded
from interfield.graph.update_store import QUESTIONS, REPORT
from interfield.graph.writer import Writer, sole_writer
from interfield.schema.queries import Query
from interfield.schema.updates import NewNames, SavedQuestion, UpdateReport
from interfield.text.folding import short_digest
from interfield.workspace.store.connection import Connection
from interfield.workspace.store.snapshot import Snapshot

_WORDS_SHOWN = 80


def listed(connection: Connection) -> list[SavedQuestion]:
    connection.state()
    return QUESTIONS.read(connection.database) or []


def last_report(connection: Connection) -> UpdateReport | None:
    connection.state()
    return REPORT.read(connection.database)


def save(connection: Connection, query: Query) -> SavedQuestion:
    """The asker is kept by id, so that a namesake who comes later does not make the question ambiguous."""
    with sole_writer(connection.database) as writer:
        answer = Snapshot(connection, connection.state()).recommender.answer(replace(query, reasons=False))
        query = replace(query, author=answer.asker.id if answer.asker else None)
        words = [
            f"“{one[:_WORDS_SHOWN]}{'…' * bool(one[_WORDS_SHOWN:])}”"
            for one in (query.text, query.keywords)
            if one
        ]
        places = [f"{word} {one}" for word, one in (("in", query.target), ("at", query.at)) if one]
        text = ", ".join([*([answer.asker.name] if answer.asker else []), *words, *places])
        named = [person.id for person in answer.collaborators]
        question = SavedQuestion(short_digest(query, length=8), text, query, named)
        others = [other for other in listed(connection) if other.id != question.id]
        if len(others) >= limits.MOST_QUESTIONS:
            raise InterfieldError(
                f"{limits.MOST_QUESTIONS:,} questions are saved, which is the most. Remove one."
            )
        QUESTIONS.write(writer, [*others, question])
    return question


def remove(connection: Connection, id: str) -> None:
    with sole_writer(connection.database) as writer:
        saved = listed(connection)
        if len(kept := [question for question in saved if question.id != id]) == len(saved):
            raise NotFoundError(f"No saved question has the id {id!r}.")
        QUESTIONS.write(writer, kept)


def ask_again(writer: Writer, now: Snapshot) -> tuple[list[NewNames], list[str]]:
    """Return whom each question names for the first time, and why any cannot be answered.

    Nobody is new where nothing fits well: the nearest of a weak match change by chance.
    """
    saved, news, failures = listed(now.connection), [], list[str]()
    queries = [replace(question.query, reasons=False) for question in saved]
    for place, answer in enumerate(now.recommender.answer_all(queries) if saved else ()):
        question = saved[place]
        if isinstance(answer, InterfieldError):
            failures.append(preceded(f"The saved question {question.text} has no answer.", answer))
            continue
        known = {author for id in question.named for author in now.directory.with_id(id)}
        named = (now.directory.author(person.id) for person in answer.collaborators)
        people = [now.directory.profile(author) for author in named if author not in known]
        if people and answer.match == "strong":
            news.append(NewNames(question.text, people, question.query))
            saved[place] = replace(question, named=[*question.named, *(person.id for person in people)])
    if news:
        QUESTIONS.write(writer, saved)
    return news, failures


def erase(writer: Writer, traces: Collection[str]) -> None:
    """Drop the last report, and the questions that hold any of a person's ids or names."""

    def others(people: Iterable[str]) -> list[str]:
        return [person for person in people if person not in traces]

    def is_clear(query: Query) -> bool:
        people = [
            query.author or "",
            *query.keep,
            *query.dismiss,
            *query.independent_of,
            *(query.among or ()),
        ]
        return others(people) == people

    if REPORT.read(writer.database):
        REPORT.write(writer, None)
    if saved := QUESTIONS.read(writer.database):
        QUESTIONS.write(
            writer, [replace(one, named=others(one.named)) for one in saved if is_clear(one.query)]
        )
