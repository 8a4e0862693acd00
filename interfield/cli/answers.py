"""An answer, laid out for the terminal."""

from collections.abc import Sequence
from textwrap import shorten

from rich.text import Text

from interfield.cli.terminal import count, dotted, out, print_table, say, warn
from interfield.exports.answer_layout import (
    excerpt,
    footnotes,
    main_reason,
    places,
    prospects,
    quoted,
    weakness,
)
from interfield.io.escaping import printable
from interfield.schema.answers import (
    LISTED_IN_A_NOTICE,
    Answer,
    Collaborator,
    NeedEvidence,
    Profile,
    Reading,
    Subject,
)
from interfield.text.places import country_name

_TEXT_ONLY = "[text only]"
_INDENT = 6
_LONGEST_PROBLEM = 100
_LONGEST_NEED = 50
_LONGEST_QUOTE = 120
_LONGEST_REASON = 200


def print_answer(answer: Answer, *, full: bool = False) -> None:
    """Print a few lines for each person. In ``full``, add every reason, the contacts and the topics."""
    _print_reading(answer.reading)
    for notice in weakness(answer):
        say(f"\n{notice}", "bold yellow")
    _print_field_readings(answer)
    if answer.collaborators:
        say(f"\nWhom {answer.asker.name} could work with" if answer.asker else "\nWhom to work with", "bold")
    else:
        say("Nobody to recommend.")
    if answer.left_out:
        say(f"From any field but your own, {' and '.join(answer.left_out)}. --target names one.", "dim")
    pair, rest = places(answer)
    for rank, (head, *others) in enumerate([*pair, *rest], 1):
        _print_person(f"{rank:>2}. ", head, full=full)
        if others:
            print_bullet(f"Writes mostly with: {'; '.join(p.name + f' (id {p.id})' * full for p in others)}.")
    if full and any(person.text_only for person in answer.collaborators):
        why = "no chain of co-authors leads to them" if answer.asker else "the query names no asker"
        say(f"\n{_TEXT_ONLY}: matched by their papers alone, since {why}.", "dim")
    for heading, people in (("Already co-authors", answer.coauthors), ("Kept", answer.kept)):
        if people:
            names = (person.name + " (outside the filters)" * person.outside_filters for person in people)
            say(f"\n{heading}: {'; '.join(names)}")
    if answer.terms:
        terms = "; ".join(f"{term.phrase} ({count(term.papers, 'paper')})" for term in answer.terms)
        say(f"\nIn these papers' words: {terms}")
    if full and answer.topics:
        name = {person.id: person.name for person in answer.collaborators}
        rows = ((t.label, t.domain, "; ".join(map(name.__getitem__, t.people))) for t in answer.topics)
        print_table("Topics to work on together", ["Topic", "Domain", "With"], rows)
    elif answer.collaborators and not full:
        say("\nWith --reasons, `recommend` adds every reason, paper and e-mail address.", "dim")


def print_brief(answer: Answer) -> None:
    """Print only the people who were kept."""
    say(f"Shortlist for {answer.asker.name}" if answer.asker else "Shortlist", "bold")
    _print_reading(answer.reading)
    for rank, person in enumerate(answer.kept, 1):
        _print_person(f"{rank:>2}. ", person, full=True)


def warn_of_unmatched(entries: Sequence[str]) -> None:
    warn("\n  ".join(["These entries of the list were not matched:", *entries]))


def print_notices(answer: Answer, *, printed: bool) -> None:
    """An answer that was ``printed`` has already said some of them."""
    for notice in footnotes(answer) if printed else answer.notices:
        warn(notice)
    if len(answer.unmatched) > LISTED_IN_A_NOTICE:
        warn_of_unmatched(answer.unmatched)


def print_heading(before: str, person: Profile, marks: str = "", *, contact: bool = True) -> None:
    """Print a name, who that is, and how to reach them."""
    facts = [*filter(None, [person.rank, person.department]), *person.works_at[:1], *person.homes]
    facts += [count(person.papers, "paper"), f"id {person.id}"]
    heading = (
        (f"\n{before}", ""),
        (person.name, "bold"),
        (f"  {' · '.join(facts)}", "dim"),
        (marks, "yellow"),
    )
    out.print(Text.assemble(*((printable(text), style) for text, style in heading)), soft_wrap=True)
    if contact and (line := contact_of(person)):
        say(" " * (_INDENT - 2) + line, "dim")


def contact_of(person: Profile) -> str:
    email = person.email + f" ({person.email_year})" * bool(person.email_year)
    return dotted([email, person.orcid and f"ORCID {person.orcid}"])


def print_subjects(subjects: list[Subject]) -> None:
    for subject in subjects:
        print_bullet(f"{subject.subject}: {subject.text}", "+")


def print_bullet(text: str, bullet: str = "-") -> None:
    for n, line in enumerate(out.render_str(text).wrap(out, max(out.width - _INDENT, 20))):
        say(("" if n else f"{bullet} ").rjust(_INDENT) + line.plain.rstrip())


def _print_reading(reading: Reading) -> None:
    parts = {
        "Problem": shorten(reading.problem, _LONGEST_PROBLEM, placeholder="…"),
        "Needs": "; ".join(reading.needs),
        "Without": "; ".join(reading.without),
        "In": " or ".join(map(country_name, reading.countries)),
        "Career": "early" * reading.early_career,
        "Not used": "; ".join(reading.not_understood),
    }
    if lines := [f"{name + ':':<10}{words}" for name, words in parts.items() if words]:
        say()
    for line in lines:
        say(line)


def _print_field_readings(answer: Answer) -> None:
    for one in answer.field_readings:
        how = "The best fit is in your own field" if one.own else f"One reading is “{one.term}”"
        people = "; ".join(person.name for person in one.people)
        say(f'\n{how}: {people}. To look there, add --target "{one.domain}".', "yellow")


def _print_person(before: str, person: Collaborator, *, full: bool = False) -> None:
    marks = {
        "[colleague]": person.colleague,
        "[outside the filters]": person.outside_filters,
        _TEXT_ONLY: full and person.text_only,
    }
    print_heading(before, person, "".join(f"  {mark}" for mark in marks if marks[mark]), contact=full)
    for found in person.evidence:
        proof = _proof(found) if found in quoted(person) else ""
        verdict = proof if found.met else "not met." + f" Nearest: {proof}" * bool(proof)
        print_bullet(f"{shorten(found.need, _LONGEST_NEED, placeholder='…')}: {verdict}")
    if full:
        print_subjects(person.together)
        for reason in person.reasons:
            print_bullet(reason.text)
        return
    if not person.evidence and (why := main_reason(person)):
        print_bullet(shorten(why.text, _LONGEST_REASON, placeholder="…"))
    if line := dotted(prospects(person)):
        print_bullet(line, "+")


def _proof(found: NeedEvidence) -> str:
    source = dotted(
        [
            found.stated and "a stated interest",
            found.year,
            found.papers > 1 and f"one of {found.papers:,} papers",
        ]
    )
    return f"“{excerpt(found, _LONGEST_QUOTE)}”" + f" ({source})" * bool(source)
