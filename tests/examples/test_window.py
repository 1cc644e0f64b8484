"""Someone who clicks at random gets through both games in the window.

With `SCREENSHOTS=folder`, some frames are saved there.
"""

import os
import sys
from collections import Counter
from pathlib import Path
from random import Random

import pygame
import pytest

from cardrules import load_deck, quartet, rooms, trumps

pytestmark = pytest.mark.heavy

WINDOW = Path(__file__).parents[2] / "examples" / "window.py"
CARS = load_deck("cars")
CODES = [card.code for card in CARS]
FIRST_STATES = {
    "trumps": trumps.start(
        CARS,
        [CODES[:3], CODES[3:17], ["yellow", *CODES[17:30]]],
        held=[["red"], [], []],
        rules=trumps.Rules(choose_from=5, max_rounds=6),
    ),
    "quartet": quartet.deal(CARS, 3, seed=1, rules=quartet.Rules(hand_size=9, end="first_out")),
}


class Player:
    """Takes the place of pygame's clock, so it gets a look at each frame, and waits for none."""

    def __init__(self, window):
        self.window, self.rng, self.frames, self.in_flight = window, Random(1), 0, set()

    def tick(self, rate):
        self.frames += 1
        assert self.frames < 20_000
        drawing = sys._getframe(1)
        framed, doing = drawing.f_locals["framed"], drawing.f_back.f_code.co_name
        faces = Counter(face for pile in self.window["piles"].values() for face in pile)
        if doing == "travel":
            [(box, face)] = framed
            self.in_flight.add(tuple(box))
            faces[face] += 1
        assert faces.total() == 32 and all(faces[code] <= 1 for code in CODES)
        if (folder := os.environ.get("SCREENSHOTS")) and self.frames % 67 == 1:
            pygame.image.save(self.window["screen"], f"{folder}/{sys.argv[1]}-{self.frames:05}.png")
        if doing == "clicked":
            self.click(framed)

    def click(self, offers):
        anywhere = self.rng.randrange(1100), self.rng.randrange(760)
        place = self.rng.choice(offers)[0].center if offers else anywhere
        kind = pygame.QUIT if self.window["room"].outcome else pygame.MOUSEBUTTONDOWN
        pygame.event.post(pygame.event.Event(kind, pos=place, button=1))


@pytest.mark.filterwarnings("ignore:no fast renderer")
@pytest.mark.parametrize(
    ("game", "kinds_of_move"), [("trumps", {"Call", "Steal", "Pick"}), ("quartet", {"Ask"})]
)
def test_clicks_play_a_game_in_which_cards_travel_and_none_is_in_two_places(
    game, kinds_of_move, monkeypatch
):
    window, room = {"__name__": "__main__"}, rooms.Room.from_game(FIRST_STATES[game], seed=1)
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(sys, "argv", ["window.py", game])
    monkeypatch.setattr(rooms, "Room", lambda *args, **options: room)
    monkeypatch.setattr(pygame, "Clock", lambda: Player(window))
    try:
        with pytest.raises(SystemExit):
            exec(compile(WINDOW.read_text(encoding="utf-8"), WINDOW, "exec"), window)
    finally:
        pygame.quit()
    played = window["room"].game
    assert played.outcome and len(window["clock"].in_flight) > 100
    assert {type(step.move).__name__ for step in played.steps if step.seat == 0} == kinds_of_move
