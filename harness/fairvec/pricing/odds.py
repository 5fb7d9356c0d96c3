"""The odds of any scheme."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod

from fairvec.core.schemes.catalogue import Scheme, SchemeLike, load_scheme
from fairvec.core.schemes.sampling import plain_values
from fairvec.core.schemes.texts import text_seeds
from fairvec.core.schemes.weaknesses import weaknesses
from fairvec.games.odds import Figures, SharedWork, Staking, price, staking
from fairvec.pricing.as_mapped import as_mapped, draw_sizes, is_biased
from fairvec.pricing.bias import Bias, mapping_bias
from fairvec.pricing.given import Number, decimal_text, protocol_params, within
from fairvec_reference import Engine, InvalidInput, Mistake
from fairvec_reference.inputs import Json, Param, Params, read_decimal

MAX_SETTINGS = 256
"""The most settings that are priced one by one when a required param is left out."""
MAX_EFFORT = 100
SHOWS = Fraction(1, 10**4)
"""A value that is likelier than it should be by this share can move a return in its printed digits."""
_Z_95 = Fraction("1.959964")


@dataclass(frozen=True, kw_only=True)
class Odds(Figures):
    """A scheme's odds. If a required param was left out, the figures are in `settings`, one for each of its values."""

    scheme: Scheme
    params: Json
    """The params that were given, and the defaults."""
    bias: Sequence[Bias] = ()
    is_biased: bool = False
    """Whether the mapping's bias may show in the figures, which take each draw as uniform."""
    biased_return: Fraction | None = None
    """If so, the return with that bias, where it can be had exactly."""
    weaknesses: Sequence[str] = ()
    settings: Sequence["Odds"] = ()

    @property
    def interval(self) -> tuple[Fraction, Fraction] | None:
        """For a sampled return: where the true one lies, with 95% confidence by the normal approximation."""
        if not self.sample or self.mean_return is None:
            return None
        margin = _Z_95 * Fraction(f"{float((self.variance or 0) / self.sample) ** 0.5:.3g}")
        return self.mean_return - margin, self.mean_return + margin


def _options(param: Param) -> Sequence[object]:
    if param.listed or param.kind in ("decimal", "text"):
        raise InvalidInput(param.name, "is required")
    return param.choices or (range(param.low, param.high + 1) if param.kind == "integer" else (False, True))


def _settings(engine: Engine, given: Json) -> list[Json]:
    """Fill in each value of the required params that are left out, and with them each risk."""
    left_out = [param for param in engine.inputs.known.values() if param.name not in given]
    varied = [param for param in left_out if param.required]
    varied += [param for param in left_out if varied and param.name == "risk" and param.choices and not param.required]
    options = {param.name: _options(param) for param in varied}
    if (count := prod(map(len, options.values()))) > MAX_SETTINGS:
        raise InvalidInput(varied[0].name, f"is required here: {count} settings pass the limit of {MAX_SETTINGS}")
    return [dict(zip(options, chosen, strict=True)) for chosen in product(*options.values())]


def _valid_settings(engine: Engine, given: Json) -> list[tuple[Json, Params]]:
    """Check each setting. An exit step can suit some and not others; it is refused only if it suits none."""
    known = engine.inputs.known
    for name in given.keys() - known.keys():  # before the one that it was meant for is missed
        engine.inputs.params({name: given[name]})
    # A stake that only scales, or a seed that is a param, changes no chance.
    scales = staking(engine) is Staking.SCALES
    moot = {*text_seeds(engine), *["stake"] * scales} & known.keys() - given.keys()
    filled = {name: plain_values(known[name])[0] for name in moot if known[name].required}
    valid: list[tuple[Json, Params]] = []
    refusals = []
    for setting in _settings(engine, given | filled):
        try:
            checked = engine.params({"params": given | filled | setting})
            moot_stake = {"stake"} - given.keys() if scales else ()
            valid.append((given | setting, {name: one for name, one in checked.items() if name not in moot_stake}))
        except InvalidInput as refusal:
            refusals.append(refusal)
    if not valid:
        raise refusals[0]
    return valid


def _priced(scheme: Scheme, given: Json, params: Params, targets: Sequence[Fraction], shared: SharedWork) -> Odds:
    engine = scheme.engine
    try:
        figures = price(engine, params, targets, shared)
    except Mistake as mistake:
        raise engine.blame(mistake, {"params": given} if given else {}) from None
    if targets and figures.target_name != "at least":
        reason = "is only for a game that draws `multiplier`, as limbo does; another bet is a param, as in target=50"
        raise InvalidInput("targets", reason)
    sent = {name: given.get(name, param.default) for name, param in engine.inputs.known.items()}
    return Odds(scheme=scheme, params={name: one for name, one in sent.items() if one is not None}, **vars(figures))


def odds(
    scheme: SchemeLike, params: Mapping[str, object] | None = None, *, targets: Iterable[Number] = (), effort: float = 1
) -> Odds:
    """Compute a scheme's odds, and the bias of its mapping. `effort` multiplies the bound on work and on a sample.

    `targets` are for a multiplier game.
    """
    if not 1 <= effort <= MAX_EFFORT:
        raise InvalidInput("effort", f"must be from 1 to {MAX_EFFORT}")
    loaded = load_scheme(scheme)
    engine, asked = loaded.engine, sorted({read_decimal("targets", decimal_text(one)) for one in targets})
    if asked and asked[0] < 1:
        raise InvalidInput("targets", "must be at least 1")
    given = protocol_params(engine, params)
    with within("params"):
        settings = _valid_settings(engine, given)
    shared = SharedWork(len(settings), effort)
    priced = [_priced(loaded, setting, checked, asked, shared) for setting, checked in settings]
    sizes = {size for _, checked in settings for size in draw_sizes(engine, checked)}
    whole = priced[0] if settings[0][0] == given else Odds(scheme=loaded, params=given, settings=priced)
    if any(is_biased(engine, size, SHOWS) for size in sizes):
        mapped = as_mapped(engine) if whole.multipliers and not whole.sample else None
        figures = mapped and price(mapped, settings[0][1], (), SharedWork(1, effort))
        whole = replace(
            whole, is_biased=True, biased_return=figures.mean_return if figures and not figures.sample else None
        )
    return replace(whole, bias=list(mapping_bias(engine.mapping, sizes)), weaknesses=list(weaknesses(engine)))
