"""A model is a folder of six files. One is shipped; `kg train` writes others."""

import hashlib
from pathlib import Path

from kg.errors import KgError

SHIPPED = Path(__file__).parent / "model"
ENCODER, PAIRS, VOCABULARY, PHRASES, TERMS, CALIBRATION = FILES = (
    "encoder.onnx",
    "pairs.onnx",
    "vocab.txt",
    "phrases.npz",
    "terms.npz",
    "calibration.json",
)
# Raise this when the same weights would give another extraction, so that papers are read again.
DECODER_VERSION = 2


def model_folder(model: Path | str | None) -> Path:
    folder = Path(model) if model else SHIPPED
    if missing := [name for name in FILES if not (folder / name).is_file()]:
        if missing == [TERMS]:
            raise KgError(
                f"{folder} lacks {TERMS}, as a model does that an older kg trained. Run `kg train` "
                "on your labels again, or build with `--model shipped`."
            )
        cause = f"it lacks {missing[0]}" if folder.is_dir() else "there is no such folder"
        raise KgError(f"{folder} is not a model: {cause}. Name a folder that `kg train` wrote.")
    return folder


def model_id(model: Path | str | None = None) -> str:
    """Changes whenever an extraction might, and is the same wherever the folder lies."""
    digest = hashlib.sha256(str(DECODER_VERSION).encode())
    for name in FILES:
        digest.update((model_folder(model) / name).read_bytes())
    return digest.hexdigest()[:16]
