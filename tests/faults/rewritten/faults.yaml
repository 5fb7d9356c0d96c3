# Ordinary mistakes, written as changes to a scheme's steps. Each is the steps that may be named (model-labelled),
# then pairs of old text and new.
craps:
  bar-two-as-well: [[dont_pays], "or totals[0] == 12", "or totals[0] in [2, 12]"]
  odds-lost-on-natural: [[pass_pays], "if point else 1)", "if point else 0)"]
  odds-paid-even: [[pass_pays, TRUE_ODDS], "1 + TRUE_ODDS[point] if", "2 if"]
  eleven-decides: [[decider, line], "total == 7 or", "total in [7, 11] or"]
  easy-eight-stays: [[hard_way], "if one + other == 8:", "if one + other == 8 and one == other:"]
  hard-way-off-at-first: [[hard_way], "in throws:", "in throws[1 if totals[0] == 7 else 0:]:"]
  field-five: [[field_pays], "[3, 4, 9,", "[3, 4, 5, 9,"]
  field-on-last-throw: [[field_pays], "2 if totals[0] in [3", "2 if (decider or totals[0]) in [3"]
  dont-pays-odds: [[dont_pays], '2 if result == "lose"', '2 + odds * (point > 0) if result == "lose"']
  odds-added-to-dont: [[multiplier], "else dont_pays if", 'else dont_pays + odds * (point > 0) * (result == "lose") if']
three-card:
  kicker-before-pair: [[strength], "if player > dealer", "if (sorted(player[1:])[::-1] > sorted(dealer[1:])[::-1] if player[0] == dealer[0] == 1 else player > dealer)"]
  no-wheel: [[strength], "[3, 2, 1] if ranks == [14, 3, 2] else ranks", "ranks"]
  flush-beats-straight: [[result, strength], "if player > dealer", "if ([player[0], dealer[0]] == [2, 3] or player > dealer and [player[0], dealer[0]] != [3, 2])"]
  no-kickers: [[result, strength], 'player > dealer else "push" if player == dealer', 'player[:2] > dealer[:2] else "push" if player[:2] == dealer[:2]']
  qualifies-by-high-card: [[qualifies], "dealer >= [0, 12]", "dealer[1] >= 12"]
  bonus-only-on-win: [[bonus], "ANTE_BONUS[player[0]] if play", 'ANTE_BONUS[player[0]] if result == "win"']
  side-lost-with-hand: [[side], "PAIR_PLUS[player[0]] if play", 'PAIR_PLUS[player[0]] if play and result != "lose"']
  side-pays-on-fold: [[side], "PAIR_PLUS[player[0]] if play else 0", "PAIR_PLUS[player[0]]"]
  unqualified-must-lose: [[result, qualifies], "if not qualifies", "if not qualifies and player > dealer"]
scratch:
  boundary: [[symbol_for], "ticket_number < upto", "ticket_number <= upto"]
  prizes-add-up: [[base], "base = max(", "base = sum("]
  first-match-pays: [[base, matched], "for symbol in matched])", "for symbol in [one for one in matched if one][:1]])"]
  stars-double: [[boosted, stars], "(1 + stars)", "2 ** stars"]
  stars-are-wild: [[matched, counts], "if counts[symbol] >= 3", "if counts[symbol] + counts[STAR] >= 3", "(counts[symbol] - 2)", "(counts[symbol] + counts[STAR] - 2)"]
  boost-after-stars: [[boosted], "and base >= 1", "and base * (1 + stars) >= 1"]
  tax-on-all: [[tax], "(gross - 500) * 0.1", "gross * 0.1"]
  tax-on-profit: [[tax], "half_up((gross - 500) * 0.1, 2) if gross > 500", "half_up((gross - stake - 500) * 0.1, 2) if gross - stake > 500"]
lotto:
  spare-counts: [[hits], "pick in drawn for", "pick in balls for"]
  by-position: [[hits], "pick in drawn for pick in picks", "pick == ball for pick, ball in zip(sorted(picks), drawn)"]
  star-needs-a-hit: [[prize, PRIZES], "[star == lucky]", "[star == lucky and hits > 0]"]
  consolation-replaces: [[multiplier, consolation], "multiplier = prize *", "multiplier = (0 if consolation else prize) *"]
  consolation-multiplied: [[multiplier, consolation], "+ consolation", "+ consolation * (factor if power else 1)"]
  consolation-without-star: [[consolation], "and spare in picks", "and spare in picks and star != lucky"]
  jackpot-multiplied: [[multiplier], "power and hits < 4", "power"]
