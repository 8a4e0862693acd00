"""Reading a request: the asker's problem, the needs, what is not wanted, and where to look.

The text is cut into clauses, and ``cues.toml`` tells what each is for. No corpus is consulted here. Whether a
need such as "weeds and soil" is one subject or two depends on the corpus, and ``needs`` decides that.
"""

import re
import textwrap
from dataclasses import dataclass, field

from interfield import limits
from interfield.schema.answers import Reading
from interfield.search.cues import FIELD_OF_PROFESSION, cue
from interfield.search.needs import is_name
from interfield.search.settings import LONGEST_NAME, LONGEST_REQUEST, SHORT_REQUEST
from interfield.text.places import country_code
from interfield.text.sentences import sentences
from interfield.text.tokens import searched

_LISTED = re.compile(r"\s*(?:[,/]|\b(?:or|nor|and)\b)\s*")
_LONGEST_SENTENCE = 1_000
"""In characters. A longer one is not read for cues."""
_LONGEST_AFTERTHOUGHT = 6
"""In words. In a proposal, a longer sentence that begins with "no" states a fact."""


def read_request(text: str, *, only_asked: bool = False) -> Reading:
    """A text that asks for nothing in particular, such as an abstract, has no needs and is all ``problem``.

    A few words with no word of asking are the need themselves, unless ``only_asked`` is set.

    >>> reading = read_request("We breed sheep, and need someone in Kenya who knows drones, but not radar.")
    >>> reading.problem, reading.needs, reading.without, reading.countries
    ('We breed sheep', ['drones'], ['radar'], ['KE'])
    """
    parts, words = _Parts(), len(text.split())
    for paragraph in re.split(r"\n\s*\n|\n(?=\s*[-*•]|[^\n:]{1,20}:)", text.replace("’", "'")):
        for sentence in sentences(" ".join(paragraph.split())):
            if len(sentence) <= _LONGEST_SENTENCE and (
                words <= SHORT_REQUEST or _asks(sentence, words, parts)
            ):
                for clause in filter(None, cue("clause").split(sentence)):
                    parts.read(clause)
            else:
                parts.problem.append(sentence)
    if not (parts.needs or only_asked) and words <= SHORT_REQUEST:
        parts.take_subject_as_need()
    is_cut = parts.needs or parts.without or parts.countries or parts.not_understood or parts.early_career
    return Reading(
        problem=_as_sentences(parts.problem) if is_cut else text.strip(),
        needs=list(dict.fromkeys(parts.needs)),
        without=list(dict.fromkeys(parts.without)),
        countries=list(dict.fromkeys(parts.countries)),
        not_understood=list(dict.fromkeys(parts.not_understood)),
        early_career=parts.early_career,
    )


def opening(text: str, most: int = 100) -> str:
    """Return the first words of a text, by which it is named as a need."""
    words = " ".join(text.split())
    return words if len(words) <= most else textwrap.wrap(words[: 2 * most], most - 1)[0] + "…"


def is_about_the_asker(text: str) -> bool:
    """Whether a text is a few words on the asker's own work, and no abstract."""
    return len(text.split()) <= LONGEST_REQUEST and bool(cue("own").match(text))


def is_headline(text: str) -> bool:
    """Whether most words after the first begin with a capital, as those of many titles do."""
    words = [word for word in text.split()[1:] if searched(word) and not word.isupper()]
    return 2 * sum(word[0].isupper() for word in words) > len(words) > 1


def could_be_a_title(text: str) -> bool:
    """Whether a text is longer than a name, and neither lists subjects nor rules one out."""
    is_list = {joint.strip() for joint in cue("joint").findall(text)} == {"and"} and is_name(text)
    return len(searched(text)) > LONGEST_NAME and not (
        is_list or cue("also").search(text) or cue("not").search(text)
    )


