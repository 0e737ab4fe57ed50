"""The encodings in which people save text."""

# Left to choose among all encodings, chardet garbles short files with accented names.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def encoding_of(content: bytes) -> str | None:
    """None if it is not text."""
    import chardet

    return chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content) + 1)["encoding"]
