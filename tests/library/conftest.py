import pytest


@pytest.fixture
def project(project, monkeypatch):
    """The two pages take most of a small build's time, and these tests never open them."""
    for page in ("explorer", "trends"):
        monkeypatch.setattr(
            f"kg.publish.tasks.{page}",
            lambda generation, _, page=page: getattr(generation.staged, page).touch(),
        )
    return project
