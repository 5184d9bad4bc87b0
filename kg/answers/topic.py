"""From the name that a user types to the one node that is meant."""

from kg.answers.answers import answer
from kg.answers.questions import Question
from kg.folder import Generation


def example_topic(generation: Generation, question: Question) -> str | None:
    """The id of the commonest baseline or, for a question about a task, the commonest task."""
    counted_by = "kg:baselineCount" if question.argument == "NAME" else "a kg:Task ; kg:useCount"
    query = f"SELECT ?it {{ ?it {counted_by} ?papers }} ORDER BY DESC(?papers) LIMIT 1"
    base = generation.settings.base
    return next((row["it"].removeprefix(base) for row in answer(generation, query)), None)
