"""An answer, laid out for the terminal."""

from collections.abc import Sequence
from textwrap import shorten

from rich.text import Text

from interfield.cli.terminal import count, dotted, out, print_table, say, warn
from interfield.io.escaping import printable
from interfield.schema.answers import (
    LISTED_IN_A_NOTICE,
    WEAK,
    Answer,
    Collaborator,
    Profile,
    Subject,
    arranged,
)

_TEXT_ONLY = "[text only]"
_INDENT = 6
_LONGEST_PART = 200


def print_answer(answer: Answer, *, topics: bool = True) -> None:
    for notice in filter(_is_weakness, answer.notices):
        say(f"\n{notice}", "bold yellow")
    if answer.terms:
        terms = "; ".join(f"{term.phrase} ({count(term.papers, 'paper')})" for term in answer.terms)
        say(f"\nIn these papers' words: {terms}")
    if answer.collaborators:
        say(f"\nWhom {answer.asker.name} could work with" if answer.asker else "\nWhom to work with", "bold")
    else:
        say("Nobody to recommend.")
    if answer.left_out:
        say(f"From any field but your own, {' and '.join(answer.left_out)}. --target names one.", "dim")
    _print_people(answer.collaborators)
    if any(person.text_only for person in answer.collaborators):
        why = "no chain of co-authors leads to them" if answer.asker else "the query names no asker"
        say(f"\n{_TEXT_ONLY}: matched by their papers alone, since {why}.", "dim")
    for heading, people in (("Already co-authors", answer.coauthors), ("Kept", answer.kept)):
        if people:
            say(f"\n{heading}: {'; '.join(person.name for person in people)}")
    if topics and answer.topics:
        names = {person.id: person.name for person in answer.collaborators}
        rows = ((t.label, t.domain, "; ".join(map(names.__getitem__, t.people))) for t in answer.topics)
        print_table("Topics to work on together", ["Topic", "Domain", "With"], rows)


def print_brief(answer: Answer) -> None:
    """Print only the people who were kept."""
    say(f"Shortlist for {answer.asker.name}" if answer.asker else "Shortlist", "bold")
    for rank, person in enumerate(answer.kept, 1):
        _print_person(rank, person)


def warn_of_unmatched(entries: Sequence[str]) -> None:
    warn("\n  ".join(["These entries of the list were not matched:", *entries]))


def print_notices(answer: Answer, *, printed: bool) -> None:
    """An answer that was ``printed`` has already said that it is weak."""
    for notice in answer.notices:
        if not (printed and _is_weakness(notice)):
            warn(notice)
    if len(answer.unmatched) > LISTED_IN_A_NOTICE:
        warn_of_unmatched(answer.unmatched)


def print_heading(before: str, person: Profile, marks: str = "") -> None:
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
    if contact := contact_of(person):
        say(" " * (_INDENT - 2) + contact, "dim")


def contact_of(person: Profile) -> str:
    email = person.email + f" ({person.email_year})" * bool(person.email_year)
    return dotted([email, person.orcid and f"ORCID {person.orcid}"])


def print_subjects(subjects: list[Subject]) -> None:
    for subject in subjects:
        print_bullet(f"{subject.subject}: {subject.text}", "+")


def print_bullet(text: str, bullet: str = "-") -> None:
    for n, line in enumerate(out.render_str(text).wrap(out, max(out.width - _INDENT, 20))):
        say(("" if n else f"{bullet} ").rjust(_INDENT) + line.plain.rstrip())


def _is_weakness(notice: str) -> bool:
    return notice.startswith(WEAK)


def _print_people(people: list[Collaborator]) -> None:
    rank = 0
    for part, groups in arranged(people).items():
        if part:
            say(f"\nFor “{shorten(part, _LONGEST_PART, placeholder='…')}”", "bold")
        for head, *others in groups:
            _print_person(rank := rank + 1, head)
            if others:
                print_bullet(f"Writes mostly with: {'; '.join(f'{p.name} (id {p.id})' for p in others)}.")


def _print_person(rank: int, person: Collaborator) -> None:
    print_heading(
        f"{rank:>2}. ", person, "  [colleague]" * person.colleague + f"  {_TEXT_ONLY}" * person.text_only
    )
    print_subjects(person.together[:1])
    if others := person.together[1:]:
        print_bullet(f"Or: {'; '.join(subject.subject for subject in others)}.", "+")
    for reason in person.reasons:
        print_bullet(reason.text)
