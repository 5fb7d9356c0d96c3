format: 1
id: craps
strict: false
commitment: {hash: sha256, input: "{server_seed}"}
stream: {hmac: sha256, key: "{server_seed}", message: "{client_seed}:{nonce}:{cursor}", words: continuous,
  word_bits: 32, mapping: scale}
game: steps
params:
  bet: {type: choice, choices: [pass, dont-pass, field, hard-8]}
  odds: {type: integer, min: 0, max: 3, default: 0}
  stake: {type: decimal, min: 1, max: 500, places: 2}
steps: |
  TRUE_ODDS = {4: 2, 5: 1.5, 6: 1.2, 8: 1.2, 9: 1.5, 10: 2}
  throws = [[draw(6) + 1, draw(6) + 1] for throw in range(16)]
  totals = [sum(throw) for throw in throws]
  point = totals[0] if totals[0] in TRUE_ODDS else 0
  decider = first([total for total in totals[1:] if total == 7 or total == point], 0)
  def line():
      if not point:
          return "win" if totals[0] in [7, 11] else "lose"
      return "push" if decider == 0 else "win" if decider == point else "lose"
  result = line()
  pass_pays = 2 + odds * (1 + TRUE_ODDS[point] if point else 1) if result == "win" else 1 + odds if result == "push" else 0
  dont_pays = 1 if result == "push" or totals[0] == 12 else 2 if result == "lose" else 0
  field_pays = 4 if totals[0] == 12 else 3 if totals[0] == 2 else 2 if totals[0] in [3, 4, 9, 10, 11] else 0
  def hard_way():
      for one, other in throws:
          if one + other == 8:
              return 10 if one == other else 0
          if one + other == 7:
              return 0
      return 1
  multiplier = pass_pays if bet == "pass" else dont_pays if bet == "dont-pass" else field_pays if bet == "field" else hard_way()
  payout = floor(stake * multiplier, 2)
outcome: {totals: [integer], point: integer, multiplier: decimal, payout: decimal}