slot:
  strip-does-not-wrap: [[window], "reel[(stop + row) % 12]", '(reel + "--")[stop + row]']
  wins-rounded-by-line: [[payout], "floor(credits * stake * 0.97, 2)", "floor(credits * stake * 0.97 / lines, 2) * lines"]
stake-hilo:
  ace-ties-win: [[winning_ranks, win], "all([rank in call for rank, call in zip(ranks[1:], calls)])", "all([rank in call or rank == last == 1 for rank, call, last in zip(ranks[1:], calls, ranks)])"]
  one-above-is-lower: [[winning_ranks, win], "rank in call for", "rank in call or rank - 1 in call for"]
  cut-after-each-guess: [[pays, fair_odds], "cards = [", "def cut(items):\n    so_far = 0.99\n    for item in items:\n        so_far = floor(so_far * item, 2)\n    return so_far\ncards = [", "assume(0.99, 0.99 ** guesses) * fair_odds", "cut([13 / len(call) for call in calls])"]
  skip-keeps-card: [[calls, ranks], "zip(ranks, actions)]", 'zip([ranks[max([0] + [j + 1 for j in range(i) if actions[j] != "skip"])] for i in range(len(actions))], actions)]']
  last-guess-unchecked: [[win], "zip(ranks[1:], calls)", "zip(ranks[1:], calls[:3])"]
  odds-cut-each-guess: [[fair_odds], "prod([13 / len(call)", "prod([floor(13 / len(call), 2)"]
  tie-loses: [[win, winning_ranks], "all([rank in call for rank, call in zip(ranks[1:], calls)])", "all([rank in call and (rank != last or len(call) == 13) for rank, call, last in zip(ranks[1:], calls, ranks)])"]
stake-baccarat:
  six-stands-on-seven: [[BANKER_DRAWS_UP_TO], "6, 6, 2, 3]", "6, 5, 2, 3]"]
  four-stands-on-two: [[BANKER_DRAWS_UP_TO], "[3, 3, 4, 4,", "[3, 3, 3, 4,"]
  natural-player-only: [[natural], " or total(banker_cards) >= 8", ""]
  banker-six-pays-half: [[multiplier, PAYS], "PAYS[bet] if win", '(1.5 if bet == "banker" and banker == 6 else PAYS[bet]) if win']
  banker-reads-total: [[banker_draws], "UP_TO[POINTS[cards[4][0]]]", "UP_TO[total(player_cards + [cards[4]])]"]
  banker-like-player: [[banker_draws, BANKER_DRAWS_UP_TO], "BANKER_DRAWS_UP_TO[POINTS[cards[4][0]]] if", "5 if"]
duel-video-poker:
  straight-wraps: [[classify], "or ranks == [2, 3, 4, 5, 14]", "or ranks in [[2, 3, 4, 5, 14], [2, 3, 4, 13, 14], [2, 3, 12, 13, 14], [2, 11, 12, 13, 14]]"]
  aces-are-low: [[classify, RANKS], "if pairs[0] >= 11", "if 14 > pairs[0] >= 11"]
  royal-by-ace: [[classify], "if ranks[0] == 10", "if ranks[4] == 14"]
  held-come-first: [[final], "final = [cards[i] if i in hold else cards[5 + sum([j not in hold for j in range(i)])] for i in range(5)]", "final = [cards[i] for i in sorted(hold)] + cards[5:10 - len(hold)]"]
  full-house-as-trips: [[classify], '4: "full house"', '4: "full house" if ranks[0] == ranks[2] else "three of a kind"']
stake-dragon-tower:
  first-egg-only: [[hits], "pick in level for", "pick == level[0] for"]
  edge-each-level: [[pays], "0.98 * (TILES[difficulty] / EGGS[difficulty]) **", "(0.98 * TILES[difficulty] / EGGS[difficulty]) **"]
stake-flip:
  last-flip-decides: [[win, hits], "win = hits == len(picks)", "win = picks[-1] == flips[len(picks) - 1]"]
  first-pick-throughout: [[hits], "pick == side for", "picks[0] == side for"]
