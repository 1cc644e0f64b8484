"""Hypothesis strategies, and the contract that a game must keep. It needs the `testing` extra."""

import gc
import os
import pickle
import subprocess
import sys
from collections import Counter, deque
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from enum import Enum, StrEnum
from random import Random
from types import FunctionType, ModuleType
from typing import Final, TypeVar, cast

import attrs

try:
    from hypothesis import HealthCheck, given, note, settings
    from hypothesis import strategies as st
except ModuleNotFoundError as error:
    cure = "for cardrules.testing, install cardrules with its 'testing' extra"
    raise ModuleNotFoundError(f"{error}: {cure}", name=error.name) from error

from cardrules import Card, Deck, Game, GameOver, SeatOut, Stat, TurnPassed, quartet, trumps
from cardrules.core.base import BaseState
from cardrules.core.checks import quote
from cardrules.core.errors import CardRulesError, IllegalMoveError, Refusal, SetupError
from cardrules.core.fields import defaults_of
from cardrules.core.house_rules import HouseRule, house_rules_of
from cardrules.core.kinds import SHARED_EVENTS, owner_of
from cardrules.core.protocols import PUBLIC, Event, Move, State, StateOf, View
from cardrules.core.turn import Turn, seen_by, turn_of

__all__ = [
    "check_contract",
    "games",
    "house_rules",
    "quartet_decks",
    "quartet_rules",
    "quartet_states",
    "trumps_decks",
    "trumps_rules",
    "trumps_states",
    "turns",
]

S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)
E = TypeVar("E", bound=Event)
R = TypeVar("R")

SEEDS: Final = st.integers(0, 2**32)


# --- Strategies for any game


def house_rules(rules: type[R]) -> st.SearchStrategy[R]:
    """Any house rules of a game, given the class that declares them, such as `trumps.Rules`.

    The class of a [`variant`][cardrules.variant] gives that variant, in every mix with them.
    """
    declared: type = rules
    return st.builds(rules, **{rule.key: _values(rule) for rule in house_rules_of(declared)})


def _values(rule: HouseRule) -> st.SearchStrategy[object]:
    """The default comes first, so that a failing case shrinks towards the standard game."""
    if rule.choices:
        return st.sampled_from(sorted(rule.choices, key=lambda choice: choice != rule.default))
    return st.just(rule.default) | st.integers(rule.least, max(rule.least, rule._rarely_over))


def games(states: st.SearchStrategy[S], *, max_moves: int = 200) -> st.SearchStrategy[Game[S]]:
    """Games of random legal moves from each of the states, to the end or to `max_moves`."""
    return st.builds(_random_game, states, st.just(max_moves), SEEDS)


def turns(
    states: st.SearchStrategy[StateOf[State, V, Event]], *, max_moves: int = 20
) -> st.SearchStrategy[Turn[V]]:
    """Turns to give a bot, each with the events and the knowledge of some random moves before it.

    Args:
        states: The states to begin from. Those that are over are left out.
        max_moves: The most moves to play from a state. They stop short of ending the game.
    """
    going = cast("st.SearchStrategy[State]", states).filter(lambda state: state.outcome is None)

    @st.composite
    def draw_turn(draw: st.DrawFn) -> Turn[V]:
        game = _played_on(draw(going), max_moves, draw)
        turn = turn_of(seen_by(game, game.state.to_move), Random(draw(SEEDS)))
        note(f"The turn has {turn.view!r}\nwith {turn.view.rules!r}\nand {turn.view.deck.cards!r}")
        return cast("Turn[V]", turn)

    return draw_turn()


def _played_on(state: S, max_moves: int, draw: st.DrawFn) -> Game[S]:
    """A game of up to so many random moves, which stop short of the end."""
    game = _random_game(state, draw(st.integers(0, max_moves)), draw(SEEDS))
    return game.undo() if game.move_count and game.outcome else game


