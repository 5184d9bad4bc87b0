from tests.graph.conftest import folder, two_fields  # noqa: F401
