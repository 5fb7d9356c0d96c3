"""Audit a bet history."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, Literal

from fairvec.bulk import available
from fairvec.core.errors import INSTALL_BULK, FairvecError
from fairvec.core.parallel import cores
from fairvec.core.schemes.catalogue import Scheme, SchemeLike, load_scheme
from fairvec.history.audit.concluding import Conclusion
from fairvec.history.audit.judging.verdict import RowVerdict
from fairvec.history.audit.options import (
    DEFAULT_MAX_GAP,
    DEFAULT_MAX_LINKS,
    AuditOptions,
    as_text,
    read_mapping,
    write_mapping,
)
from fairvec.history.audit.passes import Means, Passes, Progress
from fairvec.history.audit.reports.report import AuditReport, InputFile
from fairvec.records.reading.opening import HistoryFile, Source, list_files


def _with_mapping(options: AuditOptions, saved: Mapping[str, Any]) -> AuditOptions:
    """Fill in what the options leave open."""
    for name, value in saved.items():
        own = getattr(options, name)
        merged = {key: as_text(one) for key, one in value.items()} | own if isinstance(value, dict) else own or value
        options = replace(options, **{name: merged})
    return options


def audit(
    source: Source | Sequence[Source],
    scheme: SchemeLike | Sequence[SchemeLike] = (),
    *,
    params: Mapping[str, object] | None = None,
    columns: Mapping[str, str | int] | None = None,
    sheet: str | None = None,
    records: str | None = None,
    decimal_mark: Literal[".", ","] | None = None,
    mapping: str | PathLike[str] | None = None,
    save_mapping: str | PathLike[str] | None = None,
    server_seed: str | None = None,
    client_seed: str | None = None,
    commitment: str | None = None,
    seeds: Source | None = None,
    seeds_columns: Mapping[str, str | int] | None = None,
    seeds_sheet: str | None = None,
    terminating_hash: str | None = None,
    max_gap: int = DEFAULT_MAX_GAP,
    max_links: int = DEFAULT_MAX_LINKS,
    allow_not_compared: bool = False,
    bulk: bool | None = None,
    jobs: int | None = None,
    processes: bool = False,
    on_row: Callable[[RowVerdict], object] | None = None,
    on_progress: Progress | None = None,
    on_advice: Callable[[str], object] | None = None,
) -> AuditReport:
    """Replay every bet of a history, given as paths, folders or binary streams, and check its rows against each other.

    The keywords are the options of `fairvec audit` (docs/audit.md). `bulk` is by default chosen by the history's size.
    `processes` lets the reference use `jobs` processes, for which a script needs the guard `if __name__ == ...`.
    At the end, `on_row` is given each row that does not match, in order. Raises FairvecError if no audit can be made.
    """
    if bulk and not available():
        raise FairvecError("the bulk extra is not installed", hint=f"Run {INSTALL_BULK}")
    options = AuditOptions(
        paths=list(source) if isinstance(source, list | tuple) else [source],  # type: ignore[list-item]
        schemes=[load_scheme(one) for one in ([scheme] if isinstance(scheme, Scheme | str | PathLike) else scheme)],
        params={name: as_text(value) for name, value in (params or {}).items()},
        columns={name: as_text(value) for name, value in (columns or {}).items()},
        sheet=sheet,
        records=records,
        decimal_mark=decimal_mark,
        server_seed=server_seed,
        client_seed=client_seed,
        commitment=commitment,
        seeds=seeds,
        seeds_columns={name: as_text(value) for name, value in (seeds_columns or {}).items()},
        seeds_sheet=seeds_sheet,
        terminating_hash=terminating_hash,
        max_gap=max_gap,
        max_links=max_links,
        allow_not_compared=allow_not_compared,
    )
    options = _with_mapping(options, read_mapping(Path(mapping))) if mapping else options
    sources, unread = list_files(options.paths, without=filter(None, (seeds, mapping, save_mapping)))
    with ExitStack() as stack:
        files = [HistoryFile(one, stack, index) for index, one in enumerate(sources)]
        means = Means(bulk, jobs or cores(), processes, on_row is not None, on_progress, on_advice)
        passes, table = Passes(options, files, means, stack), None if seeds is None else HistoryFile(seeds, stack)
        if table:
            passes.read_seeds(table)
        ledger = passes.run()
        roles = [*((one, "bets") for one in files), *([(table, "seeds")] if table else [])]
        inputs = [InputFile(one.name, role, one.size, one.sha256()) for one, role in roles]
        if save_mapping:
            write_mapping(options, Path(save_mapping))
        return Conclusion(options, passes, ledger, (table or files[0]).name).report(inputs, unread, on_row)
