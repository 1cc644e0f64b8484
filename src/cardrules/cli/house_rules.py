"""A flag for each house rule, and the deal that the flags ask for."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction, Namespace
from collections.abc import Iterable
from functools import cache, partial
from typing import Final

import cardrules
from cardrules import Deck, HouseRule, State, game_kind
from cardrules.cli.flags import DECK_HELP, DECK_OPTIONS, UsageError, add_deck_options, number
from cardrules.cli.messages import mistake, title_of
from cardrules.present import phrase

GAMES: Final = ("trumps", "quartet")

_YES_OR_NO: Final = {True: "yes", False: "no"}
_NO_NUMBER: Final = ("all", "none")  # either stands for `None`


def add_table(parser: ArgumentParser, players: str) -> None:
    """The flags that set up a game."""
    add = parser.add_argument
    add("--deck", help=f"{DECK_HELP} (default: cars)")
    add("--players", nargs="+", metavar="WHO", help=players)
    add("--seed", type=number(0), metavar="N", help="the same seed gives the same deal and bots")
    add("--first", type=number(0), metavar="SEAT", help="the seat that moves first (default: 0)")
    add_flags(parser, GAMES)
    add_deck_options(parser)


def add_flags(parser: ArgumentParser, games: Iterable[str], *, at_once: bool = False) -> None:
    """`--preset`, and a flag for each house rule. Games that have the same rule share its flag.

    If the games can be asked for `at_once`, `--preset` can be repeated, and gives a list.
    """
    kinds = [game_kind(game) for game in games]
    presets = [name for kind in kinds for name in kind.presets]
    text = f"a named set of house rules, which the other flags change: {', '.join(presets)}"
    action = "append" if at_once else "store"
    parser.add_argument("--preset", action=action, choices=presets, metavar="NAME", help=text)
    games_with: dict[HouseRule, list[str]] = {}
    for kind in kinds:
        for rule in kind.house_rules:
            games_with.setdefault(rule, []).append(kind.name)
    group_for = cache(parser.add_argument_group)
    for rule, names in sorted(games_with.items(), key=lambda item: len(item[1])):
        group = group_for(f"house rules of {' and '.join(map(str.title, names))}")
        add = partial(group.add_argument, _flag(rule), dest=_dest(rule), default=SUPPRESS)
        text = phrase(f"{names[0]}_rules.{rule.key}")
        if isinstance(rule.default, bool):
            add(action=BooleanOptionalAction, help=f"{text} (default: {_YES_OR_NO[rule.default]})")
        elif rule.choices:
            add(choices=rule.choices, help=f"{text} (default: {rule.default})")
        else:
            default = "" if rule.default is None else f" (default: {rule.default})"
            add(type=partial(_number, rule), metavar="N", help=text + default)


def _flag(rule: HouseRule) -> str:
    clashes = rule.key in DECK_OPTIONS  # as --super-trump does, which names a card
    return f"--{rule.key.replace('_', '-')}{'-rule' if clashes else ''}"


def _dest(rule: HouseRule) -> str:
    return f"rule_{rule.key}"


def _number(rule: HouseRule, text: str) -> int | None:
    return None if rule.optional and text in _NO_NUMBER else number(rule.least)(text)


def _given(args: Namespace, game: str) -> dict[HouseRule, object]:
    rules = game_kind(game).house_rules
    return {rule: getattr(args, _dest(rule)) for rule in rules if hasattr(args, _dest(rule))}


def flags_given(args: Namespace, games: Iterable[str]) -> list[str]:
    """The flags of these games that were given, as they were typed."""
    return [
        _flag(rule).replace("--", "--no-") if value is False else _flag(rule)
        for game in games
        for rule, value in _given(args, game).items()
    ]


def check_none_given(args: Namespace) -> None:
    """With `--resume`, the file has set the table."""
    settled = ("deck", "players", "preset", "first", *DECK_OPTIONS)
    given = [f"--{name.replace('_', '-')}" for name in settled if getattr(args, name) is not None]
    if given := given + flags_given(args, GAMES):
        raise mistake(UsageError, "settled", flag=given[0])


def first_seat(args: Namespace, players: int) -> int | None:
    first: int | None = args.first
    if first is not None and first >= players:
        raise mistake(UsageError, "first", last=players - 1, given=first)
    return first


def meant_for(args: Namespace, game: str, games: Iterable[str]) -> Namespace:
    """The arguments of several games at once, without the presets and flags of the others."""
    others = [other for other in games if other != game]
    theirs = {rule for other in others for rule in _given(args, other)} - {*_given(args, game)}
    own = {name: it for name, it in vars(args).items() if name not in map(_dest, theirs)}
    presets = [p for p in args.preset or () if not any(p in game_kind(o).presets for o in others)]
    return Namespace(**own | {"preset": presets[-1] if presets else None})


def chosen(args: Namespace, game: str, deck: Deck, players: int) -> dict[str, object]:
    """Each house rule of a game: the preset's or the suggested ones, as the flags change them."""
    kind, own = game_kind(game), flags_given(args, [game])
    if strays := [flag for flag in flags_given(args, GAMES) if flag not in own]:
        raise mistake(UsageError, "stray_flag", flag=strays[0], title=title_of(game))
    if args.preset is not None and args.preset not in kind.presets:
        *most, last = kind.presets
        known = {"most": ", ".join(most), "last": last}
        raise mistake(UsageError, "stray_preset", preset=args.preset, title=title_of(game), **known)
    base, given = kind.rules_for(deck, players, args.preset), _given(args, game)
    return {rule.key: given.get(rule, getattr(base, rule.key)) for rule in kind.house_rules}


def dealer(args: Namespace, deck: Deck, players: int) -> partial[State]:
    """A function of `seed=` that deals the game that the flags ask for."""
    rules = game_kind(args.game).rules_for(deck, players, chosen(args, args.game, deck, players))
    first = first_seat(args, players) or 0
    return partial(cardrules.deal, args.game, deck, players, rules=rules, first=first)
