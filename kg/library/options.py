"""What one build is given: its inputs, and new values for the settings that a library keeps."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from kg.errors import KgError
from kg.extract.model_folder import model_id
from kg.read.columns import FIELDS
from kg.read.matching import Matcher
from kg.settings import DEFAULT_FLOORS, FIRST_YEAR, LAST_YEAR, SHIPPED_MODEL, Settings, checked_base


@dataclass(frozen=True, slots=True)
class Inputs:
    """Files, folders and globs as the user named them, and how to read them."""

    names: tuple[str, ...] = ()
    year: int | None = None
    venue: str | None = None
    columns: Mapping[str, str] = field(default_factory=dict)
    strict: bool = False  # a broken record is an error
    encoding: str | None = None
    match: tuple[str, ...] | None = ()  # queries; None takes what the last build of a file took

    def __post_init__(self) -> None:
        Matcher(self.match or ())
        if self.year is not None and self.year not in range(FIRST_YEAR, LAST_YEAR + 1):
            raise KgError(f"The year must be from {FIRST_YEAR} to {LAST_YEAR}, not {self.year!r}.")
        for name, column in self.columns.items():
            if name not in FIELDS or not column.strip():
                raise KgError(
                    f"columns={{{name!r}: {column!r}}} needs a column's name, and a field "
                    f"among {', '.join(FIELDS)}."
                )

    def options(self, earlier: Mapping[str, Any] | None) -> dict[str, Any]:
        """Returns how to read a file, given the options with which these very bytes were read."""
        given = {"year": self.year, "venue": self.venue, "columns": dict(self.columns)}
        given["encoding"] = self.encoding
        options = {**(earlier or {}), **{name: value for name, value in given.items() if value}}
        # What a file gave stays in the library, so a further query only ever widens the choice.
        taken = options.pop("match", [])
        if self.match != () and (taken or (earlier is None and self.match)):
            options["match"] = sorted({*taken, *(self.match or ())})
        return options


@dataclass(frozen=True, slots=True)
class NewSettings:
    """The settings that a build gives. None keeps what the library remembers."""

    base: str | None = None
    min_confidence: float | str | None = None
    model: str | None = None

    def applied_to(self, settings: Settings) -> Settings:
        """Returns the settings to use, with the id of the model as its files are today."""
        if self.base is not None:
            settings = replace(settings, base=checked_base(self.base))
        if self.min_confidence is not None:
            settings = replace(settings, min_confidence=_checked_confidence(self.min_confidence))
        if self.model is not None:
            is_shipped = self.model in ("", SHIPPED_MODEL)
            folder = "" if is_shipped else str(Path(self.model).expanduser().resolve())
            settings = replace(settings, model=folder)
        return replace(settings, model_id=self._model_id(settings.model))

    def _model_id(self, folder: str) -> str:
        try:
            return model_id(folder or None)
        except KgError as error:
            if self.model is not None or not folder:
                raise
            raise KgError(
                f"{error} This graph was built with it: give its new place with "
                f"`kg build --model DIR`, or go back with `kg build --model {SHIPPED_MODEL}`."
            ) from None


def _checked_confidence(least: float | str) -> float | None:
    if least == DEFAULT_FLOORS:
        return None
    with suppress(ValueError):
        if 0 <= float(least) <= 1:
            return float(least)
    raise KgError(f"The least confidence must be from 0 to 1, or {DEFAULT_FLOORS}, not {least}.")
