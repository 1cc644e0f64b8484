"""A registered game gets each feature that it gives the parts for, and is told of the others."""

import json
import sys
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from typing import Literal

import attrs
import pytest
from jsonschema import validate

import cardrules
from cardrules import CardRulesError, RecordError, SetupError, bots, deduction, present, records
from examples import war

pytestmark = pytest.mark.usefixtures("own_registry")

STATE = cardrules.deal("war", war.DECK, 2, seed=1, rules="quick")
GAME = cardrules.play_out(STATE, [bots.beginner] * 2, seed=1)


def register(**parts):
    cardrules.register(attrs.evolve(cardrules.game_kind("war"), **parts))


def test_a_game_is_saved_loaded_and_fits_its_schema():
    text = cardrules.dumps(GAME)
    assert GAME.state.outcome and cardrules.loads(text, war.War) == GAME
    assert json.loads(text)["rules"] == {"type": "war_rules", "winner": "high", "stack_size": 4}
    validate(json.loads(text), records.schema("record", game="war"))


def test_views_moves_and_events_go_through_json():
    values = {
        "view": [STATE.view(0), GAME.state.view(None)],
        "move": [war.Flip()],
        "event": set(GAME.events),
    }
    for name, some in values.items():
        for value in some:
            data = json.loads(json.dumps(cardrules.to_data(value)))
            validate(data, records.schema(name, game="war"))
            assert (
                cardrules.from_data(data, getattr(cardrules, name.title()), deck=war.DECK) == value
            )
    assert cardrules.to_data(war.Flip()) == {"type": "war.flip"}
    assert cardrules.to_data(GAME.state.outcome)["reason"] == "war.no_card"


def test_it_is_put_into_words():
    say = partial(present.describe, deck=war.DECK, names=["Ann", "Ben"])
    assert say(war.Flipped(0, "H4")) == "Ann flips the 4 of Hearts."
    assert say(war.Took(1, ("H4", "S9"))) == "Ben takes 2 cards."
    assert say(GAME.events[-1]).endswith(" wins the game.")
    with pytest.raises(cardrules.IllegalMoveError) as refused:
        STATE.play(war.Flip(), seat=1)
    assert say(refused.value) == "It is not your turn."


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"flip"', '"flop"', r"moves\[0\]: 'flop' is not legal here: the legal moves are 'flip'"),
        ('"table": []', '"table": ["X1"]', "start: each card must be one of the deck's"),
        ('"table": []', '"table": [1]', r"start.table\[0\]: expected text"),
        ('"stacks": [', '"stacks": [[], ', "start.stacks: expected a list of 2"),
        ('"high",', '"odd",', "rules: winner must be one of 'high', 'low'"),
    ],
)
def test_a_damaged_record_is_refused_with_its_place(old, new, message):
    with pytest.raises(RecordError, match=message):
        cardrules.loads(cardrules.dumps(GAME).replace(old, new, 1))


@pytest.mark.parametrize("name", ["colorsys", "this", "cardrules.cli", "colorsys:ONE_THIRD"])
def test_loading_never_imports_what_a_record_names(name):
    text, before = cardrules.dumps(GAME).replace('"war"', f'"{name}"'), set(sys.modules)
    with pytest.raises(RecordError, match=r"there is no game .* import the file that registers"):
        cardrules.loads(text)
    assert set(sys.modules) == before


def test_a_game_that_would_not_load_as_it_was_is_not_saved():
    def forgets_the_table(deck, rules, stacks: tuple[war.Cards, war.Cards]):
        return war.War(stacks, (), deck, rules)

    register(start=forgets_the_table)
    with pytest.raises(RecordError, match="would not load as it was saved"):
        cardrules.dumps(GAME.states[1])
    register(start=lambda deck, rules, stacks: None)
    with pytest.raises(RecordError, match="needs a type annotation for stacks"):
        cardrules.dumps(STATE)


@pytest.mark.parametrize("start", [war.War, None])
def test_the_class_of_the_states_will_do_as_start(start):
    register(start=start)
    assert cardrules.loads(cardrules.dumps(GAME)) == GAME


