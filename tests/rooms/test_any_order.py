"""Any actions in any order, on either game under any house rules."""

import json
import pickle
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from cardrules import GameOver, IllegalMoveError, quartet, rooms, to_data
from cardrules.rooms import Notice, Room, RoomError
from tests import any_rules

PLAYERS = st.integers(2, 3)
STATES = any_rules.trumps_states(players=PLAYERS, max_moves=0) | any_rules.quartet_states(
    players=PLAYERS, max_moves=0
)


def move(room, seat, number):
    seat = seat if room.to_move is None or number % 5 == 0 else room.to_move
    moves = room.game.state.legal_moves() or [None]
    return room.play(seat, moves[number % len(moves)], seen=room.version - (number % 7 == 0))


def one_bot(room, seat, number):
    task = room.bot_task()
    return room.play(task.seat, task.think(), seen=task.version) if task else room


ACTIONS = {
    "sit": lambda room, seat, number: room.sit(f"P{number % 4}", number % 5),
    "sit at": lambda room, seat, number: room.sit(f"Q{number % 4}", seat=seat),
    "add a bot": lambda room, seat, number: room.add_bot("beginner", seat=seat),
    "fill": lambda room, seat, number: room.fill(),
    "leave": lambda room, seat, number: room.leave(seat),
    "stand in": lambda room, seat, number: room.stand_in(seat),
    "come back": lambda room, seat, number: room.come_back(seat),
    "move": move,
    "one bot": one_bot,
    "run the bots": lambda room, seat, number: room.run_bots(),
    "undo": lambda room, seat, number: room.undo(seat),
    "resign": lambda room, seat, number: room.resign(seat),
    "time out": lambda room, seat, number: room.time_out(seen=room.version - number % 2),
    "stop": lambda room, seat, number: room.stop(),
    "rematch": lambda room, seat, number: room.rematch(),
}
OFTEN = ["sit", "fill", "rematch", *["move"] * 6]
STEPS = st.lists(
    st.tuples(st.sampled_from([*ACTIONS, *OFTEN]), st.integers(0, 5), st.integers(0, 99)),
    min_size=10,
    max_size=30,
)


def rooms_along(state, steps):
    room = Room.from_game(state, seed=1, max_moves=12)
    for action, seat, number in steps:
        with suppress(RoomError, IllegalMoveError):
            before, room = room, ACTIONS[action](room, seat % state.players, number)
            yield action, before, room


@given(STATES, STEPS)
def test_the_updates_tell_everything_once_and_in_order(state, steps):
    heard, ends = [], []
    for action, before, room in rooms_along(state, steps):
        news = room.update(None, since=before.version).events
        assert bool(news) == (room.version > before.version) == (room != before)
        ends += [event.outcome for event in news if isinstance(event, GameOver)]
        heard = {"rematch": [*news], "undo": [*room.update(None).events]}.get(
            action, [*heard, *news]
        )
        assert heard == [*room.update(None).events] and tuple(ends) == room.results
        if room.phase != "waiting" and room.game.initial.outcome is None:
            of_the_game = [event for event in heard if not isinstance(event, Notice)]
            assert of_the_game == [*room.game.opening, *room.game.events]
        assert room.game.move_count <= 12


@given(STATES, STEPS)
def test_a_restart_loses_nothing(state, steps):
    for _, _, room in list(rooms_along(state, steps))[::-8]:
        assert rooms.loads(rooms.dumps(room)) == room == pickle.loads(pickle.dumps(room))


def may_know(room, seat):
    """The cards that a seat's views and the events have shown, worked out without the room."""
    if room.phase == "waiting":
        return set()
    game = room.game
    seen = [*game.opening, *game.events]
    for state in game.states:
        view = state.view(seat)
        seen += [to_data(view)]
    laid = [e.family for e in seen if isinstance(e, quartet.Laid)]
    seen += [game.state.deck.families[key] for key in laid]
    text = repr(seen)
    return {card.code for card in game.state.deck if repr(card.code) in text}


@given(STATES, STEPS)
def test_an_update_holds_no_card_that_its_seat_has_not_seen_and_no_key(state, steps):
    for _, _, room in list(rooms_along(state, steps))[-1:]:
        for seat in (None, *range(state.players)):
            update = room.update(seat)
            sent = json.dumps(update.to_data())
            named = {card.code for card in state.deck if json.dumps(card.code) in sent}
            assert named <= may_know(room, seat) and '"key"' not in sent
            assert update.events == room.update(None).events
            assert b"State" not in pickle.dumps(update)
