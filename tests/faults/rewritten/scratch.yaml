format: 1
id: scratch
strict: false
commitment: {hash: sha256, input: "{server_seed}"}
stream: {hmac: sha256, key: "{server_seed}", message: "{client_seed}:{nonce}:{cursor}", words: continuous,
  word_bits: 32, mapping: scale}
game: steps
params:
  ticket: {type: choice, choices: [silver, gold]}
  boost: {type: boolean, default: false}
  stake: {type: decimal, min: "0.5", max: 200, places: 2}
steps: |
  WEIGHTS = {"silver": [400, 250, 170, 100, 50, 30], "gold": [330, 250, 200, 120, 60, 40]}
  PRIZES = [0, 0.5, 1.25, 4, 20, 0]
  STAR = 5
  def symbol_for(ticket_number):
      upto = 0
      for symbol, weight in enumerate(WEIGHTS[ticket]):
          upto = upto + weight
          if ticket_number < upto:
              return symbol
  cells = [symbol_for(draw(1000)) for cell in range(9)]
  counts = [sum([cell == symbol for cell in cells]) for symbol in range(6)]
  matched = [symbol for symbol in range(5) if counts[symbol] >= 3]
  base = max([0] + [PRIZES[symbol] * (counts[symbol] - 2) for symbol in matched])
  stars = min(counts[STAR], 2)
  boosted = base * (1 + stars) * (1.5 if boost and base >= 1 else 1)
  gross = floor(stake * boosted, 2)
  tax = half_up((gross - 500) * 0.1, 2) if gross > 500 else 0
  payout = gross - tax
outcome: {cells: [integer], payout: decimal}
