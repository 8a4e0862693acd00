"""What an assistant should do next, when an answer falls short."""

from interfield.schema.answers import Answer

REWORD = (
    "Nothing here clearly shows this. Try once more with the field's own term in the papers' language, or "
    "with one of `terms`. If that fails too, tell the user so. Do not present near misses as matches."
)
NO_SUBJECT = (
    "Their papers give no joint subject. Read the partner's papers with `person`, or ask the user why."
)
UNCOVERED = "Tell the user which needs are uncovered. A broader term or fewer filters may cover them."
NO_REVIEWER = "Tell the user that these people are only the nearest, and that they should look elsewhere too."
NOBODY_FOR_A_CALL = (
    "Tell the user that nobody here fits this call. `find_people` can try single subjects of it."
)


def after(answer: Answer) -> str:
    if own := next((reading for reading in answer.field_readings if reading.own), None):
        return f"The asker's own field fits best. Say so, and call again with field={own.domain!r}."
    if answer.field_readings:
        return "Fields read this differently. Call again with the `field` or `term` that is meant."
    if answer.pair:
        return "Nobody meets every need. Tell the user, and offer `two_together` or use `build_team`."
    if answer.match == "strong":
        return ""
    if any(one.met for person in answer.collaborators for one in person.evidence):
        return "Say which needs are missing. Try another term for them once, or use `build_team`."
    return REWORD
