"""Opponents for both games, and what a bot of your own needs.

The built-in games have all three levels, under every house rule.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from hashlib import sha256
from random import Random, SystemRandom
from typing import Final, TypeAlias, cast

from cardrules.core import checks
from cardrules.core.errors import CardRulesError, IllegalMoveError, SetupError, VariantError
from cardrules.core.fields import FrozenMap
from cardrules.core.game import Game
from cardrules.core.kinds import built_in_kinds, game_kind, lacks, owner_of, unknown
from cardrules.core.protocols import Event, Move, S, State, StateOf, V, View
from cardrules.core.turn import Bot, Seen, Turn, play_and_show, seen_by, turn_of

__all__ = [
    "LEVELS",
    "Bot",
    "BotError",
    "Turn",
    "beginner",
    "casual",
    "choose",
    "expert",
    "play_out",
]

GameOrState: TypeAlias = Game[StateOf[S, V, Event]] | StateOf[S, V, Event]

MAX_MOVES: Final = 10_000


# --- The three levels


def beginner(turn: Turn[View]) -> Move:
    """Play any legal move, in any game."""
    _check_turn(turn)
    return turn.rng.choice(turn.view.legal_moves())


def casual(turn: Turn[View]) -> Move:
    """Play like a relaxed person with a short memory."""
    return _by_the_games_own_bot("casual", turn)


def expert(turn: Turn[View]) -> Move:
    """Play as well as it can, from all that the seat can deduce."""
    return _by_the_games_own_bot("expert", turn)


LEVELS: Final[Mapping[str, Bot[View]]] = FrozenMap(
    {"beginner": beginner, "casual": casual, "expert": expert}
)
"""Each bot by its name, the weakest first."""


def levels_of(game: object) -> list[str]:
    """The names of the bots that can play a game, the weakest first."""
    return [level for level in LEVELS if level in ("beginner", *game_kind(game).bots)]


def _by_the_games_own_bot(level: str, turn: Turn[View]) -> Move:
    _check_turn(turn)
    kind = owner_of(turn.view)
    if kind is None:
        raise unknown(turn.view, f"bots.beginner plays any game, but bots.{level} needs a view")
    bot = kind.bots.get(level) or lacks(kind, f"bots={{{level!r}: ...}}", f"bots.{level}")
    return bot(turn)


def _check_turn(turn: object) -> None:
    if not isinstance(turn, Turn):
        raise SetupError(
            f"a bot takes a Turn, not a {type(turn).__name__!r} object: "
            f"use bots.choose(bot, game), or bot(bots.Turn(view))"
        )


# --- Asking a bot for one move, and letting bots play a game out


class BotError(CardRulesError):
    """A bot raised an error, which is this one's `__cause__`, or returned an illegal move.

    Attributes:
        bot: The bot's name.
        seed: The seed that plays the game again.
        move_number: The move at which it failed, counted from 1.
    """

    def __init__(self, message: str, bot: str, seed: int, move_number: int) -> None:
        super().__init__(message)
        self.bot = bot
        self.seed = seed
        self.move_number = move_number

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (str(self), self.bot, self.seed, self.move_number), self.__dict__


def choose(bot: Bot[V], game: GameOrState[State, V], *, seed: int | None = None) -> Move:
    """A bot's move for the seat that is to move.

    The first call follows the whole game. A call on a game that grew from it follows the new moves
    only, so it stays quick however long the game is.

    Args:
        bot: The bot to ask.
        game: A `Game`. A state will do, but then the bot has no past to remember.
        seed: The same seed gives the same move in the same game. It may stay the same all game.

    Raises:
        BotError: The bot failed.
        VariantError: The bot asked a variant for a decision, and the variant failed.
        SetupError: The game is over.
    """
    check_bot(bot, "bot")
    now, seed = _as_game(game), checked_seed(seed)
    seat = now.state.to_move
    if seat is None or now.outcome is not None:
        raise SetupError("the game is over, so there is no move to choose")
    return _ask(bot, now, _rng(seed, seat, now), seed)


def turn_in(game: Game[State], bot: Bot[View], seed: int | None) -> Turn[View]:
    """The turn that `choose` would give a bot, in a game that goes on."""
    seat = cast("int", game.state.to_move)
    return turn_of(_seen_for(bot, game), _rng(checked_seed(seed), seat, game))


def play_out(
    start: GameOrState[S, V],
    bots: Iterable[Bot[V] | None],
    *,
    seed: int | None = None,
    max_moves: int = MAX_MOVES,
) -> Game[S]:
    """Let bots play until the game ends, a person is to move, or `max_moves` have been played.

    A game that was cut off, or that waits for a person, has no `outcome`. For each seat with a bot
    of your own, a view is kept of every move until that bot reads `turn.knowledge`.

    Args:
        start: A state, or a `Game` to go on with.
        bots: A bot for each seat. `None` is a person.
        seed: The same seed gives the same game.
        max_moves: The most moves to play in this call, since neither game need end.

    Raises:
        BotError: A bot failed.
        SetupError: There is not one bot for each seat.
    """
    game, failure = play_until_failure(start, bots, seed, max_moves)
    if failure is not None:
        raise failure
    return cast("Game[S]", game)


def play_until_failure(
    start: object, bots: Iterable[Bot[V] | None], seed: int | None, max_moves: int
) -> tuple[Game[State], BotError | None]:
    """`play_out`, but if a bot fails, the game up to there comes with the error."""
    game, seed = _as_game(start), checked_seed(seed)
    seated = checks.sequence(bots, "bots")
    if len(seated) != game.state.players:
        raise SetupError(
            f"bots needs a bot for each of the {game.state.players} seats, not {len(seated)}"
        )
    playing = {seat: bot for seat, bot in enumerate(seated) if bot is not None}
    for seat, bot in playing.items():
        check_bot(bot, f"bots[{seat}]")
    last = game.move_count + checks.integer(max_moves, "max_moves", 0)

    rngs = {seat: _rng(seed, seat, game) for seat in playing}
    while game.outcome is None and game.state.to_move in playing and game.move_count < last:
        mover = game.state.to_move
        try:
            move = _ask(playing[mover], game, rngs[mover], seed)
        except BotError as failure:
            return game, failure
        game = play_and_show(game, move)
    return game, None


def _ask(bot: Bot[V], game: Game[State], rng: Random, seed: int) -> Move:
    """The bot's move, which is sure to be legal."""
    turn = turn_of(_seen_for(bot, game), rng)
    try:
        move = cast("Bot[View]", bot)(turn)
    except VariantError:  # met in looking ahead, and no fault of the bot's
        raise
    except Exception as error:
        raise _failure(bot, game, seed, f"raised {type(error).__name__}: {error}") from error
    if not game.state.is_legal(move):
        slip = ". Does every path through the bot end in `return`?" if move is None else ""
        try:
            game.state.play(move)
        except IllegalMoveError as error:
            raise _failure(bot, game, seed, f"returned an illegal move: {error}{slip}") from error
    return move


