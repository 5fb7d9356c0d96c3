"""A function in a JavaScript, TypeScript or Python module."""

import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from fairvec.engines.bindings.arguments import Arguments, Compiled, UserCall
from fairvec.engines.bindings.settings import Settings
from fairvec.engines.bindings.transport import Hosted
from fairvec.engines.bundled import node_command
from fairvec_reference.inputs import Json

HOSTS = Path(__file__).with_name("hosts")
SUFFIXES = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".py")


class Module(Hosted):
    """It runs in the Node or the Python that the config names, or else in the usual one."""

    def compile(self, binding: Settings, arguments: Arguments) -> Compiled:
        place = self.either(binding, "module")
        path, call, number = place.file(), UserCall(binding.at("call"), arguments), len(self.bindings)
        self.bindings.append({"path": str(path), "source": call.source, "names": call.names})
        if path.suffix not in SUFFIXES:
            raise place.error(f"a module ends in one of {', '.join(SUFFIXES)}")
        if (is_python := path.suffix == ".py") != self._is_python:
            raise place.error("Python and JavaScript need an implementation each")
        return lambda values: {"binding": number, "given": call.given(values, long_integers=is_python)}

    def watcher(self) -> Json:
        """Have the host note what is hashed, before any module is loaded. Give the input that asks for those hashes."""
        self.bindings.append({"path": "", "source": "", "names": []})
        return {"binding": len(self.bindings) - 1, "given": []}

    @property
    def _is_python(self) -> bool:
        return self.either(self.first, "module").file().suffix == ".py"

    def command(self) -> Sequence[str]:
        named = self.settings.at("python" if self._is_python else "node").value
        words = [named] if isinstance(named, str) else named
        if self._is_python:
            return [*(words or [sys.executable]), str(HOSTS / "module_host.py")]
        usual = os.environ.get("FAIRVEC_NODE") or shutil.which("node")
        return [*(words or [usual or node_command()[0]]), str(HOSTS / "module-host.mjs")]
