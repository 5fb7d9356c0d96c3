"""`check` and `validate`, as Python functions."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cached_property
from os import PathLike
from pathlib import Path

from fairvec.core.errors import FairvecError
from fairvec.core.schemes.catalogue import Scheme, SchemeLike
from fairvec.core.vectors.loading import load_suite
from fairvec.core.vectors.model import Suite
from fairvec.engines.base import Request
from fairvec.engines.limits import Limits
from fairvec.replay.check.advisory import spelled_out
from fairvec.replay.check.choosing import Setup
from fairvec.replay.check.config import Config, listed, read_config
from fairvec.replay.check.coverage import without_outputs
from fairvec.replay.check.fresh import salted
from fairvec.replay.check.report import Report
from fairvec.replay.check.run import Plan, run_check
from fairvec.replay.check.selection import Narrowing, Selection
from fairvec.replay.check.subject import SubjectLike
from fairvec_reference.inputs import Json

PathsLike = Sequence[str | PathLike[str]]


def validate(paths: PathsLike = (), *, schemes: Sequence[SchemeLike] = ()) -> Suite:
    """Check files against the schemas and the lint, and raise InvalidFiles with every fault."""
    return load_suite(paths, schemes)


class Check:
    """A run of `check`. An option replaces the config's value of the same name, except for the declarations.

    `arguments` is what a repeat command needs, besides the implementation, the scheme and the id.
    """

    def __init__(self, config: Config, options: Json, arguments: Sequence[str]) -> None:
        self.setup = setup = Setup(config, options)
        self._arguments = arguments
        self._narrowed = Narrowing(
            schemes=any(options.get(key) for key in ("vectors", "schemes")),
            vectors=any(options.get(key) for key in Selection._fields),
        )
        self._typed = [*map(setup.scheme, listed(options, "schemes"))]
        self.chosen = setup.chosen()
        if self._typed:  # one that has none of these schemes is no part of the run
            covering = [one for one in self.chosen if any(one.subject.covers(scheme.id) for scheme in self._typed)]
            self.chosen = covering or self.chosen
        known = config.values.get("known_failures")
        self.known_failures: Path | None = options.get("known_failures") or (known and config.folder / known)

    @contextmanager
    def warming_up(self) -> Iterator[None]:
        """Let the implementations get ready meanwhile, and stop them at the end."""
        chosen = any(listed(self.setup.config.values, key) for key in ("vectors", *Selection._fields))
        is_whole = not (chosen or any(self._narrowed) or self._schemes())
        with ExitStack() as started:
            for one in self.chosen:
                started.enter_context(closing(one.subject.implementation)).warm_up(whole_catalogue=is_whole)
            yield

    def _schemes(self) -> list[Scheme]:
        own = [scheme for one in self.chosen for scheme in one.subject.schemes]
        if all(one.subject.schemes for one in self.chosen) and len(self.chosen) < len(self.setup.entries):
            return own
        return [*self.setup.schemes("schemes"), *own]

    @cached_property
    def plan(self) -> Plan:
        """What is to be replayed, loaded and validated."""
        config, options = self.setup.config, self.setup.options
        paths = listed(options, "vectors") or [str(config.folder / one) for one in listed(config.values, "vectors")]
        schemes = self._typed or self._schemes()
        if options.get("vectors") and not self._typed and not all(one.subject.schemes for one in self.chosen):
            schemes = []
        suite = validate(paths, schemes=schemes)
        if not options.get("vectors"):
            suite = suite._replace(vectors=[*suite.vectors, *salted(suite, [one.subject for one in self.chosen])])
        selection = Selection(*(listed(options, key) or listed(config.values, key) for key in Selection._fields))
        selection.check_tags(suite.vectors)
        named = [] if options.get("vectors") and not self._typed else [*dict.fromkeys(one.id for one in schemes)]
        required = {name for one in self.chosen for name in one.subject.require if one.subject.covers(name)}
        if any(self._narrowed):  # a part of the usual run need not reach every scheme that the config requires
            required = {self.setup.scheme(name).id for name in listed(options, "require")}
        return Plan(suite, selection, named, self._arguments, sorted(required), options.get("times") or 1)

    def narrow(self, schemes: Collection[str]) -> None:
        """Leave all other schemes out of the plan."""
        plan = self.plan
        if len(vectors := [one for one in plan.suite.vectors if one.scheme in schemes]) < len(plan.suite.vectors):
            suite = Suite({name: plan.suite.schemes[name] for name in schemes}, vectors, plan.suite.files)
            self.plan = plan._replace(suite=suite, named=[one for one in plan.named if one in schemes], required=())
            self._narrowed = self._narrowed._replace(schemes=True)

    def inputs(self) -> Iterator[Path]:
        """Yield the files that the run reads, as far as it can tell."""
        yield from (*self.plan.suite.files, *(scheme.path for scheme in self.plan.suite.schemes.values()))
        yield from self.setup.files()

    def export(self, path: Path) -> int:
        """Write the requests for an engine that can only be handed a file, and count them."""
        from fairvec.engines.reply_file import export_requests

        schemes, vectors = self.plan.suite.schemes, self.plan.selection.apply(self.plan.suite.vectors)
        if not vectors:
            raise FairvecError("the filters chose no vector")
        twins = [spelled_out(schemes[one.scheme], one) for one in vectors if not schemes[one.scheme].strict]
        return export_requests((Request(one.scheme, one.op, one.input) for one in (*vectors, *twins) if one), path)

    def run(self, *, update_known_failures: bool = False, update_config: bool = False) -> Report:
        """Replay the plan, and excuse the known failures."""
        if update_config and self._narrowed.vectors:
            raise FairvecError(
                "--update-config goes with no filter: a few vectors cannot show what an engine never does"
            )
        if self.known_failures and not self.known_failures.exists() and not update_known_failures:
            raise FairvecError("no such file", self.known_failures, hint="--update-known-failures writes it")
        report, lacks = run_check(self.plan, [one.subject for one in self.chosen])
        if update_config:
            from fairvec.replay.check import updating

            if written := updating.update_config(self.setup, [*zip(self.chosen, lacks, strict=True)]):
                again = Check(read_config(written[0]), self.setup.options, self._arguments)
                report = again.run(update_known_failures=update_known_failures)
                return replace(report, notes=(*report.notes, written[1]))
        if self.known_failures:
            from fairvec.replay.check import known_failures as known

            if update_known_failures:
                known.update(self.known_failures, report, narrowed=self._narrowed)
            report = known.excuse(report, known.read_entries(self.known_failures), narrowed=self._narrowed)
        return replace(report, problems=(*report.problems, *without_outputs(report.results, self.plan.suite.vectors)))


def prepare(config: str | PathLike[str] | None, options: Json) -> Check:
    """Make a run from the keywords of `check`."""
    for name, given in options.items():
        if isinstance(given, str) and name != "known_failures":
            raise TypeError(f"{name} takes a list, such as [{given!r}]")
    paths, known = [*map(str, options.get("paths", ()))], options.get("known_failures")
    arguments = [*paths, *(word for field in options.get("ignore_fields", ()) for word in ("--ignore-field", field))]
    arguments += [*["--strict"] * bool(options.get("strict")), *(["--config", str(config)] if config else [])]
    options = {name: value for name, value in options.items() if value} | {
        "vectors": paths,
        "implementations": [{"object": one} for one in options.get("implementations", ())],
        "known_failures": known and Path(known),
    }
    return Check(read_config(Path(config) if config else None), options, arguments)


def check(
    paths: PathsLike = (),
    *,
    implementations: Sequence[SubjectLike] = (),
    schemes: Sequence[SchemeLike] = (),
    ops: Sequence[str] = (),
    tags: Sequence[str] = (),
    ids: Sequence[str] = (),
    skip_tags: Sequence[str] = (),
    ignore_fields: Sequence[str] = (),
    limits: Limits | None = None,
    require: Sequence[str] = (),
    known_failures: str | PathLike[str] | None = None,
    timeout: float | None = None,
    strict: bool = False,
    config: str | PathLike[str] | None = None,
    use: Sequence[str] = (),
) -> Report:
    """Replay the vectors under the paths, or the bundled ones, as `fairvec check` does.

    An implementation is a command, a function `answer(scheme, op, input)`, or a Command, Http or ReplyFile. With none,
    those of `config` are checked, or else the kit's own two. A run that cannot be made raises FairvecError.
    """
    options = dict(locals())
    with (job := prepare(options.pop("config"), options)).warming_up():
        return job.run()
