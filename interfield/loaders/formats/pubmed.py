"""PubMed's XML: articles and book articles, from E-utilities or the yearly baseline."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from interfield.io.files import File
from interfield.loaders.parsing.addresses import EMAIL, institutions_in
from interfield.loaders.parsing.affiliations import by_initials
from interfield.loaders.parsing.bylines import FamilyNames
from interfield.loaders.parsing.entries import Deleted, Entry
from interfield.loaders.parsing.values import abstract_in, first_page, plain, prefixed, year_in
from interfield.loaders.parsing.xml_records import Element, elements, has_tag, text_at, text_of, texts_at
from interfield.loaders.tidy import keyword_fields
from interfield.schema.records import Paper, Person, Reference
from interfield.text.folding import folded_words
from interfield.text.names import from_parts
from interfield.text.retractions import by_type

SHAPE = "PubMed's XML, with <PubmedArticleSet>"
EXPORT_HINT = "Use efetch with db=pubmed and retmode=xml. PubMed lists references for only some articles."

_NO_TITLE = "[Not Available]."
_DELETIONS = ("DeleteCitation", "DeleteDocument")
_LINKS = {"RetractionIn": "retracted", "RetractionOf": "retraction"}


def recognises(head: str) -> bool:
    return has_tag(head, r"Pubmed(?:Book)?Article(?:Set)?[\s>/]")


def read(file: File) -> Iterator[Entry]:
    for place, record in elements(file, ("PubmedArticle", "PubmedBookArticle", *_DELETIONS)):
        if record.tag in _DELETIONS:
            yield Entry(
                place, Deleted(tuple(prefixed("pubmed", id) for id in texts_at(record, "PMID") if id))
            )
            continue
        citation = next(record.iterchildren("MedlineCitation", "BookDocument"), None)
        yield Entry(place, "no <MedlineCitation>" if citation is None else _paper(record, citation))


def _paper(record: Element, citation: Element) -> Paper:
    """A book's document holds what a journal's citation keeps in its <Article>."""
    article = next(citation.iterchildren("Article"), citation)
    title = text_at(article, "ArticleTitle").removeprefix(_NO_TITLE)
    date = text_at(article, "Journal/JournalIssue/PubDate/*", "Book/PubDate/Year", "ArticleDate/Year")
    pages = text_at(article, "Pagination/StartPage", "Pagination/MedlinePgn")
    translated = texts_at(citation, "OtherAbstract[@Language='eng']/AbstractText")
    cited = [_reference(work) for work in record.iterfind(".//ReferenceList/Reference")]
    cited_ids = texts_at(citation, "CommentsCorrectionsList/CommentsCorrections[@RefType='Cites']/PMID")
    links = (_LINKS.get(link.get("RefType", ""), "") for link in citation.iterfind("*/CommentsCorrections"))
    return Paper(
        id=prefixed("pubmed", text_at(citation, "PMID")),
        title=plain(title or text_at(article, "VernacularTitle", "Book/BookTitle")),
        authors=_authors(article),
        abstract=abstract_in(" ".join(texts_at(article, "Abstract/AbstractText") or translated)),
        year=year_in(date),
        venue=text_at(article, "Journal/Title", "Journal/ISOAbbreviation", "Book/BookTitle"),
        volume=text_at(article, "Journal/JournalIssue/Volume", "Book/Volume"),
        page=first_page(pages),
        doi=text_at(record, "*/ArticleIdList/ArticleId[@IdType='doi']")
        or text_at(article, "ELocationID[@EIdType='doi']"),
        **keyword_fields(
            texts_at(citation, "KeywordList/Keyword"),
            texts_at(citation, "MeshHeadingList/MeshHeading/DescriptorName"),
        ),
        references=tuple(prefixed("pubmed", id) for id in cited_ids),
        works_cited=tuple(cited),
        retraction=by_type(*texts_at(article, "PublicationTypeList/PublicationType"), *links),
    )


def _authors(article: Element) -> tuple[Person, ...]:
    is_chapter = article.find("ArticleTitle") is not None
    lists = article.findall("AuthorList") or ([] if is_chapter else article.findall("Book/AuthorList"))
    authors = [
        author
        for names in lists
        if names.get("Type") != "editors"
        for author in names.iterfind("Author[LastName]")
        if author.get("ValidYN") != "N"  # A misspelling, kept beside its correction.
    ]
    addresses = [_addresses(author) for author in authors]
    if addresses and not addresses[0]:
        addresses[0] = texts_at(article, "Affiliation")
    people = [_person(author) for author in authors]
    joint = {text: by_initials(text, people) for text in dict.fromkeys(chain.from_iterable(addresses))}
    for position, own in enumerate(addresses):
        places = [place for text in own if not joint[text] for place in institutions_in(text)]
        people[position] = replace(people[position], institutions=tuple(places))
    for position, named in chain.from_iterable(found.items() for found in joint.values()):
        people[position] = replace(people[position], institutions=people[position].institutions + named)
    return _with_emails(people, addresses)


def _addresses(author: Element) -> list[str]:
    """An author's addresses, each with its ROR id after it, as MEDLINE's own format has them."""
    found = []
    for info in author.iterfind("AffiliationInfo[Affiliation]"):
        rors = (f"ror.org/{id.rpartition('/')[2]}" for id in texts_at(info, "Identifier[@Source='ROR']"))
        found.append(" ".join([text_at(info, "Affiliation"), *rors]))
    return found + texts_at(author, "Affiliation")


def _person(author: Element) -> Person:
    name = from_parts(
        text_at(author, "LastName"),
        text_at(author, "ForeName", "FirstName", "Initials"),
        text_at(author, "Suffix"),
    )
    return replace(name, orcid=text_at(author, "Identifier[@Source='ORCID']"))


def _with_emails(people: list[Person], addresses: list[list[str]]) -> tuple[Person, ...]:
    """An e-mail may stand in an address that others share, or in the first author's, whoever's it is.

    It goes to the one author whose family name it spells, else to the one whose address has it.
    """
    holders: dict[str, set[int]] = defaultdict(set)
    for position, own in enumerate(addresses):
        for email in EMAIL.findall(" ".join(own)):
            holders[email].add(position)
    families = FamilyNames("".join(folded_words(person.family)) for person in people)
    for email, positions in holders.items():
        mailbox = "".join(folded_words(email.partition("@")[0]))
        named = {at: name for name in families.within(mailbox) for at in families.positions[name]}
        owners = positions & named.keys() or {at for at, name in named.items() if len(name) > 3} or positions
        if len(owners) == 1 and not people[owner := owners.pop()].email:
            people[owner] = replace(people[owner], email=email)
    return tuple(people)


def _reference(work: Element) -> Reference:
    return Reference(
        id=prefixed("pubmed", text_at(work, "ArticleIdList/ArticleId[@IdType='pubmed']")),
        doi=text_at(work, "ArticleIdList/ArticleId[@IdType='doi']"),
        text=text_of(work.find("Citation")),
    )
