"""The safetensors layout, for float32 arrays: the length of a header, the header as JSON, then the numbers.

The library of that name is compiled, and models must also open in a browser that has NumPy alone.
"""

import json
from collections.abc import Mapping

import numpy as np

from explainer.errors import InputError
from explainer.models.model import Floats32

_LENGTH_BYTES = 8
_METADATA = "__metadata__"


def pack(tensors: Mapping[str, Floats32], metadata: Mapping[str, str]) -> bytes:
    header: dict[str, object] = {_METADATA: metadata}
    numbers = b""
    for name, array in tensors.items():
        offsets = [len(numbers), len(numbers) + array.nbytes]
        header[name] = {"dtype": "F32", "shape": array.shape, "data_offsets": offsets}
        numbers += array.astype("<f4").tobytes()
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % _LENGTH_BYTES)  # so that the numbers start at a round position
    return len(text).to_bytes(_LENGTH_BYTES, "little") + text + numbers


def read_metadata(content: bytes) -> dict[str, str]:
    """Raises ValueError if the content is not in this layout."""
    header, _ = _header_and_numbers(content)
    match header.get(_METADATA) or {}:
        case dict(metadata) if all(isinstance(text, str) for text in metadata.values()):
            return metadata
    raise ValueError("The metadata is not text.")


def read_tensor(content: bytes, name: str) -> Floats32 | None:
    """None if there is no tensor of that name."""
    header, numbers = _header_and_numbers(content)
    match header.get(name):
        case None:
            return None
        case {"dtype": "F32", "shape": list(shape), "data_offsets": [int(start), int(end)]}:
            try:
                return np.frombuffer(numbers[start:end], dtype="<f4").reshape(shape)
            except (TypeError, ValueError, OverflowError):
                raise InputError(f"Its {name} tensor is cut short, or has the wrong shape.") from None
    raise InputError(f"Its {name} tensor does not hold 32-bit floats.")


def _header_and_numbers(content: bytes) -> tuple[dict[str, object], bytes]:
    end = _LENGTH_BYTES + int.from_bytes(content[:_LENGTH_BYTES], "little")
    header = json.loads(content[_LENGTH_BYTES:end])
    if not isinstance(header, dict):
        raise ValueError("The header is not a JSON object.")
    return header, content[end:]
