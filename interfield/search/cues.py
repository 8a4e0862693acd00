"""The English wordings by which a request marks its parts. ``reading`` puts them to use.

A cue is believed only where a request would have it. So "knowledge of" begins a need, but "knowledge graphs"
is one, and "who" asks for a person only at the start of a clause.
"""

import re


def _any(*lists: str) -> str:
    """Make one pattern of alternatives that commas separate. A space in them stands for any white space."""
    choices = (choice.strip() for listed in lists for choice in listed.split(", "))
    return f"(?:{'|'.join(choices)})".replace(" ", r"\s+")


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE | re.VERBOSE)


_PERSON = _any(
    "some(?:one|body), any(?:one|body), people, persons?, those, experts?, specialists?, partners?, folks",
    "collaborators?, colleagues?, researchers?, scientists?, scholars?, academics?, authors?, authority",
    "co-?(?:author|investigator|applicant|supervisor|PI)s?, consultants?, advis[eo]rs?, mentors?, contacts?",
    "(?:research )?(?:groups?|teams?), labs?, laborator(?:y|ies), post-?docs?, professors?, (?:team )?members?",
)
_SKILL = _any(
    "expertise, help, advice, input, know-?how, knowledge, skills?, experience, support, assistance, guidance",
    "competenc(?:e|es|ies), capabilit(?:y|ies), background, track record, hand, collaborations?, grounding",
    "interests?, training, understanding, insights?, strengths?, publications",
)
_MEANS = _any(
    "methods?, tools?, techniques?, approach(?:es)?, ways?, means, ideas?, solutions?, applications?",
    "technolog(?:y|ies), research, work, papers?, studies, use cases?, anything, something, problems?, questions?",
)
_PRAISE = _any(
    "an?, the, some, any, one, more, new, good, better, best, great, strong, solid, real, deep, top, leading",
    "outside, external, additional, suitable, potential, possible, proven, practical, extensive, expert",
    "experienced, skilled, scientific, academic, technical, methodological, research, project, hands-on",
)
_PROFESSION = r"[a-z]+(?:ologist|ician|omist|icist|emist|grapher|inarian)s?|engineers?|modell?ers?|analysts?"
_SOMEONE = rf"(?:{_PERSON}|{_PROFESSION})"
_ADVERB = _any(
    "now, also, still, really, badly, urgently, currently, just, therefore, thus, actively, ideally, very much",
    "desperately, mainly, only, all, first, next, already, actually, specifically, particularly, preferably",
)
_BE = _any("am, is, are, was, were, have been, has been, will, would, do, does, shall, may, might")
_WE = rf"(?:I|we)(?:'(?:m|re|d|ve|ll))?|(?:my|our|this|the)\s+(?:[\w-]+\s+){{0,2}}?{_any('project, team, group, lab, consortium, proposal, department, institute, company, study, student, work package')}"
_WANTS = _any(
    "needs?, wants?, seeks?, seeking, requires?, lacks?, lacking, missing, wish(?:es)?(?: for)?, hop(?:es?|ing)",
    "(?:look|search|hunt|ask)(?:ing|s)? for, in (?:need|search) of, on the lookout for, short of, calls for",
    "(?:could|can) (?:really )?(?:use|do with), benefit from, welcome, appreciate, keen(?: on)?, eager",
    "(?:like|love)(?= (?:to|an?|some|help|advice)), trying(?= to), (?:plan(?:ning)?|have|has)(?= to), must",
    "curious(?: about)?, wonder(?:ing)?(?: about| if| whether)?, struggl(?:e|ing)(?: with)?, stuck (?:on|with|at)",
    "(?:do not|don't|does not|doesn't) (?:know|understand)(?: (?:anything|much|enough))?(?: about)?",
    "(?:nobody|no one|none) (?:here|of us|in (?:my|our) \\w+) (?:knows|understands|does|can)(?: about)?",
    "knows? (?:nothing|little)(?: about| of)?, (?:ha(?:ve|s) )?no (?:idea|clue)(?: about)?, new to",
    rf"(?:ha(?:ve|s) (?:no|little)|(?:do not|don't) have(?: any| the)?)(?= (?:{_SKILL}|{_PERSON}))",
    rf"ha(?:ve|s) (?:nobody|no one|none (?:in|on|of)), (?:after|recruiting)(?= (?:an? )?(?:{_SKILL}|{_SOMEONE}))",
)
_WISH = rf"(?:(?:{_BE}|{_ADVERB})\s+)*{_WANTS}\b"
_REQUEST = _any(
    "(?:(?:can|could|would) you )?(?:please )?(?:help (?:me|us)(?: to)?(?= find)|(?:find|show|give|get|tell) (?:me|us))",
    rf"(?:(?:can|could|would) you )?(?:please )?(?:find|recommend|suggest|name|list)(?= (?:\S+ ){{0,3}}{_SOMEONE}\b)",
    "(?:(?:can|could|would) you )?(?:please )?(?:point|introduce|connect|put) (?:me|us)(?: in (?:touch|contact))? (?:to|with)",
    "(?:is|are) there, do you know(?: of)?, (?:wanted|needed|sought|required|missing|needs?)(?=:), help (?:me|us)",
    "where (?:can|could|do|should|might|would) (?:I|we|one), (?=how (?:can|could|do|should|might|would) (?:I|we|one)), (?:what|all) (?:I|we)(?:'(?:m|re))? (?:\\w+ ){1,3}?(?:is|are)",
    "what(?:'s| is) (?:missing|needed|lacking) is, the (?:gap|missing (?:piece|part|skill|expertise)) is",
    rf"(?=whom?\b|(?:can|could|does|do|has) (?:any|some)(?:one|body)\b|(?:which|what) {_PERSON}\b)",
)

