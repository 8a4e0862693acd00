"""Which person a form means. Every field that takes a person goes through here."""

from interfield.api.current import workspace
from interfield.api.pages.site import given
from interfield.errors import AmbiguousError, InterfieldError, NotFoundError
from interfield.schema.answers import Profile


class ChoiceError(InterfieldError):
    """A name that is not certainly one person's. The page offers ``people``, and sends back an id."""

    def __init__(self, cause: str, field: str, fills: str, people: list[Profile]) -> None:
        super().__init__(cause)
        self.field, self.fills, self.people = field, fills, people


class NamesakesError(ChoiceError, AmbiguousError):
    pass


class StrangerError(ChoiceError, NotFoundError):
    pass


def chosen(field: str, fills: str) -> str | None:
    """Return the id of the person typed into ``field``, or chosen into ``fills``. None if both are blank."""
    if not (typed := given(fills) or given(field)):
        return None
    people, exact = workspace().candidates(typed)
    if exact and len(people) == 1:
        return people[0].id
    if exact:
        raise NamesakesError(
            f"{len(people)} people are called {typed}. Which one is it?", field, fills, people
        )
    offer = " Is it one of these?" * bool(people)
    raise StrangerError(
        f"Nobody in the loaded papers has just the name “{typed[:200]}”.{offer}", field, fills, people
    )
