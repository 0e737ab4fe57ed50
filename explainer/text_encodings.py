"""The encodings in which people save text."""

# Left to choose among all encodings, chardet garbles short files with accented names.
ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]


def encoding_of(content: bytes) -> str | None:
    """None if it is not text."""
    import chardet

    # The first accent may lie far into a file, but more plain ASCII would only slow chardet down.
    enough = 10_000 if content.isascii() else len(content)
    return chardet.detect(content, include_encodings=ENCODINGS, max_bytes=enough)["encoding"]
