"""What a player sees of a hand, worked out from the rules without the library's views."""


def observations(name, deck, dealer, turns, player):
    """List what a player hears, and the cards that they are shown, at the deal and each move.

    `deck` is a list of card texts, and `turns` a list of (mover, move text).
    """
    seat = int(player == dealer)  # The nondealer is dealt to first.
    if name == "tableau":
        hand, table = deck[16 + 4 * seat : 20 + 4 * seat], deck[8:16]
    elif name == "reduced-deck":
        hand, table = deck[2 * seat : 2 * seat + 2] + deck[4 + 2 * seat : 6 + 2 * seat], [deck[8]]
    else:
        hand = deck[2 * seat : 2 * seat + 2] + deck[4 + 3 * seat : 7 + 3 * seat]
        table = [deck[16 if name == "dummy" else 10]]
    log = [(None, None, (*sorted(hand), *table))]
    stock, thrown, trick, market_turns = 11, 0, [], None
    for number, (mover, move) in enumerate(turns):
        verb, _, card = move.partition(" ")
        mine, shown = mover == player, []
        before = turns[number - 1][1] if number else None
        if verb == "take-dummy" or (verb == "alone" and not mine):
            shown = deck[10 + 3 * seat : 13 + 3 * seat]
        elif verb == "swap" and mine:
            shown = deck[11 + 5 * seat : 16 + 5 * seat]
        elif name == "draw" and verb == "discard" and before != "order-up":
            thrown += 1
        elif verb == "draw":
            shown = deck[stock : stock + thrown] if mine else []
            stock, thrown = stock + thrown, 0
        elif name == "market" and market_turns is None and verb in ("call", "discard"):
            shown, stock, market_turns = deck[11:15], 15, 0
        elif market_turns is not None and verb in ("pass", "discard"):
            market_turns += 1
            if verb == "discard" and market_turns < 4:
                shown, stock = [deck[stock]], stock + 1
        elif verb == "play":
            shown, trick = [card], [*trick, card]
        elif verb == "revoke":  # The hand stops, so nothing is turned up.
            shown = [card]
        shown = sorted(shown)
        if len(trick) == 2:
            covers = [i for i in range(8) if name == "tableau" and deck[i + 8] in trick]
            shown, trick = shown + [deck[i] for i in covers], []
        log.append((mover, "discard" if verb == "discard" and not mine else move, tuple(shown)))
    return log


def cards_seen(log):
    return {card for _, _, shown in log for card in shown}
