"""An answer as plain Python values."""

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from pyoxigraph import Literal, NamedNode, QuerySolutions

from kg.rdf.vocabulary import NAMESPACES

if TYPE_CHECKING:
    import pandas

Row = dict[str, Any]

_XSD = NAMESPACES["xsd"]
_CONVERSIONS: dict[str, Callable[[str], object]] = {
    _XSD + "integer": int,
    _XSD + "decimal": float,
    _XSD + "double": float,
    _XSD + "float": float,
    _XSD + "boolean": lambda written: written in ("true", "1"),
}


class Rows(list[Row]):
    """A list of dicts. IRIs and dates are strings, numbers are numbers, and unbound is None."""

    def __init__(self, columns: Sequence[str], rows: Iterable[Row] = ()) -> None:
        super().__init__(rows)
        self.columns = list(columns)

    def to_pandas(self) -> "pandas.DataFrame":
        """Returns the rows as a frame, which has its columns even if it is empty."""
        import pandas

        return pandas.DataFrame(list(self), columns=self.columns)


def rows_of_solutions(solutions: QuerySolutions, first: Sequence[str]) -> Rows:
    """Returns the rows with the columns of `first` first: Oxigraph sorts those of SELECT *."""
    names = [variable.value for variable in solutions.variables]
    columns = [name for name in dict.fromkeys([*first, *names]) if name in names]
    return rows_of_terms(columns, ([row[name] for name in columns] for row in solutions))


def rows_of_terms(columns: Sequence[str], terms: Iterable[Any]) -> Rows:
    return Rows(columns, (dict(zip(columns, map(_value, row), strict=False)) for row in terms))


def _value(term: object) -> object:
    if isinstance(term, Literal):
        try:
            return _CONVERSIONS.get(term.datatype.value, str)(term.value)
        except ValueError:
            return term.value
    if isinstance(term, NamedNode):
        return term.value
    return None if term is None else str(term)