CLAUSE = _compiled(
    rf"""\s*;\s+ | \s+[-–—]+\s+ | \s*—\s*
    | (?:\s*[,:]\s+(?:(?:and|but|so|yet|though|although|however|because|as|since),?\s+)?
        | \s+(?:and|but|so|yet|though|because|as|since)\s+) (?:{_ADVERB}\s+)?
      (?=(?:{_WE})\b | (?:my|our)\b | what\s+(?:I|we)\b)
    | (?:,\s+|,?\s+(?:and|but|so|yet)\s+) (?={_WISH})
    | (?::|,\s+(?:so|but)|,)\s+(?=(?:who\s+(?:can|could|knows|might|would|should)|is\s+there|can\s+(?:you|anyone))\b)"""
)
"""Where a sentence turns from the asker's subject to their wish, or back."""

ASKS = _compiled(
    rf"""^(?:(?:and|but|so|however|hi|hello|please|{_ADVERB}),?\s+)*(?:{_REQUEST}\b|{_WISH}(?=\s|:))
    | \b(?:{_WE})\s+{_WISH}
    | \b(?:(?:who|that)\s+)?(?:looking\s+for|seek(?:s|ing)?|in\s+need\s+of|needs?|wants?)(?=\s+(?:\S+\s+){{0,2}}(?:{_SOMEONE}|{_SKILL})\b)
    | ^(?=(?:{_PRAISE}\s+)*(?:{_PERSON}|expertise|help|advice)\s+(?:who|that|with|in|on|for|to|[a-z]+(?:ing|ed))\b)"""
)
"""The need follows this."""

WOULD_LIKE = _compiled(
    rf"""(?:\b{_PRAISE}\s+)*\b(?:(?:some|any)(?:one|body)\s+(?:who|that|with|to|versed|skilled|good|familiar|experienced)
    | (?:experts?|specialists?|expertise|help|advice)\s+(?:in|on|with) | (?:colleague|partner|collaborator)s?\s+(?:who|in|with))\b"""
)
"""The need begins here, in a clause with no other cue, unless the asker ``CLAIMS`` it."""