stake-diamonds:
  neighbours-only: [[pairs], "combinations(drawn, 2)", "zip(drawn, drawn[1:])"]
  best-group-only: [[pairs], "sum([one == other for one, other in combinations(drawn, 2)])", "max([comb(sum([one == other for other in drawn]), 2) for one in drawn])"]
stake-roulette:
  zero-halves-even-bets: [[multiplier], "if win else 0", "if win else 0.5 if pocket == 0 and len(picks) == 18 else 0"]
  between-first-and-last: [[win], "pocket in picks", "min(picks) <= pocket <= max(picks)"]
stake-snakes:
  rounds-each-throw: [[pays], "totals = [", "def cut(items):\n    so_far = 1\n    for item in items:\n        so_far = floor(so_far * item, 2)\n    return so_far\ntotals = [", "FIRST[difficulty][totals[0] - 2] * prod([", "cut([FIRST[difficulty][totals[0] - 2]] + ["]
  throws-add-up: [[pays], "prod([LATER[difficulty][total - 2] for total in totals[1:exit_step]])", "(1 + sum([LATER[difficulty][total - 2] - 1 for total in totals[1:exit_step]])) * all([LATER[difficulty][total - 2] for total in totals[1:exit_step]])"]
betkyo-sicbo:
  triple-does-not-lose: [[result, win], "win = bet == result", 'win = bet == result or bet == ("small" if sum(dice) <= 10 else "big") and 3 < sum(dice) < 18']
  any-triple-wins: [[result, win], "win = bet == result", "win = bet[:3] == result[:3]"]
  two-dice-make-a-triple: [[triple], "min(dice) == max(dice)", "dice[0] == dice[1]"]
housebets-baccarat:
  pair-by-points: [[player_pair, banker_pair], "player_cards[0][0] == player_cards[1][0]", "POINTS[player_cards[0][0]] == POINTS[player_cards[1][0]]", "banker_cards[0][0] == banker_cards[1][0]", "POINTS[banker_cards[0][0]] == POINTS[banker_cards[1][0]]"]
  either-pair-pays-twice: [[returns], "PAYS.either_pair if", "PAYS.either_pair * (player_pair + banker_pair) if"]
  natural-paid-by-margin: [[bonus_pays], "    if natural:", "    if natural and margin < 4:"]
  suited-is-perfect: [[perfect_pair], "player_cards[0] == player_cards[1] or", "player_cards[0][1] == player_cards[1][1] or"]
liqd-blackjack:
  hits-soft-17: [[dealer_hand, dealer], "total(hand) >= 17:", "total(hand) >= 17 + (total(hand) != sum([min(RANKS[card[0]], 10) for card in hand])):"]
  split-21-is-blackjack: [[hand_pays, main_pays], "stakes * hand_pays(total(hand), total(dealer))", "stakes * (2.5 if len(hand) == 2 and total(hand) == 21 and not dealer_natural else hand_pays(total(hand), total(dealer)))"]
  both-bust-pushes: [[hand_pays], "    if points > 21 or", "    if points > 21 and dealer_points > 21:\n        return 1\n    if points > 21 or"]
  double-pushes-one-stake: [[main_pays, hand_pays], "[stakes * hand_pays", "[(1 if total(hand) == total(dealer) else stakes) * hand_pays"]
  insurance-on-ten: [[insured], 'deal[1][0] == "A" and not', 'deal[1][0] in "ATJQK" and not']
  pair-by-value: [[pair_pays], "if one[0] != other[0]:", "if total([one]) != total([other]):"]
  dealer-rests-after-bust: [[dealer_hand, dealer], "if natural or total(hand)", "if natural or all([total(one[0]) > 21 for one in played.hands]) or total(hand)"]
stake-mines:
  last-tile-unchecked: [[hits], "pick in tiles for", "pick in tiles[:max(mines - 1, 1)] for"]
  cut-each-pick: [[pays], "0.99 * comb(25, len(picks)) / comb(25 - mines, len(picks))", "0.99 * prod([floor((25 - at) / (25 - mines - at), 4) for at in range(len(picks))])"]
stake-bars:
  best-bar-only: [[pays], "sum([shares[pick] for pick in picks])", "max([shares[pick] for pick in picks]) * tiles"]
