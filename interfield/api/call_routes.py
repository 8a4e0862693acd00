"""The routes that read funding calls."""

from dataclasses import asdict
from datetime import date
from typing import Any

from apiflask import APIBlueprint
from pydantic import BaseModel, Field

from interfield import limits
from interfield.api.current import workspace
from interfield.api.openapi import gives
from interfield.api.schemas import Long, Short
from interfield.schema.calls import Call, CallQuery, CallRound
from interfield.schema.teams import CallNeeds
from interfield.text.dates import deadline_in
from interfield.workspace.operations.batch import StrictModel, request_model

api = APIBlueprint("calls_api", __name__, url_prefix="/api/v1/calls")


class CallText(StrictModel):
    text: Long


class StatedCall(StrictModel):
    id: Short = Field("", description="By default, its number.")
    title: Short = Field("", description="By default, it is looked for in the text.")
    text: Long = ""
    deadline: date | None = Field(None, strict=False, description="By default, it is looked for in the text.")
    link: Short = ""


CallRequest = request_model(
    "CallRequest", CallQuery, calls=(list[StatedCall], Field(max_length=limits.MOST_CALLS))
)


@api.post("")
@api.input(CallRequest, arg_name="asked")
@gives(CallRound)
def calls(asked: BaseModel) -> dict[str, Any]:
    """Who should hear of each funding call, and a digest for each person. Nothing is stored or sent"""
    options = asked.model_dump()
    stated = [
        Call(**one | {"id": one["id"] or str(n), "deadline": one["deadline"] or deadline_in(one["text"])})
        for n, one in enumerate(options.pop("calls"), 1)
    ]
    return asdict(workspace().calls(*stated, **options))


@api.post("/needs")
@api.input(CallText, arg_name="asked")
@gives(CallNeeds)
def needs(asked: CallText) -> dict[str, Any]:
    """The needs of a funding call, each with its sentence, and what the call rules out"""
    return asdict(workspace().propose_needs(asked.text))