CLAIMS = _compiled(
    r"(?:\b(?:am|are|as|being|offer|bring|provide|my|our|with|(?:I|we)\s+have)|'m|'re|'ve)\s*$"
)

ASKED = _compiled(
    rf"""\s+(?:(?:is|are)\s+(?:{_ADVERB}\s+)?(?:needed|required|wanted|sought|missing|lacking|welcome|what\s+(?:I|we)\s+\w+)\b
    | would\s+(?:{_ADVERB}\s+)?(?:help|be\s+(?:\w+\s+)?(?:welcome|useful|helpful|ideal|great|valuable|appreciated|perfect))\b
    | (?:wanted|needed|sought)\W*$)"""
)
"""The need comes before this."""

NAMES_A_PARTNER = _compiled(
    r"""^\W*(?:to\s+(?:\w+\s+){1,3}?)?(?:[\w-]+\s+){0,4}?
    (?:some(?:one|body)|expert(?:s|ise)?|specialists?|partners?|collaborators?|co-?investigators?|know-?how
       |(?:help|advice)(?=\s+(?:with|on|in|from)) | (?:colleague|researcher|group|team|lab)s?(?=\s+(?:who|with|that))
       |[a-z]+(?:ologist|ician|omist|icist)s?)\b"""
)
"""What must follow a wish in a long text, where "we need" and "we seek" are mostly said of results."""

OWN = _compiled(rf"^(?:(?:and|but|so|hi|hello),?\s+)?(?:{_WE}|my|our|as\s+an?|being\s+an?|in\s+(?:my|our))\b")
"""A clause about the asker."""

_VERB = _any(
    "knows?(?: (?:a lot|much|something|all|more))?, understands?, work(?:s|ed|ing)?(?= (?:on|in|with)\\b), covers",
    "stud(?:y|ies|ied|ying), research(?:es|ed|ing), does, do, doing, done, uses?, using, knowing, brings?, spans",
    "(?:speciali[sz](?:es?|ed|ing)|focus(?:es|ed|ing)?|deal(?:s|ing)?)(?= (?:in|on|with)\\b), investigat(?:es?|ing)",
    "(?:publish(?:es|ed|ing)?|writes?|written|writing)(?= (?:on|in|about)\\b), handles?, bridges, explain",
    "(?:good|strong|skilled|versed|experienced|trained|active|interested|competent|fluent)(?= (?:at|in|on|with)\\b)",
    "(?:familiar|knowledgeable|comfortable|expert)(?= (?:with|about|in)\\b), able to, capable of, willing to, can",
    "could, would, might, will, should, is, are, has, have, having, who, whose, that, here, out there, well",
    "(?:teach|show|tell|help|advise|guide|assist|train)(?:e?s)?(?: (?:me|us)|(?= (?:to|how|with|on|about|in)\\b))",
    "join (?:me|us), (?:I|we) (?:ask|contact|approach|(?:talk|speak|turn) to|(?:work|collaborate) with)",
    _ADVERB,
)
_PREPOSITION = _any("with, in, on, of, about, at, from, for, to, regarding, around, the (?:field|area) of")
_KNOWS = rf"(?:\s+(?:{_PREPOSITION}|(?<!\b(?:on|in|of|at)\s)(?<!\bfor\s)(?<!\bwith\s)(?<!\babout\s){_VERB})\b(?!-))"
"""A word between a person and their subject. After a preposition, "study" and "use" begin the subject."""
_GETS = _any(
    "find(?:ing)?, meet, hire, recruit, add, bring in, get, involve, consult, contact, hear from, reach, have",
    "(?:work|collaborate|cooperate|partner|team up|connect|pair up|get in touch|join forces) with, (?:talk|speak) (?:to|with)",
)
_LEARNS = _any(
    "learn(?: more)?(?: about)?, understand, know(?: more)?(?: about)?, (?:move|get|branch out|expand) into",
    "explore, bring in, borrow, add, try(?: out)?, use, start(?: using)?, (?:find|figure|work) out",
)
_LINK = r"(?=\s+(?:who|whose|that|with|in|on|of|about|at|from|for|to|regarding|around|here|is|are|can|has|have|[a-z]+(?:ing|ed)|knows?|works?|stud(?:y|ies)|good|strong|familiar|knowledgeable|able|active|expert)\b|\s*[,:]|\W*$)"

