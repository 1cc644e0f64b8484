"""`cardrules advise`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

import cardrules
from cardrules import CardRulesError, Deck, deduction
from cardrules.cli import flags, house_rules
from cardrules.cli.advise_prompt import Prompt, Voice
from cardrules.cli.files import SaveFile
from cardrules.cli.flags import DECK_HELP, UsageError
from cardrules.cli.messages import translated_errors
from cardrules.cli.terminal.screen import Terminal
from cardrules.core.checks import echo
from cardrules.present.words.reading import folded, only_match

T = TypeVar("T")


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s [options]\n       %(prog)s --resume FILE [options]"
    add("--deck", help=f"{DECK_HELP} (default: cars, or standard for go-fish)")
    who = 'the names, in the order of the deal, with "me" for yourself; or how many play'
    add("--players", nargs="+", metavar="WHO", help=who)
    add("--first", type=flags.number(0), metavar="SEAT", help="the seat that asks first, from 0")
    add("--save", metavar="FILE", help="save the notes in this new file after every report")
    add("--resume", metavar="FILE", help="go on with saved notes, and keep saving them")
    house_rules.add_flags(parser, ["quartet"])
    flags.add_deck_options(parser)


def run(args: Namespace, out: Terminal) -> None:
    try:
        with translated_errors(args):
            _prompt(args, out).run()
    except EOFError:
        out.say()
    except KeyboardInterrupt:
        with suppress(OSError):
            out.say()
        raise


def _prompt(args: Namespace, out: Terminal) -> Prompt:
    file = notes = None
    if args.resume is not None:
        house_rules.check_none_given(args)
        file, lang = SaveFile(args.resume), args.lang and flags.spoken(args.lang)
        notes = file.read(partial(deduction.Notes.loads, lang=lang), "advise")
        args.lang = notes.lang
    if args.save is not None and not (file and file.is_at(args.save)):
        file = SaveFile(args.save)
        file.check_free()  # now, before anyone has typed a hand
    if notes is not None:
        return Prompt(notes, out, file)
    ask_for_hand = _set_up(args, out)
    return Prompt(ask_for_hand(), out, file, ask_for_hand)


def _set_up(args: Namespace, out: Terminal) -> Callable[[], "deduction.Notes"]:
    """Ask for what the flags leave open. The result asks for the hand, and begins the notes."""
    if args.deck is None and args.preset == "go-fish":
        args.deck = "standard"
    deck = flags.read_deck(args)
    voice = Voice(out, deck, flags.spoken(args.lang))

    def until_right(question: str, read: Callable[[str], T]) -> T:
        while True:
            text = out.ask(question)
            if voice.means(text, "quit"):
                raise EOFError
            try:
                return read(text)
            except CardRulesError as error:
                voice.object(error)

    if args.players:
        names = _names(args.players, deck, voice)
    else:
        out.tell(voice.words("who_plays"))
        names = until_right(
            voice.words("names"),
            lambda text: _names([text] if "," in text else text.split(), deck, voice),
        )
    rules = house_rules.chosen(args, "quartet", deck, len(names))
    first = house_rules.first_seat(args, len(names))
    size = cardrules.deal("quartet", deck, len(names), rules=rules).players  # or no hand would do

    own = next((seat for seat in range(size) if voice.means(names[seat], "notes_typed.me")), None)
    if own is None:
        question = voice.words("who_are_you", names=", ".join(names))
        own = until_right(question, partial(_seat, names, None, voice))
    else:
        names[own] = voice.words("command.player")
    if first is None:
        read_seat = partial(_seat, names, own, voice)
        question = voice.words("who_is_first", name=names[0])
        first = until_right(question, lambda text: read_seat(text) if text else 0)
    out.tell(voice.words("hand_how"))
    begin = partial(deduction.Notes, deck, size, own, rules=rules, first=first)
    return partial(until_right, voice.words("hand"), partial(begin, names=names, lang=voice.lang))


def _names(given: list[str], deck: Deck, voice: Voice) -> list[str]:
    names = [" ".join(name.split()) for text in given for name in flags.commas(text) if name]
    if len(names) == 1 and names[0].isdecimal():
        seats = range(min(int(names[0][:9]), len(deck) + 1))
        names = [voice.words("words.seat", seat=seat) for seat in seats]
    if not 2 <= len(names) <= len(deck):
        raise UsageError(voice.words("how_many", most=len(deck)))
    for at, name in enumerate(names):
        if folded(name) in map(folded, names[:at]):
            raise UsageError(voice.words("name_twice", name=name))
    return names


def _seat(names: list[str], own: int | None, voice: Voice, text: str) -> int:
    if own is not None and voice.means(text, "notes_typed.me"):
        return own
    if (seat := only_match(text, dict(enumerate(names)))) is None:
        raise UsageError(voice.words("notes.no_such_player", text=echo(text)))
    return seat
