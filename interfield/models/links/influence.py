"""A hand-set formula for how much a paper owes to a work, and a rule for what it takes from the work.

Neither is learned; the PRBM's own estimate of influence is ``Prbm.predict``. How often a work is mentioned
tells most about its influence, and then how near its subject is (Zhu et al., JASIST 2015; Valenzuela et al.,
AAAI workshop 2015). The weights are set by judgement after those findings. They could not be fitted, since
the only graded links at hand have one sentence each.
"""

import math
import re
from collections.abc import Mapping, Sequence

from interfield.models.links.cues import section_kinds
from interfield.schema.links import Takes
from interfield.schema.records import Link
from interfield.text.sentences import sentence_of

_MANY_MENTIONS = 6
_GRADES = [(0.5, "strong"), (0.3, "middle"), (0, "weak")]
_IDEA = re.compile(
    r"\b(?:exten[ds]|buil[dt]\w* (?:up)?on|inspir|motivat|generali[sz]|improv\w+ (?:up)?on|refin|hypothes|"
    r"theor[yi]|idea|insight|concept|framework|(?:our|we) (?:\w+ )?(?:previous|earlier|recent|prior))",
    re.IGNORECASE,
)
_TOOL = re.compile(
    r"\b(?:us(?:e|ed|ing)\b|described|according to|protocol|procedure|assay|software|package|tool|parser|"
    r"corpus|data ?(?:set|base)|implement|obtained|measured|calculated|computed|performed|determined)",
    re.IGNORECASE,
)


def takes(mentions: Sequence[Link]) -> Takes:
    """Whether a ``drill_down`` link uses a tool or extends an idea. Each mention's words and section vote."""
    votes = 0.0
    for mention in mentions:
        sentence, section = sentence_of(mention.context), _section(mention)
        votes += 1.5 * bool(_IDEA.search(sentence)) - bool(_TOOL.search(sentence))
        votes += {"method": -1, "introduction": 1, "background": 1, "discussion": 1}.get(section, 0)
    return "idea" if votes > 0 else "tool"


def blended_influence(mentions: Sequence[Link], chances: Mapping[str, float], nearness: float) -> float:
    """Return an influence from 0 to 1, from all the mentions of one work.

    ``chances`` has the probability of each category. ``nearness`` says how near the two texts are in meaning,
    from 0 to 1.
    """
    sections = list(map(_section, mentions))
    # A protocol is cited at each step that uses it, so the methods count for less.
    count = sum(0.4 if section == "method" else 1 for section in sections)
    often = min(math.log(max(count, 1), _MANY_MENTIONS), 1)
    widely = min(len(set(sections) - {"method"}), 3) / 3
    builds = chances.get("drill_down", 0) * (1 if takes(mentions) == "idea" else 0.4)
    pointed = builds + 0.7 * chances.get("similar", 0)
    return round(0.35 * often + 0.15 * widely + 0.3 * min(max(nearness, 0), 1) + 0.2 * pointed, 4)


def grade(value: float) -> str:
    return next(name for least, name in _GRADES if value >= least)


def _section(mention: Link) -> str:
    """Return the kind of top-level section that a mention is in, such as "method", or "" if it is unknown."""
    return next(iter(section_kinds(mention.section.partition(":")[0])), "")