FRAME = _compiled(
    rf"""^(?:[\s:,]+ | (?:please|{_ADVERB})\b(?!-)
    | (?:to\s+)?{_GETS}(?=\s+(?:\S+\s+){{0,4}}(?:{_SOMEONE}|{_SKILL})\b)
    | to\s+{_LEARNS}\b | (?:how\s+)?to\b | how\s+\w+\s+(?:I|we|one)\b
    | (?:(?:can|could|does|do|has|which|what)\s+)?(?:{_PRAISE}\s+)*
      (?:whom?\b | (?:some|any)(?:one|body)\b | {_PERSON}{_LINK} | {_SKILL}(?=\s+(?:in|on|of|with|about|from|regarding)\b))
      {_KNOWS}*
    | (?:help|advice)(?=\s+\w+ing\b) | (?:{_PRAISE}\s+)*{_MEANS}\s+(?:of|for|to|on|in|about|from)\b
    | (?:a\s+(?:bit|lot)\s+of|an?|some|the)\s | [^:]{{0,40}}\b(?:things|following|person|these|areas?|fields?):
    )+"""
)
"""The words between a wish and its subject: "to find someone who is good at"."""

BEFORE_A_VERB = _compiled(
    r"(?<!\btalk\s)(?<!\bspeak\s)(?<!\bturn\s)\b(?:to|can|could|how\s+\w+\s+(?:I|we|one))\s+$"
)

TAIL = _compiled(
    r"""(?:[\s,]+(?:and|but|hi|hello|please|thanks?(?:\s+you)?|if\s+possible|too|as\s+well|here|only
       |in\s+general|to\s+(?:work|collaborate)\s+with|(?:for|with)\s+(?:us|me)
       |experts?|specialists?|expertise|researchers?|partners?|collaborators?|skills|know-?how|research|person|some(?:one|body)|required|needed|to\s+(?:me|us))
    | [\s.?!,;:])+$"""
)
"""The words after a subject that are no part of it."""

PURPOSE = _compiled(
    r""",?\s+(?=for\s+(?:my|our)\s | for\s+(?:an?|the|this)\s+(?:[\w-]+\s+){0,2}(?:project|proposal|grant|study|bid|consortium|call)\b
    | (?:to|who\s+(?:can|could|will))\s+(?:help|join|support|complement|lead|advise|strengthen|collaborate|work\s+(?:with|on))\b
    | to\s+\w+\s+(?:(?:it|them)\s+)?(?:\w+\s+)?(?:my|our)\s | so\s+(?:that\s+)?(?:I|we)\s)"""
)
"""After a need, this leads back to the asker's own subject."""

PROFESSION = _compiled(
    rf"""^(?:{_PRAISE}\s+)*(?P<name>(?:[\w-]+\s+){{0,2}}?(?:{_PROFESSION}|(?<=\s)scientists?))
    (?:$|{_KNOWS}+\s*(?P<rest>.*))"""
)
FIELD_OF_PROFESSION = {
    "veterinarian": "veterinary",
    "agronomist": "agronomy",
    "taxonomist": "taxonomy",
    "astronomist": "astronomy",
    "ologist": "ology",
    "ician": "ics",
    "omist": "omics",
    "icist": "ics",
    "emist": "emistry",
    "grapher": "graphy",
    "scientist": "science",
    "analyst": "analysis",
    "engineer": "engineering",
    "ler": "ling",
}
"""The ending of a profession's name, and that of its field."""

