"""Finish the checks of an audit, and make its report, which holds the server seed of no bet that may be open."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from fairvec.core.schemes.catalogue import Scheme
from fairvec.history.audit import coverage
from fairvec.history.audit.across.finding import AuditFinding, Example
from fairvec.history.audit.judging.diagnosing import Diagnosis
from fairvec.history.audit.judging.verdict import REASONS, RowStatus, RowVerdict
from fairvec.history.audit.ledger import AuditLedger
from fairvec.history.audit.options import WITHHELD, AuditOptions
from fairvec.history.audit.passes import Passes
from fairvec.history.audit.reports.report import AuditReport, InputFile, MoneyError, Reason, SchemeUsed
from fairvec.history.audit.statistics.chance import far_from_chance
from fairvec.history.audit.statistics.counting import SchemeCounts, counting_of
from fairvec.history.audit.statistics.summary import summarise
from fairvec.history.record import file_hash, today
from fairvec.history.slips import salt_advice
from fairvec.records.columns.layout import deciding_params
from fairvec_reference.decimals import exact_text

_EXPOSED = "Rows whose commitment is the HMAC's key, so that a player could compute every round in advance"
_SEVERITIES = ("failure", "incomplete", "note")
NEARLY_ALL, FEW = 0.8, 0.05


class Conclusion:
    """The end of one audit."""

    def __init__(self, options: AuditOptions, passes: Passes, ledger: AuditLedger, seeds_file: str) -> None:
        self._options, self._passes, self._ledger, self._seeds_file = options, passes, ledger, seeds_file
        self._unsettled = {seed.strip().lower() for seed in ledger.unsettled}
        self._rows: Counter[tuple[RowStatus, str]] = Counter()
        for (status, reason, _), times in ledger.statuses.items():
            self._rows[status, reason] += times
        self._has_mismatch = any(status == "mismatch" for status, _ in self._rows)

    def _is_secret(self, seed: str | None) -> bool:
        return (seed or "").strip().lower() in self._unsettled

    def public(self, row: RowVerdict) -> RowVerdict:
        """Give a row as an output has it: with its file and its line there, and no seed that may be in use."""
        file, line = self._ledger.places.split(row.line)
        given = row.input
        if given and self._is_secret(given["server_seed"]):
            texts = self._ledger.schemes[row.scheme].engine.hashing.commitment_names
            given = {name: one for name, one in given.items() if name != "server_seed"}
            if "params" in given:
                given["params"] = {name: one for name, one in given["params"].items() if name not in texts}
        return row._replace(line=line, file=file, input=given)

    def _placed(self, finding: AuditFinding) -> AuditFinding:
        def placed(example: Example) -> Example:
            if finding.kind == "conflicting-seeds":
                return example._replace(line=self._ledger.places.split(example.line)[1], file=self._seeds_file)
            file, line = self._ledger.places.split(example.line)
            return example._replace(line=line, file=file)

        return finding._replace(examples=tuple(map(placed, finding.examples)))

    def _end_of(self, scheme: Scheme) -> str | None:
        return self._options.terminating_hash or scheme.definition.get("chain", {}).get("terminating_hash")

    def _wrong_salt(self, name: str, findings: Sequence[AuditFinding]) -> list[AuditFinding]:
        """Suspect the salt where the chain holds and nearly every result is wrong."""
        own = Counter({key[:2]: times for key, times in self._ledger.statuses.items() if key[2] == name})
        wrong, games = own["mismatch", "multiplier"] + own["mismatch", "outcome"], self._ledger.across.shared[name]
        if (
            not games.is_chain
            or wrong < NEARLY_ALL * own.total()
            or any(one.kind == "chain-broken" for one in findings)
        ):
            return []
        title = f"Wrong results of {name}, though its hashes are in order, so the salt is the first suspect"
        advice = salt_advice(games.scheme, next(iter(games.salts)))
        return [AuditFinding("salt-suspect", "note", title, wrong, advice=advice)]

    def _hash_for_seed(self) -> Iterator[AuditFinding]:
        """Suspect the column of server seeds where no commitment vouches for it, and nearly every result is wrong."""
        ledger = self._ledger
        wrong, is_vouched = (
            ledger.count("outcome", "multiplier"),
            any("commitment" in one for _, one in ledger.compared),
        )
        if ledger.across.nonces and not is_vouched and wrong >= NEARLY_ALL * ledger.rows:
            title = "Wrong results with no commitment, so the first suspect is a hash in the column of server seeds"
            advice = "If so, write --column commitment=HEADER, and give the revealed seeds with --seeds FILE."
            yield AuditFinding("seed-suspect", "note", title, wrong, advice=advice)

    def _defaults(self, name: str) -> Iterator[AuditFinding]:
        """Name the params whose defaults stood in for a missing column, in a scheme with wrong results."""
        engine = self._ledger.schemes[name].engine
        wrong = {
            field
            for rows in self._ledger.examples.values()
            for row in rows
            if row.scheme == name
            for field in row.expected or ()
        }
        for param in sorted(deciding_params(engine, wrong & engine.fields.keys()) - self._passes.setup.expected(name)):
            if wrong - {"commitment"} and (default := engine.inputs.known[param].default) is not None:
                advice = f"If the bets had another, give --column {param}=HEADER or --param {param}=VALUE."
                title = f"Params of {name} that no column gives, so that {param} is taken as {default}"
                yield AuditFinding("param-default", "note", title, 1, advice=advice)

    def _further_bets(self, name: str) -> int:
        """Count the rows whose seeds an earlier row has, in a scheme with neither a nonce nor a chain."""
        games, statuses = self._ledger.across.shared.get(name), self._ledger.statuses
        return max(statuses["match", "", name] - len(games), 0) if games and not games.is_chain else 0

    def _seeds_again(self, name: str) -> Iterator[AuditFinding]:
        """Doubt such rows if most bets have seeds of their own, and no id shows that rounds are shared."""
        across, further = self._ledger.across, self._further_bets(name)
        if further and further < len(across.shared[name]) and not across.round_ids.cover(name):
            title = f"Bets of {name} that have the seeds of another, though most have their own"
            advice = (
                "They have that bet's result too. If players share rounds, name those with --column game_id=HEADER."
            )
            yield AuditFinding("round-shared-unclear", "incomplete", title, further, advice=advice)

    def _starts_of_lists(self) -> Iterable[AuditFinding]:
        """Note the rows that stop a list early. Where that is rare, they may have lost an item."""
        ledger, title = self._ledger, "Rows that give the start of a list, and match in that"
        if all(times >= FEW * ledger.statuses["match", "", name] for name, times in ledger.started.items()):
            return ledger.partial.finding("list-start", "note", title)
        advice = "Nearly all other rows give the whole list. Get the items that these lack."
        return ledger.partial.finding("list-cut", "incomplete", title, advice)

    def _findings(self) -> Iterator[AuditFinding]:
        ledger, options = self._ledger, self._options
        yield from ledger.exposed.finding("seed-exposed", "failure", _EXPOSED)
        yield from (*ledger.across.findings(), *self._passes.repeats.findings(), *self._hash_for_seed())
        yield from self._passes.hashes.findings() if self._passes.hashes else ()
        for name, games in sorted(ledger.across.shared.items()):
            found = games.findings(self._end_of(games.scheme), options.max_gap, options.max_links, self._has_mismatch)
            yield from (*self._wrong_salt(name, found), *found)
        for name in sorted(ledger.schemes):
            yield from (*self._defaults(name), *self._seeds_again(name))
        yield from self._starts_of_lists()

    def _against_chance(self, counts: Mapping[str, SchemeCounts]) -> dict[str, list[AuditFinding]]:
        """Test each scheme that can be. Wrong or unreadable rows are not counted, so the rest would look picked."""
        if any(status in ("mismatch", "unreadable") and reason != "unknown-scheme" for status, reason in self._rows):
            return {}
        schemes, pairs = self._ledger.schemes, self._ledger.across.nonces.irregular
        partial = {
            name
            for (status, reason, name), rows in self._ledger.statuses.items()
            if status == "not-compared"
            and reason != "not-revealed"
            and name in counts
            and 1000 * rows > counts[name].drawn.total()
        }
        missing = {name: games.missing() for name, games in self._ledger.across.shared.items()}
        tests = {
            name: far_from_chance(
                counting_of(schemes[name].engine), one, pairs, missing.get(name, ()), len(counts), name not in partial
            )
            for name, one in counts.items()
        }
        return {name: found for name, found in tests.items() if found is not None}

    def _diagnoses(self, findings: Sequence[AuditFinding]) -> Iterator[Diagnosis]:
        ledger = self._ledger
        secrets = [seed for seed in ledger.evidence.seeds() if self._is_secret(seed)]
        for one in ledger.evidence.diagnoses(ledger.schemes):
            if not one.cause.faults and any(finding.kind == "salt-suspect" for finding in findings):
                continue
            summary = one.cause.summary
            for seed in secrets:
                summary = summary.replace(seed, WITHHELD)
            files, lines = zip(*map(ledger.places.split, one.lines), strict=True) if one.lines else ((), ())
            yield one._replace(cause=one.cause._replace(summary=summary), lines=lines, files=files)

    def _scheme_used(self, scheme: Scheme) -> SchemeUsed:
        games, known = self._ledger.across.shared.get(scheme.id), scheme.engine.inputs.known
        return SchemeUsed(
            scheme.id,
            scheme.definition.get("title", scheme.id),
            file_hash(scheme),
            next(iter(games.salts), None) if games else None,
            {name: text for name, text in self._options.params.items() if name in known},
        )

    def _money(self) -> list[MoneyError]:
        errors = sorted(self._ledger.errors.items())
        return [
            MoneyError(name, "overpaid" if over else "underpaid", exact_text(amount), rows)
            for (name, over), (amount, rows) in errors
        ]

    def _command(self, options: AuditOptions) -> str:
        return (replace(options, server_seed=WITHHELD) if self._is_secret(options.server_seed) else options).command()

    def report(
        self, inputs: Sequence[InputFile], unread: Sequence[str], on_row: Callable[[RowVerdict], object] | None
    ) -> AuditReport:
        """Make the report, and give `on_row` each row that does not match."""
        ledger, passes, rows = self._ledger, self._passes, self._rows
        used = coverage.used_columns(ledger, passes.setup)
        findings = [*self._findings(), *coverage.unchecked_columns(ledger, passes.empty, used)]
        findings += coverage.undrawn(ledger)
        counts = {name: one for name, one in sorted(ledger.counts.schemes.items()) if one.drawn and rows["match", ""]}
        by_chance = self._against_chance(counts) if all(one.severity != "failure" for one in findings) else {}
        findings += [finding for found in by_chance.values() for finding in found]
        for row in ledger.spooled() if on_row else ():
            on_row(self.public(row))  # type: ignore[misc]
        checked = coverage.checked(ledger)
        ends: Mapping[str, str | None] = {name: self._end_of(one) for name, one in ledger.schemes.items()}
        reasons = [
            Reason(*key, times, tuple(map(self.public, ledger.examples[key[1]])))
            for key, times in rows.items()
            if key[1]
        ]
        return AuditReport(
            inputs=tuple(inputs),
            unread_files=tuple(unread),
            schemes_used=tuple(self._scheme_used(one) for _, one in sorted(ledger.schemes.items())),
            match=rows["match", ""],
            reasons=tuple(sorted(reasons, key=lambda one: list(REASONS).index(one.reason))),
            findings=tuple(sorted(map(self._placed, findings), key=lambda one: _SEVERITIES.index(one.severity))),
            diagnoses=tuple(self._diagnoses(findings)),
            money=tuple(self._money()),
            checked=tuple(checked),
            checked_across=tuple(coverage.checked_across(ledger, bool(by_chance))),
            not_checked=tuple(coverage.not_checked(ledger, checked, ends, by_chance)),
            used_columns=used,
            ignored_columns=tuple(
                sorted({name for one in ledger.headers for name in one if name.strip()} - used.keys())
            ),
            statistics=tuple(
                summarise(counting_of(ledger.schemes[name].engine), one, bool(self._further_bets(name)))
                for name, one in counts.items()
            ),
            command=self._command(self._options),
            advice=passes.advice.text() if passes.advice else "",
            date=today(),
            allow_not_compared=self._options.allow_not_compared,
        )
