import pytest

from tests.link.papers import READING, SAFETY, paper

HUB = "Ou large language models|LLMs"


@pytest.fixture(scope="session")
def two_fields():
    """Tuning and driving, which share a hub, and a dataset by way of one paper."""
    tuning = ["Mu LoRA", "Mu instruction tuning", "Du GSM8K", "Ou Qwen3-8B"]
    driving = ["Du nuScenes", "Tu motion forecasting", "Eu collision rate", "Mu occupancy grids"]
    return [
        *(paper(f"t{n}", HUB, *tuning[: 3 + n % 2], year=2020 + n, about=f"Run {n}.")
          for n in range(6)),
        *(paper(f"d{n}", HUB, *driving[: 3 + n % 2], about=f"Drive {n}.") for n in range(6)),
        paper(
            "bridge", "Mn Gated Residual Tuning|GateTune", "Mb LoRA", "Du nuScenes", "Ou Qwen3",
            relations=[(0, "outperforms", 1), (0, "evaluatedOn", 2)],
            title="Gates & roads", authors=("A. One",),
        ),
        paper("em1", "Eu exact match|EM", "Cu risk landscape|risk surface", about=READING),
        paper("em2", "Cu emergent misalignment|EM", "Cu risk landscape", about=SAFETY),
        paper("em3", "Eu EM", "Cu risk surface", about=READING[:44]),
        paper("alone", "Tu scene generation", "Tu generative scenes", year=None),
    ]  # fmt: skip


@pytest.fixture(scope="session")
def folder(graph_of, two_fields):
    return graph_of(two_fields)
