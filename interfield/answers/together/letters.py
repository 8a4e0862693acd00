"""Drafts of a first letter, filled in from the evidence. Interfield sends nothing."""

from interfield.answers.introductions import Chain, cite, title
from interfield.corpus.arrays import place_of
from interfield.corpus.directory import Directory
from interfield.schema.answers import Profile, Subject
from interfield.schema.together import Letter


def letters(
    directory: Directory, asker: int, partner: int, subjects: list[Subject], chains: list[Chain]
) -> list[Letter]:
    """Return a letter to the partner, and one to each co-author who has written with both."""
    corpus, sender, person = directory.corpus, directory.profile(asker), directory.profile(partner)

    def cited(ids: list[str]) -> str:
        return cite(corpus, place_of(ids[0], corpus.paper_ids) or 0)

    best = subjects[0] if subjects else None
    on = f" on {best.subject}" if best else ""
    mutual = [chain for chain in chains if len(chain.papers) == 2]
    latest = corpus.latest_standing(partner)
    opening = "" if latest is None else f"I came across your paper {title(corpus, latest)}."
    if best and best.yours == best.theirs:
        opening = f"I have been thinking about our paper {cited(best.yours)}."
    elif best:
        opening = f"I came across your paper {cited(best.theirs)}. My own work includes {cited(best.yours)}."
    idea = f"I wonder whether we could work together{on}."
    if best and best.precedents:
        idea += f" Others have brought the two together in {cited(best.precedents)}."
    if mutual:
        idea += f" We have both written with {corpus.author_names[mutual[0].authors[1]]}."
    drafts = [
        _letter(
            sender, person, f"Working together{on}?", opening, idea, "Would you have time for a short call?"
        )
    ]
    for chain in mutual:
        why = f"I would like to talk to {person.name} about working together{on}."
        tie = f"I saw that the two of you wrote {cite(corpus, chain.papers[1])}."
        request = "Would you be willing to introduce us?"
        introducer = directory.profile(chain.authors[1])
        drafts.append(
            _letter(sender, introducer, f"An introduction to {person.name}?", f"{why} {tie}", request)
        )
    return drafts


def _letter(sender: Profile, to: Profile, subject: str, *paragraphs: str) -> Letter:
    signature = "\n".join(
        ["With best wishes,", *(" ".join(line.split()) for line in [sender.name, *sender.works_at[:1]])]
    )
    lines = (" ".join(paragraph.split()) for paragraph in (f"Dear {to.name},", *paragraphs) if paragraph)
    return Letter(to, " ".join(subject.split()), "\n\n".join([*lines, signature]))
