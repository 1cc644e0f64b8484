"""Playing whole games through the page, and holding what it shows against the saved game."""

from cardrules import quartet
from tests.web.browser.players import script
from tests.web.secrecy import named, own, shown

STEP, RECORDER = script("step"), script("recorder")


def play_to_the_end(*players):
    """Gives the kinds of screen that came up. None of them may have a fault."""
    checked = set()
    for _ in range(5000):
        for player in players:
            if (player, name := player.screen) not in checked:
                checked.add((player, name))
                assert not (faults := player.faults()), (name, faults)
        screens = [player.page.evaluate(STEP) for player in players]
        if all(name.startswith("result") for name in screens):
            return {name.split()[0] for _, name in checked}
    raise AssertionError("the game does not end")


def secrets_shown(player, game):
    """The cards that the document has held, and that the seat on the screen did not know."""
    records, found = player.page.evaluate("[...seen.values()]"), set()
    assert records
    states, deck = game.states, game.state.deck
    for record in records:
        screen, _, count, *rest = record["name"].split()
        seat = None if screen == "cover" or rest[0] == "null" else int(rest[0])
        state = states[int(count)]
        public = shown(game.steps[: int(count)], deck)
        if isinstance(state, quartet.State):
            # A hand names the cards that it lacks, so here the secret is which faces it shows.
            held = set() if seat is None else set(state.hands[seat])
            assert set(record["hand"]) == held or (screen == "moment" and not record["hand"])
            emblems = {codes[0] for key, codes in deck.families.items() if key in public}
            found |= set(record["faces"]) - held - public - emblems
        else:
            found |= named(record["text"], deck) - public - own(state, seat)
    return found
