format: 1
id: slot
strict: false
commitment: {hash: sha256, input: "{server_seed}"}
stream: {hmac: sha256, key: "{server_seed}", message: "{client_seed}:{nonce}:{cursor}", words: continuous,
  word_bits: 32, mapping: scale, shuffle: swap-forward}
game: steps
params:
  lines: {type: integer, min: 1, max: 3}
  stake: {type: decimal, places: 2}
steps: |
  REELS = ["ABACBAABCABA", "BAACABABCAAB", "ACABBAABACAB"]
  ROWS = [1, 0, 2]
  PAYS = {"A": 3, "B": 7, "C": 40}
  def window(at):
      return [[reel[(stop + row) % 12] for row in range(3)] for reel, stop in zip(REELS, at)]
  def line_pays(symbols):
      return PAYS[symbols[0]] if symbols[0] in PAYS and min(symbols) == max(symbols) else 0
  stops = [draw(12) for reel in REELS]
  credits = sum([line_pays([column[row] for column in window(stops)]) for row in ROWS[:lines]])
  payout = floor(credits * stake * 0.97, 2)
outcome: {stops: [integer], credits: integer, payout: decimal}