@pytest.mark.parametrize(
    ("feature", "part"),
    [
        (lambda: deduction.start(STATE.view(0)), "knowledge="),
        (lambda: bots.choose(bots.casual, STATE), "bots={'casual'"),
    ],
)
def test_a_feature_that_lacks_its_part_says_which(feature, part):
    with pytest.raises(CardRulesError, match=f"a part that war lacks: give its GameKind {part}"):
        feature()


def test_its_own_bots_and_knowledge_are_used():
    @dataclass(frozen=True)
    class Flips:
        view: war.WarView
        count: int = 0

        def after(self, events, view):
            return Flips(view, self.count + 1)

    register(knowledge=Flips, bots={"expert": lambda turn: turn.knowledge.view.legal_moves()[0]})
    assert cardrules.play_out(STATE, [bots.expert] * 2) == GAME
    assert deduction.knowledge(GAME, 0).count == GAME.move_count


def test_a_view_is_checked_if_the_game_can_give_a_state_for_it():
    register(state_from_view=lambda view: replace(STATE, table=view.table))
    data = cardrules.to_data(STATE.view(0))
    assert cardrules.from_data(data, war.WarView, deck=war.DECK) == STATE.view(0)
    with pytest.raises(RecordError, match="out: no game can be in this position"):
        cardrules.from_data(data | {"out": [1]}, war.WarView, deck=war.DECK)


class Suit(StrEnum):
    HEARTS = "hearts"


@dataclass(frozen=True)
class Bid:
    suit: Suit
    level: Literal[1, 2]


@dataclass(frozen=True)
class Rich(cardrules.Event):
    bids: tuple[Bid | None, ...]
    change: int
    share: float
    by_name: dict[str, bool]


@dataclass(frozen=True)
class Odd(cardrules.Event):
    cards: frozenset[str]


def test_a_field_may_be_of_any_plain_type_and_another_is_named():
    register(events=[Rich, Odd])
    event = Rich((Bid(Suit.HEARTS, 2), None), -3, 0.5, {"Ann": True})
    data = json.loads(json.dumps(cardrules.to_data(event)))
    back = cardrules.from_data(data, cardrules.Event)
    assert back == event and back.bids[0].suit is Suit.HEARTS
    with pytest.raises(RecordError, match="share: expected a number"):
        cardrules.from_data(data | {"share": "half"}, Rich)
    with pytest.raises(RecordError, match="Odd, field 'cards': the type frozenset cannot be"):
        cardrules.to_data(Odd(frozenset()))


def test_a_slip_in_what_is_written_is_named():
    @dataclass(frozen=True)
    class Typed(cardrules.Event):
        type: str

    def start(deck, rules, piles: int):
        return STATE

    register(moves=[], events=[Typed], start=start)
    for attempt, message in [
        (
            lambda: cardrules.to_data(Typed("a")),
            "Typed, field 'type': in data that name is the tag",
        ),
        (lambda: cardrules.to_data(STATE.view(0)), "not a 'Flip' object that belongs to no known"),
        (lambda: cardrules.dumps(STATE), "'piles' is to be written, but War has no such member"),
    ]:
        with pytest.raises(RecordError, match=message):
            attempt()


@pytest.mark.heavy
def test_the_adapter_takes_its_encoding():
    import numpy as np

    from cardrules.adapters.pettingzoo import env

    with pytest.raises(SetupError, match="give its GameKind encoding="):
        env("war", war.DECK)

    class Sizes:
        def __init__(self, deck, players, rules):
            self.actions, self.shapes, self.out_has_lost = 1, {"sizes": (2,)}, True

        def move(self, action, seat):
            return war.Flip()

        def action(self, move, seat):
            return 0

        def begin(self, view, events):
            pass

        def see(self, events):
            pass

        def observe(self, view, seat):
            mask = np.array([seat == view.to_move], np.int8)
            return {"observation": np.array(view.scores, np.float32) / 32, "action_mask": mask}

    register(encoding=Sizes)
    table = env("war", war.DECK, rules="quick")
    table.reset(seed=1)
    assert table.unpack(table.observe("player_0"))["sizes"].tolist() == [0.125, 0.125]
    for agent in table.agent_iter():
        table.step(None if table.terminations[agent] else 0)
    assert table.game == GAME
