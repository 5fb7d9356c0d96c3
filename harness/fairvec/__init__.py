"""A conformance kit for provably fair games (docs/python.md).

Each name is imported when it is first used, so that no command pays for another's libraries.
"""

from importlib import import_module

TYPE_CHECKING = False  # importing `typing` would slow every run of pytest, which loads this package for its plugin
if TYPE_CHECKING:
    from fairvec.authoring.adding.api import add_vector as add_vector
    from fairvec.authoring.exporting import export_vectors as export_vectors
    from fairvec.authoring.generating.api import generate as generate
    from fairvec.authoring.mining.api import mine as mine
    from fairvec.core.errors import FairvecError as FairvecError
    from fairvec.core.errors import InvalidInput as InvalidInput
    from fairvec.core.schemes.catalogue import bundled_ids as bundled_ids
    from fairvec.core.schemes.catalogue import load_scheme as load_scheme
    from fairvec.engines.http import Http as Http
    from fairvec.engines.process import Command as Command
    from fairvec.engines.reply_file import ReplyFile as ReplyFile
    from fairvec.history.audit.api import audit as audit
    from fairvec.history.audit.reports.document import render_audit as render_audit
    from fairvec.history.audit.reports.report import AuditReport as AuditReport
    from fairvec.history.chain import follow_chain as follow_chain
    from fairvec.history.identify.search import identify as identify
    from fairvec.history.verify.verdict import verify as verify
    from fairvec.pricing.article import educational_sequence as educational_sequence
    from fairvec.pricing.article import paytable as paytable
    from fairvec.pricing.article import simulate as simulate
    from fairvec.pricing.ladder import ladder as ladder
    from fairvec.pricing.odds import odds as odds
    from fairvec.pricing.simulation import run_ledger as run_ledger
    from fairvec.replay.check.api import check as check
    from fairvec.replay.check.api import validate as validate
    from fairvec.replay.check.report import Report as Report
    from fairvec.replay.check.report import Result as Result
    from fairvec.replay.fuzz.run import fuzz as fuzz
    from fairvec.replay.reports.diffing import diff_reports as diff_reports
    from fairvec.replay.reports.formats import render as render
    from fairvec.replay.reports.stored import read_report as read_report

__version__ = "0.1.0"

_HOMES = {
    "Http": "engines.http",
    "Command": "engines.process",
    "ReplyFile": "engines.reply_file",
    "audit": "history.audit.api",
    "render_audit": "history.audit.reports.document",
    "AuditReport": "history.audit.reports.report",
    "check": "replay.check.api",
    "validate": "replay.check.api",
    "Report": "replay.check.report",
    "Result": "replay.check.report",
    "FairvecError": "core.errors",
    "InvalidInput": "core.errors",
    "fuzz": "replay.fuzz.run",
    "identify": "history.identify.search",
    "educational_sequence": "pricing.article",
    "paytable": "pricing.article",
    "simulate": "pricing.article",
    "ladder": "pricing.ladder",
    "odds": "pricing.odds",
    "run_ledger": "pricing.simulation",
    "mine": "authoring.mining.api",
    "diff_reports": "replay.reports.diffing",
    "render": "replay.reports.formats",
    "read_report": "replay.reports.stored",
    "bundled_ids": "core.schemes.catalogue",
    "load_scheme": "core.schemes.catalogue",
    "follow_chain": "history.chain",
    "add_vector": "authoring.adding.api",
    "export_vectors": "authoring.exporting",
    "generate": "authoring.generating.api",
    "verify": "history.verify.verdict",
}

if not TYPE_CHECKING:  # a type checker goes by the imports above, and must not take every name for valid
    __all__ = list(_HOMES)

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'fairvec' has no attribute {name!r}")
        return getattr(import_module(f"fairvec.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *_HOMES})
