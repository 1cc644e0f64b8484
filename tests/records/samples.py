"""Games to save, and ways to damage what was saved."""

import copy
import json
from pathlib import Path

from hypothesis import strategies as st

import cardrules
from cardrules import testing
from tests import any_rules

FORMAT_1 = Path(__file__).parent / "format1"
TEXTS = {path.stem: path.read_text(encoding="utf-8") for path in sorted(FORMAT_1.glob("*.json"))}
SAVED = {name: cardrules.loads(text) for name, text in TEXTS.items()}
DECK = SAVED["trumps"].state.deck


_CARS = cardrules.load_deck("cars")
_SMALL = cardrules.Deck("Small", _CARS.cards[:16], _CARS.stats, yellow=1, red=1)


def _played(name, preset):
    state = cardrules.deal(name, _SMALL, 3, seed=2, rules=preset)
    return cardrules.play_out(state, [cardrules.bots.beginner] * 3, seed=1, max_moves=60)


# Games under house rules that the first release lacked.
PICKING, FISHING = _played("trumps", "supertrumpf"), _played("quartet", "go-fish")
GAMES = testing.games(any_rules.trumps_states() | any_rules.quartet_states(), max_moves=25)

_WORDS = ["A1", "Γ3", "A", "red", "yellow", "call weight", "ask 1 A1", "draw", "tied", "", "\ud800"]
JUNK = st.recursive(
    st.sampled_from([None, True, False, 10**30, 10**399, 1.5, 1e300, float("nan"), *_WORDS])
    | st.integers(-1, 5),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["type", "en", "code", "\x1b"]), inner, max_size=2)
    ),
    max_leaves=4,
)


def first_schema(name):
    return json.loads((FORMAT_1 / "schemas" / f"{name}.json").read_bytes())


def places(data):
    """Each list or dict in some data, once with each of its keys."""
    if isinstance(data, dict | list):
        for key in list(data) if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from places(data[key])


def damaged(data, draw):
    """A copy with one value replaced by junk or by another value, removed or repeated."""
    data = copy.deepcopy(data)
    spots = st.sampled_from(list(places(data)))
    parent, key = draw(spots)
    match draw(st.sampled_from(["junk", "other", "remove", "repeat"])):
        case "junk":
            parent[key] = draw(JUNK)
        case "other":
            other, other_key = draw(spots)
            parent[key] = copy.deepcopy(other[other_key])
        case "remove":
            del parent[key]
        case _ if isinstance(parent, list):
            parent.append(parent[key])
        case _:
            parent["extra"] = parent[key]
    return data


def changed(text, **changes):
    """A record with other values, where `start__caller` is the field `caller` of `start`."""
    data = json.loads(text)
    for path, value in changes.items():
        *steps, last = path.split("__")
        parent = data
        for step in steps:
            parent = parent[step]
        parent[last] = value
    return json.dumps(data)


def through_another_language(text):
    """JSON with its keys in another order, and with `2.0` and `2` swapped."""
    data = json.loads(
        text,
        object_pairs_hook=lambda pairs: dict(reversed(pairs)),
        parse_int=float,
        parse_float=lambda digits: int(n) if (n := float(digits)).is_integer() else n,
    )
    return json.dumps(data)


def values_in(game):
    """Everything in a game that has plain data."""
    yield game.state.deck
    yield game.state.rules
    yield from game.moves
    yield from game.events
    for state in game.states:
        yield from map(state.view, [None, *range(state.players)])
    if game.state.outcome:
        yield game.state.outcome


def unless_refused(read, *arguments, **options):
    """What was read, or `None` after a `RecordError` whose message is safe to print."""
    try:
        return read(*arguments, **options)
    except cardrules.RecordError as error:
        message = str(error)
    assert message.isprintable() and len(message) < 2_000
    return None
