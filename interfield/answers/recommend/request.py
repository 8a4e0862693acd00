"""From a query's words to its needs and their papers, and what the asker should be told about those words."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NoReturn

import numpy as np

from interfield import limits
from interfield.answers.filters import Remarks, country_codes
from interfield.corpus.arrays import Floats, Mask
from interfield.corpus.directory import Directory
from interfield.errors import Cure, InterfieldError, Notice
from interfield.models.encoder.encoder import unit
from interfield.models.encoder.language import in_other_script, other_language
from interfield.schema.answers import Answer, NoKnownWordError, Reading
from interfield.schema.queries import Query
from interfield.search.engine import Search
from interfield.search.hits import Hits
from interfield.search.needs import separate_needs
from interfield.search.phrases import phrases
from interfield.search.reading import could_be_a_title, is_about_the_asker, is_headline, opening, read_request
from interfield.search.showing import Showing, described, showing
from interfield.text.listing import listing
from interfield.text.tokens import searched

_FOREIGN = 1 / 3
"""The share of unknown words from which a text's language is checked."""


@dataclass(frozen=True)
class Request:
    """What a query asks for in words. It is read once, and can then be searched for among any papers."""

    directory: Directory
    engine: Search
    query: Query
    remarks: Remarks

    @cached_property
    def search(self) -> Search:
        """The published methods go by words, as they were published. So does a language that is not read."""
        if self.query.method != "best":
            return self.engine.by_words
        self.remarks.notices.extend(self.engine.meaning.notices)
        return self.engine.by_words if self._language else self.engine

    @cached_property
    def reading(self) -> Reading:
        """The parts of the text, and those that the options give outright."""
        query, read = self.query, self._read
        needs = [*read.needs, *query.needs]
        if read.problem and not needs and not (query.keywords and is_about_the_asker(read.problem)):
            needs = [opening(read.problem)]
        if query.keywords:
            last = opening(" or ".join(phrases(query.keywords)) or query.keywords, limits.LONGEST_NEED)
            needs = [*(need for need in needs if need != last), last]
        needs, without = list(dict.fromkeys(needs)), list(dict.fromkeys([*read.without, *query.without]))
        if (most := max(len(needs), len(without))) > limits.MOST_NEEDS:
            raise InterfieldError(f"The request lists {most} subjects. List at most {limits.MOST_NEEDS}.")
        return replace(
            read,
            needs=needs,
            without=without,
            countries=country_codes(query.countries) or read.countries,
            early_career=query.early_career or read.early_career,
        )

    @cached_property
    def is_whole(self) -> bool:
        """Whether the text is its own first need, as a title or an abstract is."""
        if problem := self.reading.problem:
            return self.reading.needs[:1] == [opening(problem)]
        return len(self._read.needs) == 1

    def needs_among(self, papers: Mask) -> list[Showing]:
        return [self._showing(need, papers) for need in self.reading.needs]

    @cached_property
    def problem(self) -> Hits | None:
        """The papers on the asker's own problem, if that is not itself the need."""
        if not self.reading.problem or self.is_whole:
            return None
        return self.search.find(self.reading.problem, is_text=True)

    def check(self, needs: list[Showing]) -> None:
        """Tell of the words that no paper holds. Raise ``NoKnownWordError`` if nothing can be made of any."""
        searches, notices = [hits for need in needs for hits in need.searches], self.remarks.notices
        unknown = self._unknown(" ".join(hits.need for hits in searches) + f" {self.query.keywords or ''}")
        is_known = any(len(hits.stems) for hits in searches)
        is_needless = not needs and self.query.author and (not self.query.text or self.reading != Reading())
        if not is_needless and (self._language or not is_known):
            anywhere = self.needs_among(np.ones(len(self.engine.corpus.paper_ids), bool))
            if not any(hits.is_strong for need in anywhere for hits in need.searches):
                self._refuse(unknown, is_known=is_known)
        self.remarks.unknown_words = unknown
        keywords = needs[-1].searches if self.query.keywords else []
        if missed := [repr(hits.need) for hits in keywords if not hits.relevance.any()]:
            notices.append(f"No paper shows {listing(missed)}. Use fewer words, or commas between them.")
        if unknown and not self.search.meaning.encoder:
            notices.append(f"No paper holds these words, so they are left out: {listing(unknown)}.")
        elif unknown and not all(need.papers.any() for need in needs):
            notices.append(f"No paper holds these words: {listing(unknown)}.")
        if unused := [f"“{words}”" for words in self.reading.not_understood]:
            notices.append(f"Papers do not tell this, so it was not used: {listing(unused)}.")

    @cached_property
    def _read(self) -> Reading:
        """Beside needs that are given outright, a text is the problem, whatever it says."""
        query = self.query
        if not query.text or query.needs or query.method != "best" or self._language:
            return Reading((query.text or "").strip())
        # With a target, the user has said where to look for those who could have written a paper.
        if query.target and is_headline(query.text):
            return Reading(query.text.strip())
        only_asked = bool(query.target) and could_be_a_title(query.text)
        read, concordance = read_request(query.text, only_asked=only_asked), self.engine.corpus.concordance
        return replace(read, needs=[one for need in read.needs for one in separate_needs(concordance, need)])

    def _showing(self, need: str, among: Mask) -> Showing:
        query, search = self.query, self.search
        if query.keywords and need == self.reading.needs[-1]:
            return showing(search, need, among, listed=phrases(query.keywords))
        if self.is_whole and need == self.reading.needs[0]:
            text = self.reading.problem or need
            if not search.meaning.encoder:  # Papers then have only to share some of its words.
                return replace(described(search, search.find(text, among, is_text=True)), need=need)
            return replace(showing(search, text, among), need=need)
        return showing(search, need, among, beside=self._own_subject)

    @cached_property
    def _own_subject(self) -> Floats | None:
        """The meaning of the problem, as the asker and the papers on it put it."""
        if self.problem is None or self.problem.vector is None:
            return None
        return unit(self.problem.vector + self.search.direction(self.problem.votes))

    @cached_property
    def _words(self) -> str:
        return " ".join(filter(None, [self.query.text, self.query.keywords, *self.query.needs]))

    @cached_property
    def _reads_only_english(self) -> bool:
        encoder = self.engine.meaning.encoder if self.query.method == "best" else None
        return not (encoder and encoder.multilingual)

    @cached_property
    def _language(self) -> str:
        """The language of the query, if it is one that the model cannot read."""
        known, unknown = len(self.engine.tfidf.read(self._words)[0]), len(self._unknown(self._words))
        is_odd = unknown >= _FOREIGN * (known + unknown) > 0 or in_other_script(self._words)
        return other_language(self._words) if is_odd and self._reads_only_english else ""

    def _unknown(self, text: str) -> list[str]:
        knows = self.engine.corpus.concordance.knows
        return [word for word in self.engine.tfidf.read(text)[1] if not all(map(knows, searched(word)))]

    def _refuse(self, unknown: list[str], *, is_known: bool) -> NoReturn:
        directory, query = self.directory, self.query
        is_text = query.text and (self.is_whole or not self.reading.needs)
        field = "text" if is_text else "keywords" if query.keywords else "need"
        cause = f"There is no word in the {field} that says what it is about."
        if unknown:
            words = "these words" if is_known else "any word"
            cause = f"No paper holds {words} of the {field}: {listing(unknown)}."
        elif any(map(str.isalpha, "".join(searched(self._words)))):
            cause = f"No paper holds {self._words.strip()!r}."
        notice = Notice(f"{cause} Use the terms that the loaded papers use, or load papers on this subject.")
        if self._language:
            said = f"This is {self._language}, and the model reads only English. {cause}"
            notice = Notice(said, Cure.TRAIN_MULTILINGUAL)
        asker = directory.profile(directory.author(query.author)) if query.author else None
        answer = Answer(asker, query.method, [], [], [], unknown, self.remarks.unmatched, [notice])
        raise NoKnownWordError(replace(answer, reading=self.reading, unmet=self.reading.needs))
