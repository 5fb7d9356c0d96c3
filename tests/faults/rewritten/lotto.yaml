format: 1
id: lotto
strict: false
commitment: {hash: sha256, input: "{server_seed}"}
stream: {hmac: sha256, key: "{server_seed}", message: "{client_seed}:{nonce}:{cursor}", words: continuous,
  word_bits: 32, mapping: scale, shuffle: swap-forward}
game: steps
params:
  picks: {type: integer, min: 1, max: 20, list: {min: 4, max: 4, distinct: true}}
  star: {type: integer, min: 1, max: 6}
  power: {type: boolean, default: false}
  stake: {type: decimal, min: 1, max: 50, places: 2}
steps: |
  PRIZES = [[0, 1], [0, 2], [2, 5], [12, 60], [400, 5000]]
  balls = take(5, range(1, 21))
  drawn = sorted(balls[:4])
  spare = balls[4]
  lucky = draw(6) + 1
  factor = [2, 2, 2, 3, 3, 5][draw(6)]
  hits = sum([pick in drawn for pick in picks])
  prize = PRIZES[hits][star == lucky]
  consolation = 10 if hits == 3 and spare in picks else 0
  multiplier = prize * (factor if power and hits < 4 else 1) + consolation
  payout = min(stake * multiplier, 100000)
outcome: {drawn: [integer], lucky: integer, multiplier: decimal, payout: decimal}
