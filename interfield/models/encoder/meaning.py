"""The encoder and the papers' vectors, for operations that also work without a trained model."""

from dataclasses import dataclass, field
from typing import Self

from interfield.errors import Cure, InterfieldError, Notice, preceded
from interfield.models.encoder.encoder import Encoder, load
from interfield.models.encoder.space import Space


@dataclass(frozen=True)
class Meaning:
    space: Space = field(default_factory=Space)
    encoder: Encoder | None = None
    notices: list[str] = field(default_factory=list)
    """Why texts are matched by their words alone, if they are."""

    @classmethod
    def of(cls, space: Space | None) -> Self:
        """Take the space of a model, or None if there is no model."""
        if space is None:
            return cls(notices=[Notice("With no model, this goes by words alone.", Cure.TRAIN)])
        try:
            return cls(space, load(space.encoder) if space else None)
        except InterfieldError as error:
            return cls(notices=[preceded("This goes by words alone.", error)])
