"""A player clicks through both games in the window.

With `SCREENSHOTS=folder`, some frames are saved there.
"""

import os
import sys
from collections import Counter
from functools import cache, partial
from pathlib import Path
from random import Random

import pygame
import pytest

from cardrules import load_deck, rooms, trumps

pytestmark = pytest.mark.heavy

WINDOW = Path(__file__).parents[2] / "examples" / "window.py"
CARS = load_deck("cars")
CODES = [card.code for card in CARS]
STACKS, RULES = [CODES[:3], ["yellow", *CODES[3:30]]], trumps.Rules(choose_from=5, max_rounds=6)
EVERY_MOVE = rooms.Room.from_game(
    trumps.start(CARS, STACKS, held=[["red"], []], rules=RULES), seed=1
)
ROOMS = {"trumps": lambda *args, **options: EVERY_MOVE, "quartet": partial(rooms.Room, seed=1)}


class Player:
    """Takes the place of pygame's clock, so it gets a look at each frame, and waits for none."""

    def __init__(self, window):
        self.window, self.rng, self.frames = window, Random(1), 0
        self.faces, self.sizes, self.scale = Counter(), set(), cache(pygame.transform.smoothscale)

    def sees(self, picture, size):
        self.faces.update(code for code, face in self.window["faces"].items() if face is picture)
        self.sizes.add(size)
        return self.scale(picture, size)

    def tick(self, rate):
        self.frames += 1
        assert self.frames < 20_000
        assert self.faces.total() in (0, 32) and all(self.faces[code] <= 1 for code in CODES)
        self.faces.clear()
        buttons = sys._getframe(2).f_locals.get("buttons")
        if (folder := os.environ.get("SCREENSHOTS")) and (buttons or self.frames % 67 == 1):
            pygame.image.save(self.window["screen"], f"{folder}/{sys.argv[1]}-{self.frames:05}.png")
        if buttons == []:
            pygame.event.post(pygame.event.Event(pygame.QUIT))
        elif buttons:  # in Trumps the last is a steal, a pick or the card's bottom row
            box, _ = buttons[-1] if sys.argv[1] == "trumps" else self.rng.choice(buttons)
            pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=box.center, button=1))


@pytest.mark.filterwarnings("ignore:no fast renderer")
@pytest.mark.parametrize(
    ("game", "kinds_of_move"), [("trumps", {"Call", "Steal", "Pick"}), ("quartet", {"Ask"})]
)
def test_clicks_play_a_game_in_which_cards_travel_and_none_is_in_two_places(
    game, kinds_of_move, monkeypatch
):
    window = {"__name__": "__main__"}
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(sys, "argv", ["window.py", game, "hand_size=9", "end=first_out"])
    monkeypatch.setattr(rooms, "Room", ROOMS[game])
    player = Player(window)
    monkeypatch.setattr(pygame, "Clock", lambda: player)
    monkeypatch.setattr(pygame.transform, "smoothscale", player.sees)
    try:
        with pytest.raises(SystemExit):
            exec(compile(WINDOW.read_text(encoding="utf-8"), WINDOW, "exec"), window)
    finally:
        pygame.quit()
    played = window["room"].game
    assert played.outcome and len(player.sizes) > 20  # a card changes its size on its way
    assert {type(step.move).__name__ for step in played.steps if step.seat == 0} == kinds_of_move
