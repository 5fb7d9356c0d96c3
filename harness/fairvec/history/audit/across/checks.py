"""Feed each block's rows to every check across rows."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from heapq import merge
from operator import itemgetter

from fairvec.core.schemes.catalogue import Scheme
from fairvec.history.audit.across.chain import SharedRounds
from fairvec.history.audit.across.finding import AuditFinding, Sightings
from fairvec.history.audit.across.nonces import HIDDEN, Nonces, Use, pair_key
from fairvec.history.audit.across.rotation import Rotation
from fairvec.history.audit.across.sharing import RoundIds
from fairvec.history.audit.judging.verdict import Drawn, Trace
from fairvec.history.audit.tally import BlockTally
from fairvec.records.reading.opening import Places
from fairvec.records.seeds import SeedTable, opens


class Across:
    """The state of the checks across rows. `schemes` grows as rows name them."""

    def __init__(self, schemes: Mapping[str, Scheme], seeds: SeedTable, places: Places) -> None:
        self._schemes, self._seeds, self._places = schemes, seeds, places
        self.nonces = Nonces()
        self.rotation = Rotation(seeds.stated, places)
        self.round_ids = RoundIds(places)
        self.shared: dict[str, SharedRounds] = {}
        self._hidden: set[str] = set()
        self._revealed: dict[str, str] = {}
        """By commitment, the seeds that `nonces` does not hold, or that cannot be hashed again without their salt."""

    def add(self, judged: Sequence[Trace], tally: BlockTally, with_commitments: bool) -> Counter[Drawn]:
        """Take a block's rows, and count the rounds that were judged singly. A round that bets share counts once."""
        singly, drawn = [], Counter[Drawn]()
        for line, _, commitment, server_seed, client_seed, nonce, *_, round_drawn in judged:
            if nonce is not None:
                singly.append(Use(line, pair_key(server_seed, commitment, client_seed), nonce))
                if round_drawn:
                    drawn[round_drawn] += 1
        self.nonces.add(singly, tally.uses)
        salted = {name for name, one in self._schemes.items() if one.engine.hashing.commitment_names != {"server_seed"}}
        for trace in merge(judged, tally.traces, key=itemgetter(0)):
            if with_commitments and trace.server_seed and (trace.nonce is None or trace.scheme in salted):
                self._revealed[trace.commitment] = trace.server_seed
            if trace.game_id and "chain" not in self._schemes[trace.scheme].definition:
                self.round_ids.add(trace)
            if trace.nonce is not None:
                if trace.next_commitment is not None or trace.player is not None:
                    self.rotation.add(trace)
            elif not trace.server_seed:
                self._hidden.add(trace.commitment)
            elif self._shared(trace.scheme).add(trace) and trace.drawn:
                drawn[trace.drawn] += 1
        return drawn

    def _shared(self, scheme: str) -> SharedRounds:
        if scheme not in self.shared:
            self.shared[scheme] = SharedRounds(self._schemes[scheme], self._places)
        return self.shared[scheme]

    def reveal(self, others: Iterable[str]) -> bool:
        """Give the seed table each seed, of the rows or of `others`, that some row lacked. Tell whether any did."""
        keys = self.nonces.server_seeds()
        hidden = self._hidden | {key[1:].decode() for key in keys if key.startswith(HIDDEN)}
        texts = {*others, *(key.decode() for key in keys if not key.startswith(HIDDEN))}
        engines = {str(one.definition["commitment"]): one.engine for one in self._schemes.values()}.values()
        self._seeds.add(seed for engine in engines for seed in texts if opens(engine, seed, {}) in hidden)
        self._seeds.state({one: self._revealed[one] for one in hidden & self._revealed.keys()})
        return any("server_seed" in self._seeds.index(engine).get(one, ()) for engine in engines for one in hidden)

    def findings(self) -> list[AuditFinding]:
        """Finish the checks of seeds and nonces."""
        conflicts = Sightings()
        for line, message in self._seeds.conflicts([one.engine for one in self._schemes.values()]):
            conflicts.add(line, message)
        title = "Entries of the table of seeds that contradict an earlier one"
        return [
            *conflicts.finding("conflicting-seeds", "failure", title),
            *self.nonces.findings(),
            *self.rotation.findings(),
            *self.round_ids.findings(),
        ]
