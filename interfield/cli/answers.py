"""An answer, laid out for the terminal."""

from collections.abc import Sequence

from rich.text import Text

from interfield.cli.terminal import count, out, print_table, say, warn
from interfield.io.escaping import printable
from interfield.schema.answers import LISTED_IN_A_NOTICE, Answer, Collaborator

_TEXT_ONLY = "[text only]"
_INDENT = 6


def print_answer(answer: Answer, *, topics: bool = True) -> None:
    if answer.collaborators:
        say(f"\nWhom {answer.asker.name} could work with" if answer.asker else "\nWhom to work with", "bold")
    else:
        say("Nobody to recommend.")
    for rank, person in enumerate(answer.collaborators, 1):
        _print_person(rank, person)
    if any(person.text_only for person in answer.collaborators):
        why = "no chain of co-authors leads to them" if answer.asker else "the query names no asker"
        say(f"\n{_TEXT_ONLY}: matched by words alone, since {why}.", "dim")
    if answer.coauthors:
        say(f"\nAlready co-authors: {'; '.join(person.name for person in answer.coauthors)}")
    if topics and answer.topics:
        rows = ((topic.label, topic.domain, topic.score) for topic in answer.topics)
        print_table("Topics to work on together", ["Topic", "Domain", "Score"], rows)


def warn_of_unmatched(entries: Sequence[str]) -> None:
    warn("\n  ".join(["These entries of the list were not matched:", *entries]))


def print_notices(answer: Answer) -> None:
    for notice in answer.notices:
        warn(notice)
    if len(answer.unmatched) > LISTED_IN_A_NOTICE:
        warn_of_unmatched(answer.unmatched)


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
