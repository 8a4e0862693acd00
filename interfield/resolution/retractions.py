"""Which merged papers are retracted: by their records, by their titles, or by a notice that is loaded too."""

from collections import defaultdict
from collections.abc import Sequence

from interfield.resolution.records import TELLING_TITLE
from interfield.schema.records import Paper, Retraction
from interfield.text.folding import title_key
from interfield.text.names import name_of
from interfield.text.retractions import by_title, unmarked


def retraction_of(record: Paper) -> Retraction:
    return record.retraction or by_title(record.title)


def _may_be_notice(record: Paper) -> bool:
    """Whether a record could retract another paper, by naming its title."""
    said = retraction_of(record)
    return said == "notice" or (not said and unmarked(record.title) != record.title)


def retractions(papers: Sequence[Paper]) -> list[Retraction]:
    """Return each paper's state. A notice retracts the one paper that it can mean, if there is just one."""
    found = [paper.retraction for paper in papers]
    notices = {
        at: title_key(unmarked(paper.title)) for at, paper in enumerate(papers) if _may_be_notice(paper)
    }
    titled: dict[str, list[int]] = defaultdict(list)
    for at, paper in enumerate(papers if notices else ()):
        if at not in notices:
            titled[title_key(unmarked(paper.title))].append(at)
    for at, title in notices.items():
        meant = [other for other in titled[title] if _may_retract(papers[at], papers[other])]
        if meant and len(title) >= TELLING_TITLE:
            found[at] = "notice"
            if len(meant) > 1:
                meant = [other for other in meant if _same_venue(papers[at], papers[other])]
            if len(meant) == 1:
                found[meant[0]] = "retracted"
    return found


def _may_retract(notice: Paper, paper: Paper) -> bool:
    """A notice is signed by the authors or by the journal. A corrected paper may follow it."""
    if notice.year and paper.year and notice.year < paper.year:
        return False
    ours, theirs = ({name_of(person).block for person in one.authors} for one in (notice, paper))
    return _same_venue(notice, paper) or bool(ours & theirs)


def _same_venue(one: Paper, other: Paper) -> bool:
    return bool(one.venue) and title_key(one.venue) == title_key(other.venue)
