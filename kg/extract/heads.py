"""What the encoder's outputs mean. Training and decoding both follow this."""

from kg.records import (
    ENTITY_TYPES,
    RELATION_TYPES,
    RESULT_KINDS,
    RESULT_PARTS,
    ROLES,
    SENTENCE_KINDS,
)

OUTSIDE, BEGIN, INSIDE, LAST, UNIT = range(5)

# Classes on every piece. Value 0 is "no result starts here".
PIECE_HEADS = {
    "tag": 5,
    "type": len(ENTITY_TYPES),
    "role": len(ROLES),
    "kind": len(SENTENCE_KINDS),
    "value": 1 + len(RESULT_KINDS),
}

# Scores on every ordered pair of anchors. An anchor is a mention, a value, or [CLS] for "none".
PAIR_HEADS = (*RELATION_TYPES, *RESULT_PARTS, "same")
RELATION_HEADS = slice(0, len(RELATION_TYPES))
SLOT_HEADS = slice(len(RELATION_TYPES), len(RELATION_TYPES) + len(RESULT_PARTS))
SAME_HEAD = PAIR_HEADS.index("same")

TITLE_SENTENCE = -1
