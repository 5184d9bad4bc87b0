"""The parts that answers share. Records are typed dicts, so that each is its own JSON."""

from collections.abc import Callable, Sequence
from typing import Generic, TypedDict, TypeVar

Item = TypeVar("Item")
Raw = TypeVar("Raw")


class Listing(TypedDict, Generic[Item]):
    """A list that a limit may have cut, with its length before that."""

    total: int
    items: list[Item]


def listing(found: Sequence[Raw], limit: int, record: Callable[[Raw], Item]) -> Listing[Item]:
    """Returns records of the first `limit` things found, or of all if it is 0."""
    return {"total": len(found), "items": [record(each) for each in found[: limit or None]]}
