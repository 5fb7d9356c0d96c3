# yaml-language-server: $schema=../../schemas/scheme.schema.json
format: 1
id: duel-mines
title: Duel mines
about:
  operator: Duel
  game: mines
  returns: 99.9%
  leaves_out: large stakes, which get a higher edge
evidence:
  kind: live
  source: ProvablyFair-org/duel-mines
note: >-
  No source states the rounding at each step. That of duel-beef gives all nine multipliers that the source records for
  two picks or more, to the last digit. If all eight words of a digest are rejected, Duel's verifier tries the next
  cursor, and the next swap then reads that cursor again. No seed is known to get there.
strict: false
commitment: {hash: sha256, input: "{server_seed:unhex}"}
stream:
  hmac: sha256
  key: "{server_seed:unhex}"
  message: "{client_seed}:{nonce}:{cursor}"
  words: digest-per-draw
  word_bits: 32
  mapping: modulo-reject-max
  shuffle: swap-backward
  assumed: {exhausted: true}
game: steps
params:
  mines: {type: integer, min: 1, max: 24}
  picks: {type: integer, min: 0, max: 24, list: {min: 1, max: 24, distinct: true}, optional: true}
  stake: {type: decimal, places: 18, optional: true}
steps: |
  def nearest(x, places):
      return assume(half_up(x, places), half_even(x, places))  # no record shows a tie
  def fair_odds(safe, steps):
      odds = nearest(25 / safe, 18)
      for step in range(1, steps):
          odds = nearest(odds / nearest((safe - step) / (25 - step), 14), 18)
      return odds
  tiles = sorted(take(mines, range(25)))
  require(len(picks) <= 25 - mines, "there are more picks than safe tiles")
  hits = sum([pick in tiles for pick in picks])
  win = hits == 0
  odds = assume(fair_odds(25 - mines, len(picks)), half_up(comb(25, len(picks)) / comb(25 - mines, len(picks)), 18))
  cleared = len(picks) == 25 - mines and 10 <= mines <= 15  # Duel lists an edge of up to 0.21% for these
  small = not given(stake) or stake * (odds - 1) < 25000  # beyond, the edge rises to 1%; no record shows such a bet
  pays = odds * approximately(0.999, 0.0091 if not small else 0.0012 if cleared else 0) if win else 0
  multiplier = nearest(pays, 18)
  payout = nearest(stake * pays, 18)
outcome: {tiles: [integer], hits: integer, win: boolean, multiplier: decimal, payout: decimal}
unordered: [tiles]
