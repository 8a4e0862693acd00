"""The routes that read."""

from dataclasses import asdict
from typing import Any

from apiflask import APIBlueprint
from pydantic import BaseModel

from interfield.api import schemas
from interfield.api.current import workspace
from interfield.api.openapi import gives
from interfield.schema.details import Career, Overview, PaperDetails, TopicDetails
from interfield.schema.institutions import InstitutionProfile
from interfield.schema.links import GRADE_CAVEAT, TWO_INFLUENCES
from interfield.schema.papers import FoundPapers
from interfield.schema.reviewers import Submission
from interfield.schema.together import Together
from interfield.workspace.operations.batch import PairRequest, Request, query_of, reply

api = APIBlueprint("api", __name__)

Json = dict[str, Any]


def _recommend(asked: BaseModel) -> Json:
    return reply(asked.model_dump()["id"], workspace().recommend(**vars(query_of(asked))))


@api.get("/api/v1/recommendations")
@api.input(schemas.RequestInUrl, location="query", arg_name="asked")
@gives(schemas.Reply)
def recommendations(asked: BaseModel) -> Json:
    """People to work with, why, and on what"""
    return _recommend(asked)


@api.post("/api/v1/recommendations")
@api.input(Request, arg_name="asked")
@gives(schemas.Reply)
def posted_recommendations(asked: BaseModel) -> Json:
    """The same, for a request in JSON"""
    return _recommend(asked)


@api.get("/api/v1/together")
@api.input(schemas.PairInUrl, location="query", arg_name="asked")
@gives(Together)
def together(asked: BaseModel) -> Json:
    """What two people could work on, what ties them, and drafts of letters. Nothing is sent"""
    return asdict(workspace().together(**asked.model_dump()))


@api.post("/api/v1/together")
@api.input(PairRequest, arg_name="asked")
@gives(Together)
def posted_together(asked: BaseModel) -> Json:
    """The same, for a request in JSON"""
    return asdict(workspace().together(**asked.model_dump()))


@api.post("/api/v1/teams")
@api.input(schemas.TeamRequest, arg_name="asked")
@gives(schemas.Teams)
def teams(asked: BaseModel) -> Json:
    """Teams that cover some needs, best first. Nothing is stored"""
    options = asked.model_dump(exclude_unset=True)
    return asdict(schemas.Teams(workspace().team(*options.pop("needs"), **options)))


@api.post("/api/v1/reviewers")
@api.input(schemas.ReviewerRequest, arg_name="asked")
@gives(schemas.Reviews)
def reviewers(asked: BaseModel) -> Json:
    """Independent reviewers for proposals, and who has a conflict of interest. Nothing is stored"""
    options = asked.model_dump()
    proposals = [
        Submission(**one | {"id": one["id"] or str(n)}) for n, one in enumerate(options.pop("proposals"), 1)
    ]
    return asdict(schemas.Reviews(workspace().reviewers(*proposals, **options)))


@api.get("/api/v1/institutions")
@api.input(schemas.InstitutionSearch, location="query", arg_name="search")
@gives(schemas.Institutions)
def institutions(search: schemas.InstitutionSearch) -> Json:
    """Find institutions, the largest first"""
    found = workspace().institutions(search.q, search.offset + search.limit + 1)
    return asdict(schemas.Institutions(*search.page(found[search.offset :])))


@api.get("/api/v1/institutions/<id:id>", merge_slashes=False)
@gives(InstitutionProfile)
def institution(id: str) -> Json:
    """The strengths, growth and partners of an institution, by id or name, or of the `roster`"""
    return asdict(workspace().institution(id))


@api.get("/api/v1/authors")
@api.input(schemas.AuthorSearch, location="query", arg_name="search")
@gives(schemas.Authors)
def authors(search: schemas.AuthorSearch) -> Json:
    """Find people by name, the most published first"""
    return asdict(
        schemas.Authors(*search.page(workspace().find_authors(search.q, search.limit + 1, search.offset)))
    )


@api.get("/api/v1/authors/<id:id>", merge_slashes=False)
@gives(Career)
def author(id: str) -> Json:
    """One person, with their papers, interests and co-authors"""
    return asdict(workspace().career(id))


@api.get("/api/v1/domains")
@gives(schemas.Domains)
def domains() -> Json:
    """The domains, and their sizes"""
    return asdict(schemas.Domains(workspace().domains()))


@api.get("/api/v1/topics")
@api.input(schemas.TopicSearch, location="query", arg_name="search")
@gives(schemas.Topics)
def topics(search: schemas.TopicSearch) -> Json:
    """The topics of the model that answers"""
    return asdict(schemas.Topics(*search.page(workspace().topics(search.domain)[search.offset :])))


@api.get("/api/v1/topics/<id:id>", merge_slashes=False)
@gives(TopicDetails)
def topic(id: str) -> Json:
    """One topic, with its experts, papers and aligned topics"""
    return asdict(workspace().topic(id))


@api.get("/api/v1/papers")
@api.input(schemas.PaperSearchInUrl, location="query", arg_name="asked")
@gives(FoundPapers)
def papers(asked: BaseModel) -> Json:
    """Papers by meaning, each with its best sentence"""
    return asdict(workspace().search_papers(**asked.model_dump()))


@api.post("/api/v1/papers")
@api.input(schemas.PaperSearch, arg_name="asked")
@gives(FoundPapers)
def posted_papers(asked: BaseModel) -> Json:
    """The same, for a request in JSON"""
    return asdict(workspace().search_papers(**asked.model_dump()))


@api.get("/api/v1/papers/<id:id>", merge_slashes=False)
@gives(PaperDetails)
def paper(id: str) -> Json:
    """One paper"""
    return asdict(workspace().paper(id))


@api.get("/api/v1/links")
@api.input(schemas.LinkSearch, location="query", arg_name="search")
@gives(schemas.Links)
def links(search: schemas.LinkSearch) -> Json:
    """The citations from a paper, to one, or between two, the most influential first"""
    found, next_offset = search.page(
        workspace().links(search.source, search.target, search.limit + 1, search.offset)
    )
    return asdict(
        schemas.Links(found, next_offset, [GRADE_CAVEAT, TWO_INFLUENCES] * any(link.grade for link in found))
    )


@api.post("/api/v1/links/label")
@api.input(schemas.LinksToLabel, arg_name="asked")
@gives(schemas.Labels)
def label(asked: schemas.LinksToLabel) -> Json:
    """The category and influence of links, by the built-in model. Nothing is stored"""
    from interfield.workspace.operations.link_models import label_records

    labels = label_records(asked.records())
    return asdict(schemas.Labels(labels, [GRADE_CAVEAT] * any(found.grade for found in labels)))


@api.get("/api/v1/overview")
@gives(Overview)
def overview() -> Json:
    """What is loaded, and which model answers"""
    return asdict(workspace().overview())


@api.get("/healthz")
@gives(schemas.Health)
def health() -> Json:
    """Whether the database answers"""
    return asdict(schemas.Health("ok", **workspace().status()))