def _random_game(state: S, max_moves: int, seed: int) -> Game[S]:
    game, rng = Game(state), Random(seed)
    while game.move_count < max_moves and (moves := game.state.legal_moves()):
        game = game.play(rng.choice(moves))
    return game


# --- Strategies for Trumps and Quartet

_TEXTS: Final = st.text(st.characters(codec="utf-8"), min_size=1, max_size=6).filter(str.strip)
_VALUES: Final = st.sampled_from([None, 1, 1, 2, 2, 2.0, 3, 0, -1.5, 1e9])  # few, so that they tie
_CODE_FORMS: Final = (("ABCDE", "12345"), ("ΑΒΓΔΕ", "12345"), ("12345", "ABCDE"))  # A1, Γ1 and 1A


def trumps_decks() -> st.SearchStrategy[Deck]:
    """Small decks for Trumps, with ties, missing values, uneven families and special cards."""
    sizes = st.lists(st.integers(1, 4), min_size=1, max_size=5).filter(lambda ns: sum(ns) > 1)
    return _small_decks(sizes, least_stats=1)


def trumps_rules() -> st.SearchStrategy[trumps.Rules]:
    """Any house rules of Trumps."""
    return house_rules(trumps.Rules)


def trumps_states(
    *,
    decks: st.SearchStrategy[Deck] | None = None,
    rules: st.SearchStrategy[trumps.Rules] | None = None,
    players: st.SearchStrategy[int] | None = None,
    max_moves: int = 20,
    first: st.SearchStrategy[int] | None = None,
) -> st.SearchStrategy[trumps.State]:
    """States of Trumps: a deal, and then random legal moves.

    Under `choose_from`, some are in the middle of a round that waits for a pick.

    Args:
        decks: The decks to deal. It defaults to `trumps_decks()`.
        rules: The house rules. It defaults to `trumps_rules()`.
        players: The numbers of players. It defaults to any that the deck allows.
        max_moves: The most moves to play after the deal. They stop short of ending the game.
        first: The seats to move first, counted round the table. It defaults to seat 0.
    """
    decks = trumps_decks() if decks is None else decks
    rules = trumps_rules() if rules is None else rules
    return _states(trumps.deal, decks, rules, players, first, max_moves)


def quartet_decks() -> st.SearchStrategy[Deck]:
    """Small decks for Quartet, with families of two to five cards, in any deck order."""
    sizes = st.builds(lambda size, count: [size] * count, st.integers(2, 5), st.integers(1, 5))
    return _small_decks(sizes, least_stats=0)


def quartet_rules() -> st.SearchStrategy[quartet.Rules]:
    """Any house rules of Quartet. The `hand_size` may be too large for a given deck."""
    return house_rules(quartet.Rules)


