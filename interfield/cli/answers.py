"""An answer, laid out for the terminal."""

from collections.abc import Sequence
from textwrap import shorten

from rich.text import Text

from interfield.cli.terminal import count, out, print_table, say, warn
from interfield.io.escaping import printable
from interfield.schema.answers import LISTED_IN_A_NOTICE, WEAK, Answer, Collaborator, by_part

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
    for part, people in by_part(answer.collaborators).items():
        if part:
            say(f"\nFor “{shorten(part, _LONGEST_PART, placeholder='…')}”", "bold")
        for rank, person in people:
            _print_person(rank, person)
    if any(person.text_only for person in answer.collaborators):
        why = "no chain of co-authors leads to them" if answer.asker else "the query names no asker"
        say(f"\n{_TEXT_ONLY}: matched by their papers alone, since {why}.", "dim")
    if answer.coauthors:
        say(f"\nAlready co-authors: {'; '.join(person.name for person in answer.coauthors)}")
    if topics and answer.topics:
        rows = ((topic.label, topic.domain, topic.score) for topic in answer.topics)
        print_table("Topics to work on together", ["Topic", "Domain", "Score"], rows)


def warn_of_unmatched(entries: Sequence[str]) -> None:
    warn("\n  ".join(["These entries of the list were not matched:", *entries]))


def print_notices(answer: Answer, *, printed: bool) -> None:
    """An answer that was ``printed`` has already said that it is weak."""
    for notice in answer.notices:
        if not (printed and _is_weakness(notice)):
            warn(notice)
    if len(answer.unmatched) > LISTED_IN_A_NOTICE:
        warn_of_unmatched(answer.unmatched)


def _is_weakness(notice: str) -> bool:
    return notice.startswith(WEAK)


def _print_person(rank: int, person: Collaborator) -> None:
    facts = [*filter(None, [person.rank, person.department]), *person.works_at[:1], *person.homes]
    facts += [count(person.papers, "paper"), f"id {person.id}", f"score {person.score:.3g}"]
    mark = f"  {_TEXT_ONLY}" * person.text_only
    heading = (
        (f"\n{rank:>2}. ", ""),
        (person.name, "bold"),
        (f"  {' · '.join(facts)}", "dim"),
        (mark, "yellow"),
    )
    out.print(Text.assemble(*((printable(text), style) for text, style in heading)), soft_wrap=True)
    for reason in person.reasons:
        for n, line in enumerate(out.render_str(reason.text).wrap(out, max(out.width - _INDENT, 20))):
            say(("" if n else "- ").rjust(_INDENT) + line.plain.rstrip())
