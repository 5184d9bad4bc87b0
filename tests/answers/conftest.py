from tests.rdf.field import field, on_field  # noqa: F401
