format: 1
id: three-card
strict: false
commitment: {hash: sha256, input: "{server_seed}"}
stream: {hmac: sha256, key: "{server_seed}", message: "{client_seed}:{nonce}:{cursor}", words: continuous,
  word_bits: 32, mapping: scale, shuffle: remove}
game: steps
params:
  play: {type: boolean}
  ante: {type: decimal, min: 1, max: 500, places: 2}
  pair_plus: {type: decimal, min: 0, max: 100, places: 2, default: "0"}
steps: |
  PAIR_PLUS = [0, 2, 5, 7, 31, 41]
  ANTE_BONUS = [0, 0, 0, 1, 4, 5]
  DECK = [rank + suit for suit in "shdc" for rank in "23456789TJQKA"]
  cards = take(6, DECK)
  def strength(hand):
      ranks = sorted([index("23456789TJQKA", card[0]) + 2 for card in hand], reverse=True)
      ranks = [3, 2, 1] if ranks == [14, 3, 2] else ranks
      flush = hand[0][1] == hand[1][1] == hand[2][1]
      if ranks[0] == ranks[2]:
          return [4, ranks[0]]
      if ranks[0] == ranks[1] or ranks[1] == ranks[2]:
          return [1, ranks[1], ranks[0] + ranks[2] - ranks[1]]
      if ranks[0] - ranks[2] == 2:
          return [5 if flush else 3, ranks[0]]
      return [2 if flush else 0] + ranks
  player = strength(cards[:3])
  dealer = strength(cards[3:])
  qualifies = dealer >= [0, 12]
  result = "fold" if not play else "unqualified" if not qualifies else "win" if player > dealer else "push" if player == dealer else "lose"
  main = {"fold": 0, "unqualified": 3, "win": 4, "push": 2, "lose": 0}[result]
  bonus = ANTE_BONUS[player[0]] if play else 0
  side = pair_plus * PAIR_PLUS[player[0]] if play else 0
  payout = ante * (main + bonus) + side
outcome: {cards: [text], result: text, payout: decimal}
