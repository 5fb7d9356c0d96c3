"""Plan a new project's files, and say what to do with them."""

import os
import shlex
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from fairvec.authoring.scaffolding.creating import create_all
from fairvec.authoring.scaffolding.languages import LANGUAGES
from fairvec.core.data import data_path
from fairvec.core.files.yaml_text import quoted
from fairvec.core.text import printable

CONFIG = "fairvec.yaml"
WORKFLOW = ".github/workflows/fairvec.yml"
ACTION_PLACEHOLDER = "OWNER/fairvec@REF"


class Project(NamedTuple):
    """The files that were written, by their paths within the folder, and the next steps as text."""

    files: tuple[str, ...]
    steps: str


def facts_about(folder: Path) -> dict[str, object]:
    """Give what the templates need to know of a project's folder."""
    here = Path(os.path.realpath(folder))
    # Outside a Git repository, the folder is taken to become one.
    repository = next((one for one in (here, *here.parents) if os.path.lexists(one / ".git")), here)
    return {
        "config": CONFIG,
        "workflow": WORKFLOW,
        "placeholder": ACTION_PLACEHOLDER,
        "folder": None if here == Path.cwd() else folder,
        "working_directory": here.relative_to(repository).as_posix(),
        "repository": None if repository == here else repository,
    }


def create_project(language: str, folder: Path) -> Project:
    """Write an example adapter, its config and a CI job into a folder, or nothing if a file is in the way."""
    example = LANGUAGES[language]
    facts = facts_about(folder) | {"name": language, "example": example}
    copied = (example.loop, example.engine, *example.build_files)
    files = {name: data_path("examples", language, name).read_bytes() for name in copied}
    files[CONFIG] = rendered("config.yaml.j2", facts).encode()
    files[WORKFLOW] = rendered("workflow.yml.j2", facts).encode()
    steps = rendered("steps.txt.j2", facts)
    create_all(folder, files)
    return Project(tuple(files), steps)


def rendered(template: str, facts: dict[str, object]) -> str:
    """Fill one of the templates."""
    loader = PackageLoader(__package__)
    templates = Environment(loader=loader, undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    templates.filters.update(shell_path=_shell_path, workflow_text=_workflow_text)
    return templates.get_template(template).render(facts)


def _shell_path(path: Path) -> str:
    """Write a path as one word of a command, which cannot be taken for an option."""
    return printable(shlex.quote(f"./{path}" if str(path).startswith("-") else str(path)))


def _workflow_text(text: str) -> str:
    """Write text as a YAML string in which GitHub finds no expression to evaluate."""
    return quoted(text.replace("${{", "${{ '${{' }}"), in_ascii=True)