def _seen_for(bot: object, game: Game[State]) -> Seen:
    """As much of the mover's past as the bot may read.

    All of it costs a view for each seat after every move, so the bots that never deduce get less.
    """
    seat = game.state.to_move
    if bot is beginner:
        return Seen(game.state.view(seat))
    if bot is casual and owner_of(game) in built_in_kinds():
        return seen_by(game, None).events_with(game.state.view(seat))
    return seen_by(game, seat)


def _failure(bot: object, game: Game[State], seed: int, problem: str) -> BotError:
    name, number = name_of(bot), game.move_count + 1
    where = f"in seat {game.state.to_move}, at move {number} of the game with seed {seed}"
    return BotError(f"the bot {name!r}, {where}, {problem}", name, seed, number)


def _as_game(start: object) -> Game[State]:
    return start if isinstance(start, Game) else Game(cast("State", start))


# --- Seeds, and the checks and names that `rooms` and `analysis` share


def _rng(seed: int, seat: int, game: Game[State]) -> Random:
    return Random(derived_seed(seed, f"seat {seat} from move {game.move_count}"))


def derived_seed(seed: int, purpose: str) -> int:
    """A seed for one purpose. It is hashed, so it does not lead back to the seed of the deal."""
    return int.from_bytes(sha256(f"{seed:x} {purpose}".encode()).digest()[:8], "big")


def checked_seed(seed: int | None) -> int:
    """The seed, or for `None` a random one, so that an error can still name it."""
    return SystemRandom().getrandbits(64) if seed is None else checks.integer(seed, "seed", 0)


def check_bot(bot: object, what: str) -> None:
    if not callable(bot):
        raise SetupError(
            f"{what} must be a function of a turn, such as bots.casual, not {checks.quote(bot)}"
        )


def name_of(bot: object) -> str:
    if isinstance(bot, partial) and not hasattr(bot, "__name__"):
        return name_of(bot.func)
    return str(getattr(bot, "__name__", type(bot).__name__))
