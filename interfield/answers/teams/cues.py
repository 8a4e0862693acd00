"""The words by which a funder's sentence requires something, sets a theme, or rules something out."""

import re


def _cue(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{pattern})(?:\b|(?<=\W))".replace("\n", "").replace(" ", r"\s+"), re.IGNORECASE)


RULED_OUT = _cue(
    r"""(?:not|cannot|never|won.t) (?:\w+ ){0,3}?(?:fund(?:ed|ing)?|support(?:ed)?|considered|accept(?:ed)?
|eligible|responsive|reviewed|covered|sought|intended|a priority|(?:with)?in (?:the |our )?(?:scope|remit))
|(?:out of|outside|beyond) (?:of )?(?:the |our |its |this \w+.s )?(?:scope|remit)|non-?responsive|not fall
|excluded|excludes?|exclusions?|ineligible|returned without review|withdrawn|discouraged|rejected|^neither
|(?:should|must|may) not(?! be delegated)|elsewhere|low priority|other (?:\w+ )?(?:schemes|program\w+)"""
)
WAIVED = _cue(
    r"need not|not need|no need|not (?:a |be )?(?:required|mandatory|necessary|expected|essential)"
    r"|optional|^no"
)
TURN = re.compile(r";\s|,? (?=(?:but|although|whereas|rather than|except|excluding)\b)|, (?=not\b)")
"""Where a sentence may turn from what is wanted to what is not."""

BACKGROUND = _cue("background|introduction|context|rationale|expected outcomes?")
PROCEDURE = _cue(
    r"""how (?:to|we)|who (?:can|may)|eligib\w+|submission|award|contacts?|dates?|budget|deadlines?|evaluation
|review|criteria|instructions|conditions|duration|funding available|capability to deliver|revision notes"""
)
"""These two are looked for in headings."""

_SKILL = r"""expertise|experience|experienced|competenc\w+|skills?|skilled|record|background|strengths?
|knowledge|capabilit\w+|specialists?|experts?|disciplines?|training|trained|qualifi\w+|proficien\w+|leadership
|fluen\w+|ground(?:ing|ed)|credentials|versed|know-how|confident|accomplishments|certified|familiar\w*|command
|mastery|speciali[sz](?:ing|ed|es?)|scholars?|(?:sound|deep|strong|working) understanding"""
_PEOPLE = r"""researchers?|investigators?|partners?|collaborators?|members?|input|personnel|contributions?
|perspectives?|leads?|methods|insights|approaches|co-pis?"""
HAS = _cue(
    rf"""(?:{_SKILL}) (?:(?:is|are) \w+ )?(?:drawn )?
(?:in|of|with|on|from|across|spann?\w*|cover\w*|includ\w+|such as)|(?:{_SKILL}) ?:
|(?:{_PEOPLE}) (?:drawn |working |who works? |must come )?(?:from|in)|in particular from|notably
|(?:teams?|consorti\w+) (?:\w+ ){{0,3}}?(?:includes?|involves?|combines?|spans?|covers?|comprises?|unites?
|needs?|brings? together)|draw(?:s|ing)? on|(?:must|should|to) (?:also )?involve|background is not in
|(?:contribution|strand) of|advances in|collaboration between"""
)
"""What follows it is expertise."""
HAS_BEFORE = re.compile(
    r"\b(?:(?:have|has|needs?|includes?|brings?|with|requires?) |^)(.{3,80}?) "
    r"(?:(?:expertise|skills|capacity|know-how)\b(?! in| of)|(?:should be|is|are) (?:central|essential))"
)
OBLIGED = _cue(
    r"""must|should|shall|expect\w*|requir\w+|need\w*|essential|encourag\w+|will|would|necessary|mandatory
|indispensable|vital|teams?|consorti\w+|welcome\w*|look\w* for|seek\w*|sought|invit\w+|competitive|important
|critical|valu(?:ed|able)|desirable|advantage\w*|calls for|recommended"""
)
THEME = _cue(
    r"""(?:must|should|shall|(?:expected|required|encouraged|asked|needs?) to)(?! be\b)|invit\w+|seeks?
|supports|(?:we|to|will) (?:fund|support)|funding (?:to|for)|(?:aims?|purpose|goal|objective)(?: \w+){0,5}? to
|title:|we need|will establish|(?:proposals|applications|projects) (?:will|on|that)
|(?:theme|thrust|area|track|priority|strand) \w{1,3}[:.]"""
)
TEAM_LIST = _cue(rf"{_SKILL}|teams?|consorti\w+|personnel|draw on")
"""The lead-in of a list of expertise."""
ASIDE = re.compile(r"[:(]|, (?:to|for|including|particularly|especially|such as)| (?:to|for) ")
"""Where an item of such a list goes on to explain itself."""
