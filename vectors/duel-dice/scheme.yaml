# yaml-language-server: $schema=../../schemas/scheme.schema.json
format: 1
id: duel-dice
title: Duel dice
about:
  operator: Duel
  game: dice
  returns: 99.9%
  leaves_out: large stakes, which get a higher edge
evidence:
  kind: live
  source: ProvablyFair-org/duel-dice
note: Only bets on "over" were captured. Duel's page shows "under", which is taken to mirror it.
strict: false
commitment: {hash: sha256, input: "{server_seed:unhex}"}
stream:
  hmac: sha256
  key: "{server_seed:unhex}"
  message: "{client_seed}:{nonce}"
  words: digest-per-draw
  word_bits: 32
  mapping: modulo-reject-max
  exhausted: refuse
game: steps
params:
  target: {type: decimal, min: 0, max: 100, places: 2, optional: true}
  direction: {type: choice, choices: [over, under], default: over}
  stake: {type: decimal, places: 18, optional: true}
steps: |
  def nearest(x, places):
      return assume(half_up(x, places), half_even(x, places))  # no record shows a tie
  roll = draw(10001) / 100
  require(given(target) or not given(stake), "a stake needs a target")
  tie_wins = direction == "under" and assume(False, True)  # no record shows a tie on "under"
  winners = 100 * (100 - target if direction == "over" else target) + tie_wins
  require(winners > 0, "the target must leave rolls that win")
  win = roll > target if direction == "over" else roll < target or (tie_wins and roll == target)
  # The edge rises to 1% once the profit at the longest odds of a range of targets is $25,000. No record shows such a bet.
  small = not given(stake) or stake * 10001 / winners < 10000
  pays = approximately(0.999, 0 if small else 0.0091) * 10001 / winners
  multiplier = nearest(pays, 18)  # shown on a loss too
  payout = nearest(stake * pays, 18) if win else 0
outcome: {roll: decimal, win: boolean, multiplier: decimal, payout: decimal}
