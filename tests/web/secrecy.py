"""Which cards a frame names, held against the saved game and not against the server's views."""

import json
import re

from cardrules import quartet, trumps


def named(frame, deck):
    """The cards that a frame names anywhere, by code or by name, in data, sentences or pictures."""
    text = json.dumps(frame, ensure_ascii=False)
    words = set(re.findall(r"\w+", text))
    return {card.code for card in deck if card.code in words or card.name in text}


def shown(events):
    cards = set()
    for event in events:
        match event:
            case trumps.RoundPlayed() | trumps.CardsWon() | trumps.Tied():
                cards.update(event.cards)
            case quartet.Asked():
                cards.add(event.card)
    return cards


def own(state, seat):
    """What a seat sees in a position. Its own asks name cards, but not where they are."""
    if isinstance(state, trumps.State):
        return {*state.pot, *(() if seat is None else state.stacks[seat][:1])}
    if seat is None:
        return set()
    asks = state.legal_moves() if state.to_move == seat else ()
    return {*state.hands[seat], *(ask.card for ask in asks)}


def leaks(texts, game, seat):
    """The cards that the frames sent to a seat, or to a watcher for `None`, should not name."""
    frames = [json.loads(text) for text in texts]
    states, steps, found = game.states, game.steps, set()
    for place, frame in enumerate(frames):
        allowed = set()
        if frame["type"] == "history":
            allowed = shown(e for step in steps[: frames[place + 1]["count"]] for e in step.events)
        elif frame["type"] == "table" and frame["phase"] != "waiting":
            count = frame["count"]
            allowed = own(states[count], seat) | shown(steps[count - 1].events if count else ())
        elif frame["type"] == "token":
            frame = {**frame, "token": None}  # random text may spell a code
        found |= named(frame, game.state.deck) - allowed
    return found
