import weakref

import kg
from kg.workers.machine import put_off_garbage
from tests.stand_in.project import papers


class Cycle:
    def __init__(self):
        self.itself = self


def test_a_fetch_from_python_frees_what_its_build_has_put_off(project, monkeypatch):
    project.build(papers(2))
    left = []

    def into_graph(*_):
        left.append(weakref.ref(Cycle()))
        put_off_garbage()

    monkeypatch.setattr("kg.fetching.into_graph", into_graph)
    kg.open().fetch("arxiv", "parsing")
    assert left[0]() is None
