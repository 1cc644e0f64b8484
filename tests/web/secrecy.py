"""Which cards a frame names, held against the saved game and not against the server's views."""

import json
import re

from cardrules import present, quartet, trumps


def named(frame, deck):
    """The cards that a frame names anywhere, by code or by name, in data, sentences or pictures."""
    text = json.dumps(frame, ensure_ascii=False)
    words = set(re.findall(r"\w+", text))
    return {card.code for card in deck if card.code in words or card.name in text}


def shown(steps, deck):
    cards = set()
    for event in (event for step in steps for event in step.events):
        match event:
            case trumps.RoundPlayed() | trumps.CardsWon() | trumps.Tied() | quartet.Gave():
                cards.update(event.cards)
            case quartet.Asked() | quartet.LuckyDraw() | trumps.Shown():
                cards.add(event.card)
            case quartet.Laid():
                cards.update(deck.families[event.family])
    return cards


def drawn(states, steps, seat):
    """The cards that a seat has drawn, read from the top of the stock."""
    cards = set()
    for state, step in zip(states, steps, strict=False):
        draws = [event.seat for event in step.events if isinstance(event, quartet.Drew)]
        cards.update(state.stock[n] for n, drawer in enumerate(draws) if drawer == seat)
    return cards


def own(state, seat):
    """What a seat sees in a position. Its own asks name cards, but not where they are."""
    if isinstance(state, trumps.State):
        stack = [] if seat is None else state.stacks[seat]
        is_short = len(set(stack) - {"yellow", "red"}) <= (state.rules.choose_from or 0)
        public = state.view(None)
        return {*state.pot, *public.shown, *public.out_of_play, *(stack if is_short else stack[:1])}
    if seat is None:
        return set()
    asks = state.legal_moves() if state.to_move == seat else ()
    return {*state.hands[seat], *(ask.card for ask in asks)}


def leaks(texts, game, seat, earlier=None):
    """The cards that the frames sent to a seat, or to a watcher for `None`, should not name.

    After a rematch, `earlier` is the game before.
    """
    frames = [json.loads(text) for text in texts]
    states, steps, deck, found = game.states, game.steps, game.state.deck, set()
    for place, frame in enumerate(frames):
        allowed = set()
        if frame["type"] == "history":
            past = steps[: frames[place + 1]["count"]]
            allowed = shown(past, deck) | drawn(states, past, seat)
        elif frame["type"] == "table":
            # The rules give a card as an example, and it is the same one in every deal.
            rules = present.how_to_play(game.state.rules, deck, lang=frame["settings"]["lang"])
            frame["how_to_play"] = [line for line in frame["how_to_play"] if line not in rules]
            if earlier and (previous := frame.pop("previous")):
                public = own(earlier.state, None) | shown(earlier.steps[-1:], deck)
                found |= named(previous, deck) - public
            if frame["phase"] != "waiting":
                past = steps[: frame["count"]]
                allowed = own(states[len(past)], seat) | shown(past[-1:], deck)
                allowed |= drawn(states, past, seat)
        elif frame["type"] == "token":
            frame = {**frame, "token": None}  # random text may spell a code
        found |= named(frame, deck) - allowed
    return found