NOT = _compiled(
    rf"""[\s,(]+(?:(?:but|and|though|although|yet|just|however),?\s+(?:(?:{_ADVERB}|please|definitely)\s+)?
         (?:not(?!\s+only)|no(?!\s+(?:longer|more))|never|nothing|nobody|no\s+one|none|without|excluding|outside|avoid(?:ing)?|skip|exclude|leave\s+out|leaving\s+out)
    | except(?:ing)?(?:\s+for)? | other\s+than | excluding | (?:apart|aside)\s+from | anything\s+but | minus | barring
    | with\s+the\s+exception\s+of | leaving\s+(?:out|aside) | (?:unrelated|not\s+related)\s+to | nothing\s+to\s+do\s+with
    | (?:as\s+long\s+as|provided)\s+(?:it|they|that)(?:\s+is|'s|\s+are)?\s*(?:not|n't)
    | (?:(?:who|that|which)\s+)?(?:(?:is|are|does|do)\s*(?:not|n't)|not)\s+(?=about\b|involv|work(?:ing)?\s+(?:on|with)|focus|stud|us(?:e|ing)\b|based\s+on)
    | (?<=[,(])\s*(?:{_ADVERB}\s+)?(?:not|no|nothing|without|avoid(?:ing)?) )(?:\b|(?<=\s))"""
)
"""What follows is not wanted."""

PERHAPS_NOT = _compiled(
    r",?\s+(?:without|outside(?:\s+of)?|beyond|besides|rather\s+than|instead\s+of|not|but)\s(?!\w+ing\s+(?:an?|the|any\w*|it|them)\b)"
)
"""The same, but only after a name: "weeding a field without chemicals" wants papers on chemicals too."""

REFUSES = _compiled(
    rf"""^(?:(?:but|and|please|{_ADVERB}),?\s+)*(?:not|no|nothing|nobody|exclude|excluding|avoid|skip|ignore|leave\s+out|anything\s+but|except
    | (?:I|we)(?:'m|'re|\s+am|\s+are)\s+not\s+(?:interested|looking|after)
    | (?:(?:I|we)\s+)?(?:do\s+not|don't)\s+(?:want|need|include|show(?:\s+me)?|care))\b(?P<after>.*)
    | (?P<before>.*?)\s+(?:(?:is|are)\s*(?:not|n't)\s+(?:of\s+interest|wanted|needed|relevant)
    | (?:(?:is|are|should\s+be)\s+)?(?:excluded|left\s+out|ruled\s+out|out\s+of\s+scope))\W*$"""
)
"""A whole clause on what is not wanted."""

BEFORE_UNWANTED = _compiled(
    rf"^(?:\s+|(?:{_PERSON}|{_MEANS}|ones?|any|the|involv(?:es?|ing)|related|based|to\s+do)\b(?={_KNOWS})|(?:{_VERB}|{_PREPOSITION}|involv(?:es?|ing)|the|any)\b(?!-))+"
)

BOTH = _compiled(
    r"""^(?:both|not\s+only|(?:at\s+)?(?:the\s+)?(?:intersection|interface|overlap|crossroads|combination|mix|boundary)\s+(?:of|between)
    | combin(?:e|es|ing)|mix(?:es|ing)|appl(?:y|ies|ying)|bring(?:s|ing)?\s+together|link(?:s|ing)|where|between|us(?:e|ing))\s+
    | ,?\s+(?:at\s+once|at\s+the\s+same\s+time|alike|together|combined|in\s+one\s+person|both)$"""
)
"""This begins or ends a list of needs."""

AND = _compiled(
    rf""",?\s+(?:as\s+well\s+as|(?:and|but)\s+also|plus|\+|and\s+at\s+the\s+same\s+time|in\s+addition\s+to
    | (?:together|along|combined|in\s+combination|coupled)\s+with|alongside
    | and(?=\s+(?:{_PRAISE}\s+)*(?:who|{_PERSON}\s+(?:who|in|on|with)|(?:has\s+)?{_SKILL}\s+(?:in|on|of|with)|knows|works\s+on|is\s+\w+\s+(?:at|in|with))\b))\s+"""
)
"""This stands between two needs, whatever they are."""

