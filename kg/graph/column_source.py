"""Reading a graph's columns, from its snapshot or from a copy that a worker was sent."""

import sqlite3
from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

from msgspec.json import decode

from kg.graph import columns

COLUMN = "SELECT typecode, data FROM columns WHERE name = ?"
_OF_MATRIX = columns.PaperColumns, columns.NodeColumns, columns.RoleColumns, columns.RelationColumns


class ColumnSource(ABC):
    def paper_columns(self) -> columns.PaperColumns:
        return columns.PaperColumns(*self._columns(columns.PaperColumns))

    def node_columns(self) -> columns.NodeColumns:
        return columns.NodeColumns(*self._columns(columns.NodeColumns))

    def role_columns(self) -> columns.RoleColumns:
        return columns.RoleColumns(*self._columns(columns.RoleColumns))

    def relation_columns(self) -> columns.RelationColumns:
        return columns.RelationColumns(*self._columns(columns.RelationColumns))

    @abstractmethod
    def _encoded(self, name: str) -> tuple[str, Any]:
        """Returns a column's type code and the bytes of its array, or "" and its JSON."""

    def _stored(self, name: str) -> Any:
        typecode, data = self._encoded(name)
        return array(typecode, data) if typecode else decode(data)

    def _columns(self, table: Any) -> Iterator[Any]:
        return map(self._stored, _names(table))


class CopiedColumns(ColumnSource):
    """The columns of a snapshot that is still being written, which no other process may open."""

    def __init__(self, database: sqlite3.Connection) -> None:
        names = (name for table in _OF_MATRIX for name in _names(table))
        self._copies = {name: database.execute(COLUMN, [name]).fetchone() for name in names}

    def _encoded(self, name: str) -> tuple[str, Any]:
        typecode, data = self._copies[name]
        return typecode, data


def _names(table: Any) -> list[str]:
    return [f"{table.__name__}.{field.name}" for field in fields(table)]
