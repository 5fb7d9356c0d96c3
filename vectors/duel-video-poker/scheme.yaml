# yaml-language-server: $schema=../../schemas/scheme.schema.json
format: 1
id: duel-video-poker
title: Duel video poker
about:
  operator: Duel
  game: video poker
  returns: 99.9% at best
  leaves_out: large stakes, which get a higher edge
evidence:
  kind: live
  source: ProvablyFair-org/duel-video-poker
strict: false
commitment: {hash: sha256, input: "{server_seed:unhex}"}
stream:
  hmac: sha256
  key: "{server_seed:unhex}"
  message: "{client_seed}:{nonce}:{cursor}"
  words: digest-per-draw
  word_bits: 32
  mapping: modulo-reject-max
  exhausted: refuse
  shuffle: swap-backward
game: steps
params:
  hold: {type: integer, min: 0, max: 4, list: {min: 0, max: 5, distinct: true}, optional: true}  # positions kept
  stake: {type: decimal, places: 18, optional: true}
steps: |
  PAYS = {"nothing": 0, "jacks or better": 1, "two pairs": 2, "three of a kind": 3, "straight": 4, "flush": 6,
          "full house": 9, "four of a kind": 26, "straight flush": 58, "royal flush": 812.97194379}
  RANKS = {rank: value for value, rank in enumerate("23456789TJQKA", 2)}
  DECK = [rank + suit for rank in "23456789TJQKA" for suit in "dhsc"]
  def classify(hand):
      ranks = sorted([RANKS[card[0]] for card in hand])
      pairs = [one for one, other in combinations(ranks, 2) if one == other]
      if len(pairs) > 1:
          return {2: "two pairs", 3: "three of a kind", 4: "full house", 6: "four of a kind"}[len(pairs)]
      if len(pairs) == 1:
          return "jacks or better" if pairs[0] >= 11 else "nothing"
      flush = all([card[1] == hand[0][1] for card in hand])
      straight = ranks[4] - ranks[0] == 4 or ranks == [2, 3, 4, 5, 14]
      if straight and flush:
          return "royal flush" if ranks[0] == 10 else "straight flush"
      return "flush" if flush else "straight" if straight else "nothing"
  cards = take(10, DECK)
  dealt = cards[:5]
  final = [cards[i] if i in hold else cards[5 + sum([j not in hold for j in range(i)])] for i in range(5)]
  hand = classify(final)
  small = not given(stake) or stake < 1182  # beyond, the edge rises to 0.61%; no record shows such a bet
  multiplier = approximately(PAYS[hand], 0 if small else 0.0052)
  payout = rounded(stake * multiplier, 18)
outcome: {dealt: [text], final: [text], multiplier: decimal, payout: decimal}