@dataclass
class _Parts:
    problem: list[str] = field(default_factory=list)
    needs: list[str] = field(default_factory=list)
    without: list[str] = field(default_factory=list)
    countries: list[str] = field(default_factory=list)
    not_understood: list[str] = field(default_factory=list)
    early_career: bool = False

    def read(self, clause: str) -> None:
        is_first = not (self.problem or self.needs)
        if not is_first and not cue("asks").match(clause) and (refused := cue("refuses").match(clause)):
            self._refuse(refused["after"] or refused["before"] or "")
            return
        if not cue("own").match(clause) or _wish_in(clause)[1]:
            clause = self._without_conditions(clause)
        context, wish = _wish_in(clause)
        self._describe(context)
        self._want(wish)

    def take_subject_as_need(self) -> None:
        """With no word of asking, the need is what is said of something other than the asker."""
        others = [clause for clause in self.problem if not cue("own").match(clause)]
        questions = [clause for clause in others if clause.endswith("?")]
        if len(self.problem) > 1 and (questions or cue("own").match(self.problem[0])):
            others = (questions or others)[-1:]
        elif len(self.problem) > 1:
            return
        if others and len(others[0]) <= limits.LONGEST_NEED:
            self.problem.remove(others[0])
            self._want(others[0])

    def _describe(self, words: str) -> None:
        if searched(cue("tail").sub("", f" {words}")):
            self.problem.append(words.strip(" ,"))

    def _want(self, words: str) -> None:
        wanted, *unwanted = cue("not").split(_unframed(words))
        if (cut := cue("perhaps_not").search(wanted)) and is_name(wanted[: cut.start()]):
            wanted, unwanted = wanted[: cut.start()], [wanted[cut.end() :], *unwanted]
        wanted, *purpose = cue("purpose").split(wanted, maxsplit=1)
        self._describe("".join(purpose))
        for at, piece in enumerate(pieces := cue("also").split(wanted)):
            piece = cue("frame").sub("", cue("again").sub("", piece)) if at else piece
            self._add_need(cue("both").sub("", piece) if len(pieces) > 1 else piece)
        for piece in unwanted:
            self._refuse(piece)

    def _add_need(self, words: str) -> None:
        need = cue("tail").sub("", words).strip()
        if (person := cue("professional").match(need)) and is_name(person["name"]):
            self.needs.append(_field_of(person["name"]))
            self._add_need(cue("frame").sub("", person["rest"] or ""))
        elif searched(need):
            self.needs.append(opening(need, limits.LONGEST_NEED))

    def _refuse(self, words: str) -> None:
        for listed in _LISTED.split(cue("tail").sub("", words.replace(")", " "))):
            unwanted = cue("before_unwanted").sub("", listed)
            if searched(unwanted):
                self.without.append(unwanted[: limits.LONGEST_NEED])

    def _without_conditions(self, clause: str) -> str:
        """Note what is asked of the person and not of their work, and return the rest of the clause."""
        clause = cue("national").sub(self._note_nation, cue("where").sub(self._note_places, clause))
        clause, early = cue("early_career").subn("", clause)
        self.early_career |= bool(early)
        self.not_understood += [
            found["what"] or found[0] + found["who"] for found in cue("unusable").finditer(clause)
        ]
        return " ".join(cue("unusable").sub("", clause).split())

    def _note_nation(self, found: re.Match[str]) -> str:
        root = re.sub("(?:i?an|ese|i)$", "", found["adjective"])
        codes = (country_code(root + ending) for ending in ("", "a", "ia", "y", "o", "e", "any"))
        if code := next(filter(None, codes), None):
            self.countries.append(code)
        else:
            self.not_understood.append(found["adjective"])
        return ""

    def _note_places(self, found: re.Match[str]) -> str:
        listed = (
            re.sub(r"^(?:in|from)\s", "", place).strip(" .") for place in _LISTED.split(found["places"])
        )
        codes = {place: country_code(place) for place in listed if place}
        if not any(code or cue("region").search(place) for place, code in codes.items()):
            return found[0]
        self.countries += filter(None, codes.values())
        self.not_understood += [f"in {place}" for place, code in codes.items() if not code]
        return f"{found['kept'] or ''} "


def _wish_in(clause: str) -> tuple[str, str]:
    """Cut a clause into what it says of the asker, and what it asks for."""
    asks, asked = cue("asks").search(clause), cue("asked").search(clause)
    if asked and not (asks and asks[0]):
        return clause[asked.end() :], clause[: asked.start()]
    if asks:
        return clause[: asks.start()], clause[asks.end() :]
    if (likes := cue("would_like").search(clause)) and not cue("claims").search(clause, 0, likes.start()):
        return clause[: likes.start()], clause[likes.start() :]
    return clause, ""


def _unframed(wish: str) -> str:
    """Take off the words before the subject. A verb keeps a "how to", and so stays a description."""
    subject = cue("frame").sub("", wish)
    is_verb = cue("before_a_verb").search(wish, 0, len(wish) - len(subject)) and not re.match(
        r"\w+ing\b", subject
    )
    return "how to " * bool(is_verb and subject) + subject


def _asks(sentence: str, words: int, parts: _Parts) -> bool:
    """Whether a sentence in a text of so many words is a part of the request, and not of the story.

    An abstract says "we need" of its results, and mentions experts and partners in passing.
    """
    if parts.needs and (cue("refuses").match(sentence) or cue("afterthought").match(sentence)):
        return words <= LONGEST_REQUEST or len(sentence.split()) <= _LONGEST_AFTERTHOUGHT
    for clause in cue("clause").split(sentence):
        is_outright = cue("asks_outright").search(clause)
        if is_outright and words <= LONGEST_REQUEST:
            return True
        if (is_outright or cue("asked").search(clause)) and cue("names_a_partner").match(_wish_in(clause)[1]):
            return True
    return False


def _field_of(profession: str) -> str:
    """
    >>> [_field_of(name) for name in ("statistician", "plant pathologists", "data scientist")]
    ['statistics', 'plant pathology', 'data science']
    """
    singular = profession.removesuffix("s")
    ending = next((ending for ending in FIELD_OF_PROFESSION if singular.lower().endswith(ending)), None)
    return singular[: -len(ending)] + FIELD_OF_PROFESSION[ending] if ending else profession


def _as_sentences(clauses: list[str]) -> str:
    return " ".join(f"{clause}." if clause[-1].isalnum() else clause for clause in clauses).removesuffix(".")