PERHAPS_AND = _compiled(
    r"""\s*[,;/]\s+(?:and\s+)? | \s+(?:and|&|x|×|meets?|(?:as\s+)?(?:applied|used)\s+(?:to|in|for)|in\s+the\s+context\s+of
    | for|in|on|with|to|using|via|among)\s+"""
)
"""This stands between two needs if each is the name of a subject."""

AGAIN = _compiled(rf"^(?:{_VERB}\s+)*(?:{_PREPOSITION}\s+)?")
"""The start of a second need, which repeats a part of the first one's frame."""

_BASED = _any("based, located, working, living, situated, somewhere, institutions?, universit(?:y|ies)")
WHERE = _compiled(
    rf"""(?:(?P<kept>\b{_SOMEONE}|^who)\s+(?:(?:who|that)\s+(?:is|are|works?)\s+)?(?:{_BASED}\s+)?
    | (?:^|[,(]\s*|\s)(?:(?:and|but|who|that|they|must|should|be|is|are)\s+)*(?:(?:ideally|preferably|only|{_BASED})\s+)+
    | (?:^|[,(]\s*)(?:(?:they|must|should|be)\s+)* | \s(?=from\s|in\s+\w+(?:,\s+\w+)*\s+or\s))
    (?:in|from)\s+(?:either\s+)?
    (?P<places>(?-i:(?:(?:the\s+)?[A-Z][\w'.-]*(?:\s+(?:of\s+)?[A-Z][\w'-]*)*(?:\s*,\s*(?:(?:or|and)\s+)?|\s+(?:or|and)\s+(?:in\s+|from\s+)?|\s*/\s*)?)+)|\w+(?:\s+or\s+\w+)*)\)?"""
)
"""Where the person should work. A place after a subject, as in "malaria in Kenya", is part of the subject."""

NATIONAL = re.compile(
    r"\b(?P<adjective>[A-Z][a-z]+(?:an|ese|ish|ch|i))\s+(?=(?:partner|colleague|collaborator|researcher|group|lab)s?\b)"
)

REGION = _compiled(
    r"\b(?:africa|asia|europe|EU|americas?|scandinavia|oceania|middle\s+east|global\s+south|balkans|caribbean|countr(?:y|ies))\b"
)

EARLY_CAREER = _compiled(
    rf"""\b(?:early[\s-]+(?:career|stage)|junior|young)\b,?\s*(?=(?:[\w-]+\s+){{0,2}}{_SOMEONE}\b)
    | ,?\s*(?:(?:who\s+is|ideally|preferably)\s+)*(?:early[\s-]+career|early\s+in\s+(?:their|her|his)\s+careers?)\b"""
)

_ORGANISATION = _any("industry, business, the private sector, an? (?:company|firm|SME|NGO|start-?up|charity)")
UNUSABLE = _compiled(
    rf"""\b(?:industry|industrial|commercial|corporate|SME|NGO|senior|female|male|women|local|international|foreign|famous
       |well[\s-](?:known|funded)|tenured|friendly|reliable|available|[a-z]+-speaking)\s+(?=(?P<who>{_SOMEONE})\b)
    | (?:(?<=\s)|^)(?:(?:and|who|that|is|ideally|preferably)\s+)*
      (?P<what>from\s+{_ORGANISATION}(?!\s+\d) | speaks?\s+(?-i:[A-Z])\w+ | near\s+(?:me|us) | nearby(?=\W*$|\s+who)
       | (?:with|has|have)\s+(?:(?:their|its)\s+own\s+)?(?:funding|money|a\s+budget|time|a\s+high\s+h-index)(?=\W*$|,|\s+(?:who|and))
       | available\s+(?:now|soon|(?:from|in|next|this)\s+\w+))\b"""
)
"""What may be asked of a person, but cannot be told from their papers."""
