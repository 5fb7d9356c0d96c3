"""The two implementations that come with the kit."""

import os
import shutil

from fairvec.core.data import data_path
from fairvec.core.errors import FairvecError
from fairvec.engines.base import DEFAULT_TIMEOUT, Implementation
from fairvec.engines.in_process import Reference
from fairvec.engines.process import Command, OwnCommand

BUNDLED = ("python", "node")


def python_reference() -> Reference:
    """Give the Python reference."""
    return Reference()


def _packaged_node() -> str | None:
    try:
        import nodejs
    except ImportError:  # it has no build for some platforms
        return None
    return str(nodejs.path)


def node_command() -> list[str]:
    """Give the command of the Node adapter, on FAIRVEC_NODE, else the Node of `nodejs-bin`, else that on PATH."""
    if not (executable := os.environ.get("FAIRVEC_NODE") or _packaged_node() or shutil.which("node")):
        raise FairvecError("no Node was found", hint="Put Node 18.4 or later on PATH, or name it in FAIRVEC_NODE")
    return [executable, str(data_path("reference", "node", "src", "adapter.mjs"))]


def node(timeout: float = DEFAULT_TIMEOUT, name: str = "") -> Command:
    """Give the Node implementation."""
    command = OwnCommand(node_command(), name=name or "node", timeout=timeout)
    command.arguments = ("--use", "node")
    return command


def bundled(which: str, timeout: float = DEFAULT_TIMEOUT, name: str = "") -> Implementation:
    """Give one of BUNDLED, under its own name or another."""
    return Reference(name) if which == "python" else node(timeout, name)
