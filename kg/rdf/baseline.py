"""What a result was measured against."""

from kg.graph.evidence import result_sentence
from kg.records import Extraction, Result


def baseline(found: Extraction, result: Result) -> int | None:
    """Returns the rival that the sentence names. If it names two, the baseline is unknown."""
    index = result_sentence(found, result)
    if index is None:
        return None
    sentence = found.sentences[index]
    beaten = {relation.tail for relation in found.relations if relation.type == "outperforms"}
    rivals = [
        number
        for number, entity in enumerate(found.entities)
        if entity.role == "comparesWith" or number in beaten
        if entity.type != "Metric" and number not in (result.metric, result.dataset)
        if any(
            mention.field == "abstract" and sentence.start <= mention.start < sentence.end
            for mention in entity.mentions
        )
    ]
    return rivals[0] if len(rivals) == 1 and rivals[0] != result.system else None