def quartet_states(
    *,
    decks: st.SearchStrategy[Deck] | None = None,
    rules: st.SearchStrategy[quartet.Rules] | None = None,
    players: st.SearchStrategy[int] | None = None,
    max_moves: int = 20,
    first: st.SearchStrategy[int] | None = None,
) -> st.SearchStrategy[quartet.State]:
    """States of Quartet: a deal, and then random legal moves.

    Args:
        decks: The decks to deal. It defaults to `quartet_decks()`.
        rules: The house rules. It defaults to `quartet_rules()`. A `hand_size` is cut to fit.
        players: The numbers of players. It defaults to any that the deck allows.
        max_moves: The most moves to play after the deal. They stop short of ending the game.
        first: The seats to move first, counted round the table. It defaults to seat 0.
    """
    decks = quartet_decks() if decks is None else decks
    rules = quartet_rules() if rules is None else rules

    def deal(deck: Deck, seats: int, seed: int, rules: quartet.Rules, first: int) -> quartet.State:
        if rules.hand_size is not None:
            rules = attrs.evolve(rules, hand_size=min(rules.hand_size, len(deck) // seats))
        return quartet.deal(deck, seats, seed=seed, rules=rules, first=first)

    return _states(deal, decks, rules, players, first, max_moves)


def _states(
    deal: Callable[..., S],
    decks: st.SearchStrategy[Deck],
    rules: st.SearchStrategy[object],
    players: st.SearchStrategy[int] | None,
    first: st.SearchStrategy[int] | None,
    max_moves: int,
) -> st.SearchStrategy[S]:
    # Hypothesis would trip over a plain value only once a test runs, far from the slip.
    for name, value in {"decks": decks, "rules": rules, "players": players, "first": first}.items():
        if value is not None and not isinstance(value, st.SearchStrategy):
            problem = f"{name} must be a Hypothesis strategy, not {quote(value)}"
            raise SetupError(f"{problem}: for one value, pass hypothesis.strategies.just(value)")

    @st.composite
    def draw_state(draw: st.DrawFn) -> S:
        if players is None:
            deck = draw(decks)
            seats = draw(st.integers(2, min(4, len(deck))) | st.integers(2, len(deck)))
        else:
            seats = draw(players)
            deck = draw(decks.filter(lambda deck: len(deck) >= seats))
        mover = 0 if first is None else draw(first) % seats
        dealt = deal(deck, seats, seed=draw(SEEDS), rules=draw(rules), first=mover)
        return _played_on(dealt, max_moves, draw).state

    return draw_state()


def _small_decks(sizes: st.SearchStrategy[list[int]], least_stats: int) -> st.SearchStrategy[Deck]:
    # In a new project Hypothesis takes seconds to list Unicode. During a draw, that would fail the
    # user's first test run as too slow.
    _TEXTS.validate()
    return _decks(sizes, least_stats)


@st.composite
def _decks(draw: st.DrawFn, family_sizes: st.SearchStrategy[list[int]], least_stats: int) -> Deck:
    families, ranks = draw(st.sampled_from(_CODE_FORMS))
    sizes = zip(families, draw(family_sizes), strict=False)
    codes = [family + rank for family, size in sizes for rank in ranks[:size]]
    keys = st.sampled_from(["speed", "weight", "top speed"]) | _TEXTS
    stats = [
        Stat(key, better="low" if draw(st.booleans()) else "high")
        for key in draw(st.lists(keys, min_size=least_stats, max_size=3, unique=True))
    ]
    super_trumps = draw(st.sets(st.sampled_from(codes), max_size=3))
    cards = []
    for code in draw(st.just(codes) | st.permutations(codes)):
        values = {stat.key: draw(_VALUES) for stat in stats}
        cards.append(Card(code, f"Card {code}", values, super_trump=code in super_trumps))
    penalties = st.integers(0, 3)
    return Deck(draw(_TEXTS), cards, stats, yellow=draw(penalties), red=draw(penalties))


# --- The contract

_NO_MOVES: Final[tuple[object, ...]] = (None, 0, "call weight", ("ask", 1, "A1"), [], Move(), Move)


def check_contract(
    states: st.SearchStrategy[S],
    *,
    cards: Callable[[S], Iterable[Hashable]],
    rearrange: Callable[[S, int, Random], S] | None = None,
    rebuild: Callable[[S], S] | None = None,
    follow: Callable[[V, tuple[E, ...]], V] | None = None,
    max_moves: int = 20,
) -> None:
    """Play random moves from many states, and check what every game promises.

    - Every card is in exactly one place after every move.
    - `legal_moves`, `is_legal`, `play` and `step` agree on every move, and on what is no move.
    - A move changes nothing in the state that it was played on.
    - Equal states hash alike, also after pickling into another process. That last part is left
      out for a game or a variant in `__main__`, which another process cannot import.
    - A game is over just when it has no legal move, and a seat that is out never moves again.
    - Views agree with the state, and no state can be reached from a view or an event.

    Hypothesis's current settings say how many states are tried.

    Args:
        states: The states to begin from.
        cards: Lists every card of a state, wherever it is.
        rearrange: Shuffles what a seat cannot see in an unfinished state. That must change neither
            the seat's view, nor the scores, nor its legal moves, nor the text of an error it gets.
        rebuild: Builds an unfinished state anew from its public fields. It must come out equal.
        follow: Works out a spectator's next view from the last one and a move's events. It shows
            that the events account for every change.
        max_moves: The most moves to play from each state.

    Raises:
        AssertionError: The game broke the contract. Hypothesis adds the smallest case it found.
    """
    samples: deque[tuple[State, Move]] = deque(maxlen=200)  # to play in another process
    patient = settings(deadline=None, suppress_health_check=[HealthCheck.too_slow], database=None)

    @settings(patient, report_multiple_bugs=False)
    @given(state=states, seed=SEEDS)
    def contract(state: S, seed: int) -> None:
        rng = Random(seed)
        _check_members(state, State)
        _check_members(state.view(None), View)
        pack = Counter(cards(state))
        _check_cards(state, pack, pack)
        seen: dict[Move, None] = {}
        for moves_left in range(max_moves, -1, -1):
            seen |= dict.fromkeys(state.legal_moves())
            tries = _moves_to_try(state, list(seen), rng)
            _check_turn(state)
            _check_moves(state, tries)
            _check_views(state, rng)
            if state.to_move is None:
                break
            if rebuild is not None:
                _check_same(rebuild(state), state, "a rebuilt state")
            if rearrange is not None:
                for seat in sorted({state.to_move, rng.randrange(state.players)}):
                    _check_secrecy(state, rearrange(state, seat, rng), seat, tries)
            if not moves_left:
                break
            move = rng.choice(state.legal_moves())
            note(f"seat {state.to_move} plays {move!r}")
            after, events = _check_step(state, move)
            _check_cards(after, Counter(cards(after)), pack)
            if follow is not None:
                told = follow(cast("V", state.view(None)), cast("tuple[E, ...]", events))
                _require(told == after.view(None), "the events do not account for", after, told)
            samples.append((state, move))
            state = after

    contract()
    _check_in_another_process(samples)


# --- A state and its views


def _check_members(value: object, protocol: type) -> None:
    members = [name for name in dir(protocol) if not name.startswith("_")]
    missing = ", ".join(name for name in members if not hasattr(value, name))
    wrong = f"{type(value).__name__} is not a cardrules.{protocol.__name__}: it lacks {missing}"
    _require(not missing, wrong)


def _check_cards(state: State, cards: Counter[Hashable], pack: Counter[Hashable]) -> None:
    _require(not pack - cards, "a card was lost", list(pack - cards), state)
    _require(not cards - pack, "a card came from nowhere", list(cards - pack), state)
    twice = [card for card, count in cards.items() if count > 1 and card in state.deck]
    _require(not twice, "a card is in two places", twice, state)


def _check_turn(state: State) -> None:
    moves, outcome, seats = state.legal_moves(), state.outcome, range(state.players)
    _require(isinstance(moves, tuple), "legal_moves() is not a tuple", moves)
    _require(len(set(moves)) == len(moves), "a legal move is listed twice", moves)
    agreed = (not moves) == (outcome is not None) == (state.to_move is None)
    _require(agreed, "legal_moves(), outcome and to_move disagree on whether it is over", state)
    _require(len(state.scores) == len(seats), "there is not one score for each seat", state)
    _require(_ascending(state.out, seats), "out is not a tuple of ascending seats", state.out)
    if outcome is None:
        _require(state.to_move in seats, "to_move is not a seat", state)
        _require(state.to_move not in state.out, "a seat that is out is to move", state)
    else:
        _require(_ascending(outcome.winners, seats), "the winners do not ascend", outcome)
        _require(outcome.scores == state.scores, "the outcome has other scores", outcome, state)
        _require(isinstance(outcome.reason, StrEnum), "the reason is not a StrEnum", outcome)


def _ascending(some: tuple[int, ...], seats: range) -> bool:
    return some == tuple(seat for seat in seats if seat in some)


def _check_views(state: State, rng: Random) -> None:
    for seat in (None, state.to_move, rng.randrange(state.players)):
        view = state.view(seat)
        _require(view.seat == seat, f"the view for seat {seat} has another seat", view)
        for key in PUBLIC:
            _require(getattr(view, key) == getattr(state, key), f"a view has another {key}", view)
        moves = state.legal_moves() if seat == state.to_move else ()
        _require(view.legal_moves() == moves, "a view has other legal moves", view, state)
        _check_same(state.view(seat), view, "a second view")
        _require(not _reaches(view, type(state)), "a state can be reached from a view", view)
    for seat in (-1, state.players):
        with suppress(CardRulesError):
            state.view(seat)
            raise AssertionError(f"view({seat}) does not raise, though there is no such seat")


# --- Moves, legal or not


def _moves_to_try(state: State, seen: list[Move], rng: Random) -> list[object]:
    """Moves that are or were legal, the same with a field changed, and things that are no move."""
    odd = [-1, state.players, True, 1.0, None, "?", ["A1"]]
    likely = [*range(state.players), *(card.code for card in state.deck)]
    legal = state.legal_moves()
    tries: list[object] = [rng.choice(_NO_MOVES), *rng.sample(legal, min(1, len(legal)))]
    for move in rng.choices(seen, k=6) if seen else ():
        tries.append(move)
        # attrs takes a private field as an argument without its underscore.
        if fields := {key.lstrip("_"): getattr(move, key) for key in defaults_of(type(move))}:
            name = rng.choice(list(fields))
            alike = [value for value in likely if type(value) is type(fields[name])]
            value = rng.choice(rng.choice([alike or odd, odd]))
            with suppress(TypeError, ValueError):  # a game may refuse to build such a move
                tries.append(type(move)(**fields | {name: value}))
    return tries


def _refusal(play: Callable[..., object], move: object, seat: int | None) -> tuple[str, str] | None:
    """The reason and the text of the error that a move gets, or `None` if it is played."""
    try:
        play(move, seat=seat)
    except IllegalMoveError as error:
        _require(error.move is move, "an error names another move", move, error.move)
        _require(isinstance(error.reason, StrEnum), "an error's reason is not a StrEnum", error)
        return error.reason, str(error)
    except Exception as error:
        error.add_note(f"It came from {move!r}. An illegal move needs an IllegalMoveError.")
        raise
    return None


def _check_moves(state: State, tries: list[object]) -> None:
    moves, snapshot = state.legal_moves(), pickle.loads(pickle.dumps(state))
    _check_same(snapshot, state, "an unpickled state")
    for move in moves:
        _require(state.is_legal(move), "legal_moves() lists an illegal move", move, state)
    for attempt in tries:
        refusals = []
        for play, seat in (state.play, None), (state.step, None), (state.step, state.to_move):
            refusals.append(_refusal(play, attempt, seat))
            _require(state == snapshot, "a move changed the state it was played on", attempt)
        accepted = state.is_legal(attempt)
        # `Take(True)` equals `Take(1)`, and a game may take it for that move or refuse it.
        listed = attempt in moves and (accepted or repr(attempt) in map(repr, moves))
        agreed = listed == accepted == (refusals[0] is None)
        _require(agreed, "legal_moves(), is_legal() and play() disagree", attempt, state)
        _require(len(set(refusals)) == 1, "play() and step() refuse differently", attempt, state)
    if state.to_move is not None:
        other = (state.to_move + 1) % state.players
        for attempt in tries[:2]:
            reason, _ = _refusal(state.play, attempt, other) or (None, None)
            refused = reason == Refusal.NOT_YOUR_TURN and not state.is_legal(attempt, seat=other)
            _require(refused, "a move out of turn is not refused as 'not_your_turn'", state)


def _check_secrecy(state: State, other: State, seat: int, tries: list[object]) -> None:
    def known(state: State) -> dict[str, object]:
        return {
            "view": (state.view(seat), repr(state.view(seat)), state.view(None)),
            "scores": state.scores,
            "legal moves": state.view(seat).legal_moves(),
            "errors": [_refusal(state.play, move, seat) for move in tries],
        }

    elsewise = known(other)
    for what, value in known(state).items():
        leak = f"a hidden card leaks into seat {seat}'s {what}"
        _require(value == elsewise[what], leak, value, elsewise[what])


def _check_step(state: S, move: Move) -> tuple[S, tuple[Event, ...]]:
    _require(not _refusal(state.step, move, None), "legal_moves() lists an illegal move", move)
    after, events = state.step(move)
    _check_same(state.play(move), after, "the state from play(), after the one from step(),")
    _require(set(state.out) <= set(after.out), "a seat that was out is back", state, after)
    _require(isinstance(events, tuple), "the events are not a tuple", events)
    _require(not _reaches(events, type(state)), "a state can be reached from an event", events)
    for event in events:
        _require(isinstance(event, Event), "an event is not a cardrules.Event", event)
        _require(_is_true(event, state, after), "an event is untrue", event, after)
    if isinstance(state, BaseState) and (kind := owner_of(state)):
        own = [move, *events, *([after.outcome.reason] if after.outcome else [])]
        for part in own:
            listed = isinstance(part, SHARED_EVENTS) or owner_of(part) is kind
            _require(listed, "the GameKind's moves=, events= or ending= lacks", type(part))
    return after, events


def _is_true(event: Event, before: State, after: State) -> bool:
    match event:
        case SeatOut(seat):
            return seat in after.out and seat not in before.out
        case TurnPassed(seat):
            return seat == after.to_move != before.to_move
        case GameOver(outcome):
            return outcome == after.outcome
    return True


# --- Another process, where strings hash differently

# It hashes each state, so that any cache is filled, and sends it back with the one after it.
_PROGRAM = """
import pickle, sys
sys.path[:] = pickle.load(sys.stdin.buffer)
pairs = [(state, state.play(move)) for state, move in pickle.load(sys.stdin.buffer)]
hash(tuple(pairs))
pickle.dump(pairs, sys.stdout.buffer)
"""


def _check_in_another_process(played: Iterable[tuple[State, Move]]) -> None:
    """Play each move in another process. What comes back must be equal here, and hash alike."""
    samples = [
        (state, move)
        for state, move in played
        if all(type(part).__module__ != "__main__" for part in (state, state.rules, move))
    ]
    if not samples:
        return
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    run = subprocess.run(
        [sys.executable, "-c", _PROGRAM],
        input=pickle.dumps(sys.path) + pickle.dumps(samples),
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        capture_output=True,
    )
    problem = run.stderr.decode(errors="replace")
    _require(not run.returncode, f"another process cannot unpickle a state and play on:\n{problem}")
    for (state, move), there in zip(samples, pickle.loads(run.stdout), strict=True):
        here = state, state.play(move)
        same = here == there and hash(here) == hash(there)
        _require(same, "a state is unequal, or hashes otherwise, in another process", state)


# --- What the checks share


def _require(kept: object, broken: str, *evidence: object) -> None:
    if not kept:
        raise AssertionError("\n  ".join([broken, *map(repr, evidence)]))


def _check_same(copy: object, original: object, what: str) -> None:
    _require(copy == original, f"{what} is not equal to the first", copy, original)
    try:
        hash(original)
    except TypeError as error:
        raise AssertionError(f"{what} must be frozen, and hold no list or dict: {error}") from None
    _require(hash(copy) == hash(original), f"{what} is equal but has another hash", copy)


def _reaches(start: object, kind: type) -> bool:
    """Whether an instance of a class is among the data that an object holds."""
    pending, visited = [start], set()
    while pending:
        item = pending.pop()
        if isinstance(item, kind):
            return True
        if id(item) not in visited and not isinstance(item, Deck | Enum | type | ModuleType):
            visited.add(id(item))
            if isinstance(item, FunctionType):  # its closure, but not its module's globals
                pending += item.__closure__ or ()
            else:
                pending += gc.get_referents(item)
    return False
