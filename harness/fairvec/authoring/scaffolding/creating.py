"""Create several new files: all of them, or none."""

import os
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from fairvec.core.errors import FairvecError, InvalidFiles

_NOTHING = "Nothing was written"
_HINT = f"{_NOTHING}. Name a new folder, as in `fairvec init --language LANGUAGE conformance`"


def create_all(folder: Path, files: Mapping[str, bytes]) -> None:
    """Write files under a folder, replacing nothing, and take them all back if one cannot be written."""
    obstacles = sorted({obstacle for name in files for obstacle in _obstacles(folder / name)})
    if obstacles:
        hints = {obstacles[-1]: _HINT}
        raise InvalidFiles([FairvecError("it is in the way", path, hint=hints.get(path, "")) for path in obstacles])
    with ExitStack() as undo:
        for name, content in files.items():
            try:
                _create(folder / name, content, undo)
            except OSError as error:
                raise FairvecError(f"cannot write it: {error.strerror}", folder / name, hint=_NOTHING) from None
        undo.pop_all()


def _obstacles(path: Path) -> list[Path]:
    """List what stands where the file must go, or where one of its folders must; a broken link counts."""
    taken = [parent for parent in path.parents if os.path.lexists(parent) and not parent.is_dir()]
    return [path] if os.path.lexists(path) else taken


def _create(path: Path, content: bytes, undo: ExitStack) -> None:
    for parent in reversed(path.parents):
        if not parent.is_dir():
            parent.mkdir()
            undo.callback(_remove_if_empty, parent)
    with path.open("xb") as file:  # "x" also spares a file that appeared since the look for obstacles
        undo.callback(path.unlink)
        file.write(content)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()
