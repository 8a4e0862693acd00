"""Reading a query's text and keywords: their matches, and what the asker should be told about their words."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import Literal, NoReturn

from interfield.answers.filters import Remarks
from interfield.answers.recommend.parts import parts_of
from interfield.corpus.arrays import Mask
from interfield.errors import Cure, InterfieldError, Notice, preceded
from interfield.models.encoder.language import in_other_script, other_language
from interfield.models.ranker.context import Context
from interfield.schema.answers import Answer, NoKnownWordError
from interfield.schema.queries import Query
from interfield.search.expertise import phrases
from interfield.search.matching import Match, Matcher, either
from interfield.text.listing import listing
from interfield.text.tokens import searched

Field = Literal["text", "keywords"]

_BY_MEANING = 20
_FOREIGN = 1 / 3
"""The share of unknown words from which a text's language is checked."""


@dataclass(frozen=True)
class Reader:
    context: Context
    query: Query
    eligible: Mask
    remarks: Remarks

    def read(self) -> tuple[list[Match], list[Match]]:
        """Return the matches of the text's parts and of the keywords, or raise ``NoKnownWordError``."""
        query, notices = self.query, self.remarks.notices
        parts = self._read("text", self._parts) if query.text else []
        keywords = self._read("keywords", self._phrases) if query.keywords else []
        if missed := [repr(match.text) for match in keywords if not match.votes.any()]:
            notices.append(f"No paper shows {listing(missed)}. Try fewer words, or part them with commas.")
        if unknown := self.remarks.unknown_words:
            if not self._matcher.encoder:
                notices.append(f"No paper holds these words, so they are left out: {listing(unknown)}.")
            elif not all(match.strong for match in parts + keywords):
                notices.append(f"No paper holds these words: {listing(unknown)}.")
        return parts, keywords

    def _parts(self, matcher: Matcher, text: str) -> list[Match]:
        """A target has already said where to look, so the text is then read whole."""
        whole = matcher.text(text)
        return [whole] if self.query.target else parts_of(whole, matcher)

    def _phrases(self, matcher: Matcher, keywords: str) -> list[Match]:
        """Past the first twenty they go by words, as one match, so that a pasted list costs little."""
        listed = list(dict.fromkeys(phrases(keywords)))
        matches, rest = list(map(matcher.phrase, listed[:_BY_MEANING])), listed[_BY_MEANING:]
        return matches + ([reduce(either, map(replace(matcher, encoder=None).phrase, rest))] if rest else [])

    def _read(self, field: Field, match: Callable[[Matcher, str], list[Match]]) -> list[Match]:
        text, matcher, concordance = (
            getattr(self.query, field),
            self._matcher,
            self.context.corpus.concordance,
        )
        stems, unknown = self.context.tfidf.read(text)
        unknown = [word for word in unknown if not all(map(concordance.knows, searched(word)))]
        odd = len(unknown) >= _FOREIGN * (len(stems) + len(unknown)) > 0 or in_other_script(text)
        english = odd and not (matcher.encoder and matcher.encoder.multilingual)
        language = other_language(text) if english else ""
        readable = not language and any(map(str.isalpha, "".join(searched(text))))
        matches = match(matcher if readable else replace(matcher, encoder=None), text)
        if not any(one.strong for one in matches) and (language or not len(stems)):
            self._refuse(field, unknown, known=len(stems) > 0, language=language, english=english)
        self.remarks.unknown_words = list(dict.fromkeys(self.remarks.unknown_words + unknown))
        return matches

    def _refuse(
        self, field: Field, unknown: list[str], *, known: bool, language: str, english: bool
    ) -> NoReturn:
        cause = f"There is no word in the {field} that says what it is about."
        if unknown:
            cause = (
                f"No paper holds {'these words' if known else 'any word'} of the {field}: {listing(unknown)}."
            )
        elif any(map(str.isalpha, "".join(searched(text := getattr(self.query, field))))):
            cause = f"No paper holds {text.strip()!r}."
        notice = Notice(f"{cause} Use the terms that the loaded papers use, or load papers on this subject.")
        if language:
            notice = Notice(
                f"This is {language}, and the model reads only English. {cause}", Cure.TRAIN_MULTILINGUAL
            )
        elif english and unknown:
            notice = Notice(f"{notice} The model reads only English.", Cure.TRAIN_MULTILINGUAL)
        directory, query = self.context.directory, self.query
        asker = directory.profile(directory.author(query.author)) if query.author else None
        raise NoKnownWordError(
            Answer(asker, query.method, [], [], [], unknown, self.remarks.unmatched, [notice])
        )

    @cached_property
    def _matcher(self) -> Matcher:
        """The published methods go by words, as they were published."""
        encoder = self.context.encoder if self.query.method == "best" else None
        if isinstance(encoder, InterfieldError):
            self.remarks.notices.append(preceded("This answer goes by words alone.", encoder))
            encoder = None
        return Matcher(self.context, encoder, self.context.corpus.teams @ self.eligible > 0)
