"""Writing a file so that it is either whole or as it was."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from hexfront.errors import BadFile


def write_atomically(path: Path, data: bytes) -> None:
    """Makes missing folders. A kill or a full disk leaves the old file whole. Raises BadFile."""
    target = Path(os.path.realpath(path))  # through a link, not over it
    draft = target.parent / f".{secrets.token_hex(8)}.part"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise BadFile(f"{path}: cannot be written: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            draft.unlink()
