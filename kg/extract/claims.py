"""`kg_claims` gives each sentence its kind.

It sets `doc._.kg_sentences` and the span group `kg_claims`.
"""

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc

from kg.extract.annotations import token_span
from kg.extract.calibration import logit
from kg.extract.encoder import Reading
from kg.records import CLAIM_KINDS, SENTENCE_KINDS, Sentence

_IS_CLAIM = np.array([kind in CLAIM_KINDS for kind in SENTENCE_KINDS])
_LEAST_CLAIM = 0.6  # above a half, as a wrong claim costs more than a missing one


@Language.component(
    "kg_claims", requires=["doc._.kg_reading", "token.is_sent_start"], assigns=["doc.spans"]
)
def claims(doc: Doc) -> Doc:
    reading: Reading | None = doc._.kg_reading
    doc.spans["kg_claims"] = []
    if reading is None:
        return doc
    shift, sentences = reading.text.abstract_start, []
    for span in doc.sents:
        at = reading.pieces.between(max(shift, span.start_char), span.end_char)
        if not at:
            continue
        chances = reading.chances["kind"][at.start : at.stop].sum(axis=0) / len(at)
        # First whether it is a claim, since four kinds split that vote between them.
        best = (chances * ((chances @ _IS_CLAIM > _LEAST_CLAIM) == _IS_CLAIM)).argmax()
        confidence = reading.calibration.confidence(
            "sentence", {"kind": logit(float(chances[best]))}
        )
        start, end = int(reading.pieces.starts[at[0]]), int(reading.pieces.ends[at[-1]])
        sentences.append(
            Sentence(start - shift, end - shift, SENTENCE_KINDS[best], confidence or 0.0)
        )
        if _IS_CLAIM[best]:
            doc.spans["kg_claims"].append(token_span(doc, start, end, SENTENCE_KINDS[best]))
    doc._.kg_sentences = tuple(sentences)
    return doc
