"""`cardrules advise`: reports of a real game of Quartet go in, and advice comes out."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Final, TypeVar

import cardrules
from cardrules import CardRulesError, Deck, deduction
from cardrules.cli import flags
from cardrules.cli.flags import DECK_HELP, SaveFile, UsageError, shell_quoted, translated_errors
from cardrules.cli.terminal import BOLD, DIM, GREEN, YELLOW, Terminal, Voice
from cardrules.core.checks import echo
from cardrules.core.text import folded, nearest
from cardrules.present import Narrator, describe
from cardrules.present.words.reading import only_match

T = TypeVar("T")

_COMMANDS: Final = (
    "notes_typed.grid", "notes_typed.list", "typed.hint", "typed.undo", "notes_typed.save",
    "typed.help", "typed.quit",
)  # fmt: skip


def add_advise_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s [options]\n       %(prog)s --resume FILE [options]"
    add("--deck", help=f"{DECK_HELP} (default: cars, or standard for go-fish)")
    who = 'the names, in the order of the deal, with "me" for yourself; or how many play'
    add("--players", nargs="+", metavar="WHO", help=who)
    add("--first", type=flags.number(0), metavar="SEAT", help="the seat that asks first, from 0")
    add("--save", metavar="FILE", help="save the notes in this new file after every report")
    add("--resume", metavar="FILE", help="go on with saved notes, and keep saving them")
    flags.add_house_rules(parser, ["quartet"])
    flags.add_deck_options(parser)


def run_advise(args: Namespace, out: Terminal) -> None:
    with out.until_stopped(), translated_errors(args):
        file = notes = ask_for_hand = None
        if args.resume is not None:
            flags.refuse_table_flags(args)
            file, lang = SaveFile(args.resume), args.lang and flags.spoken(args.lang)
            notes = file.read(partial(deduction.Notes.loads, lang=lang), "advise")
            args.lang = notes.lang
        if args.save is not None and not (file and file.is_at(args.save)):
            file = SaveFile(args.save)
            file.check_free()  # now, before anyone has typed a hand
        if notes is None:
            ask_for_hand = _set_up(args, out)
            notes = ask_for_hand()
        _Prompt(notes, out, file, ask_for_hand).run()


def _set_up(args: Namespace, out: Terminal) -> Callable[[], deduction.Notes]:
    """Ask for what the flags leave open. The result asks for the hand, and begins the notes."""
    if args.deck is None and args.preset == "go-fish":
        args.deck = "standard"
    deck = flags.read_deck(args)
    voice = Voice("advise", flags.spoken(args.lang))

    def until_right(question: str, read: Callable[[str], T]) -> T:
        while True:
            text = out.ask(question)
            if voice.means(text, "quit"):
                raise EOFError
            try:
                return read(text)
            except CardRulesError as error:
                out.tell(describe(error, deck, lang=voice.lang), YELLOW)

    if args.players:
        names = _names(args.players, deck, voice)
    else:
        out.tell(voice.words("who_plays"))
        names = until_right(
            voice.words("names"),
            lambda text: _names([text] if "," in text else text.split(), deck, voice),
        )
    rules = flags.chosen_rules(args, "quartet", deck, len(names))
    first = flags.first_seat(args, len(names))
    cardrules.deal("quartet", deck, len(names), rules=rules)  # fails now if these cannot be dealt

    if called_me := [name for name in names if voice.means(name, "notes_typed.me")]:
        own = names.index(called_me[0])
        names[own] = voice.words("command.player")
    else:
        question = voice.words("who_are_you", names=", ".join(names))
        own = until_right(question, partial(_seat, names, None, voice))
    if first is None:
        read_seat = partial(_seat, names, own, voice)
        question = voice.words("who_is_first", name=names[0])
        first = until_right(question, lambda text: read_seat(text) if text else 0)
    out.tell(voice.words("hand_how"))
    begin = partial(deduction.Notes, deck, len(names), own, rules=rules, first=first)
    return partial(until_right, voice.words("hand"), partial(begin, names=names, lang=voice.lang))


def _names(given: list[str], deck: Deck, voice: Voice) -> list[str]:
    names = [flags.tidy(name) for text in given for name in flags.commas(text) if name]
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


class _Prompt:
    """Reads reports and commands, until the person quits or the input ends."""

    def __init__(
        self,
        notes: deduction.Notes,
        out: Terminal,
        file: SaveFile | None,
        ask_for_hand: Callable[[], deduction.Notes] | None,
    ) -> None:
        self._notes, self._out, self._file, self._ask_for_hand = notes, out, file, ask_for_hand
        self._voice = Voice("advise", notes.lang)
        self._warned: deduction.Notes | None = None  # the notes that `quit` last refused to lose

    def run(self) -> None:
        out, words = self._out, self._voice.words
        self._keep()
        if not self._notes.reports:
            out.tell(self._hand(self._notes))
        out.tell(words("how_to_ask", example=self._example()), DIM)
        out.tell(words("welcome"), DIM)
        self._list(last=3)
        self._tell_what_is_due()
        try:
            with suppress(EOFError):
                while self._obey(out.ask(f"{len(self._notes.reports) + 1}>")):
                    pass
        finally:
            with suppress(OSError):
                out.say()
                if self._file and not self._file.problem:
                    command = f"cardrules advise --resume {shell_quoted(self._file.path)}"
                    out.say(words("saved", command=command))
        if self._file and self._file.problem:
            raise self._file.problem

    def _obey(self, text: str) -> bool:
        """Do what a line says. The result is whether to go on."""
        notes, out, voice = self._notes, self._out, self._voice
        word, _, rest = text.partition(" ")
        command = next((key.split(".")[1] for key in _COMMANDS if voice.means(word, key)), None)
        try:
            match command, rest.strip():
                case "quit", "":
                    return self._warn_of_loss()
                case "save", path:
                    self._save_as(path)
                case "help", "":
                    self._help()
                case "list", "":
                    self._list(last=len(notes.reports))
                    out.tell(notes.status, BOLD)
                case "hint", "":
                    self._advise()
                case "undo", "" if self._ask_for_hand and not notes.reports:
                    begun = self._ask_for_hand()
                    self._change(begun, self._hand(begun))
                case "undo", "":
                    self._change(notes.undo(), voice.words("undone", report=notes.reports[-1]))
                case _ if (command == "grid" and not rest) or not (text or notes.awaited):
                    out.lines(str(notes))
                case _:
                    after = notes.read(text)
                    self._change(after, f"{len(after.reports)}. {after.reports[-1]}")
        except CardRulesError as error:
            out.tell(describe(error, notes.deck, names=notes.names, lang=notes.lang), YELLOW)
            commands = [voice.words(key).split()[0] for key in _COMMANDS]
            if not (command or rest) and (near := nearest(word, commands)):
                out.tell(voice.words("reading.ambiguous", text=word, options=near[0]), YELLOW)
        return True

    def _hand(self, notes: deduction.Notes) -> str:
        """The cards in full, since a part of a name may have been taken for another card."""
        cards = ", ".join(map(Narrator(notes.deck, lang=notes.lang).card, notes.dealt))
        return f"{self._voice.words('hand')} {cards}"

    def _change(self, notes: deduction.Notes, sentence: str) -> None:
        self._notes = notes
        self._keep()
        self._out.tell(sentence)
        self._tell_what_is_due()

    def _tell_what_is_due(self) -> None:
        notes = self._notes
        self._out.tell(notes.status, BOLD)
        if notes.awaited and notes.awaited.report == "laid" and notes.awaited.family:
            self._out.tell(self._voice.words("confirm"), DIM)
        elif notes.to_move == notes.seat:
            self._advise()

    def _advise(self) -> None:
        notes = self._notes
        move = describe(notes.advice(), notes.deck, names=notes.names, lang=notes.lang)
        self._out.tell(self._voice.words("advice", move=move), GREEN)

    def _list(self, last: int) -> None:
        for number, report in [*enumerate(self._notes.reports, 1)][-last:]:
            self._out.tell(f"{number}. {report}")

    def _example(self) -> str:
        notes, words = self._notes, self._voice.words
        rival = notes.names[(notes.seat + 1) % len(notes.names)]
        wanted = notes.deck.cards[0].code
        if notes.rules.ask == "family":
            wanted = notes.deck.family_names[notes.deck.cards[-1].family]
        elif not Narrator(notes.deck).card(wanted).startswith(wanted):  # no code is printed on it
            wanted = notes.deck[wanted].name
        me, yes = (words(f"notes_typed.{key}").split()[0] for key in ("me", "yes"))
        return f"{rival} {me} {wanted} {yes}".lower()

    def _help(self) -> None:
        words = self._voice.words
        self._out.tell(words("how_to_ask", example=self._example()))
        for paragraph in ("how_to_shorten", "how_to_lay", "how_to_draw"):
            self._out.tell(words(paragraph))
        for command in ("grid", "list", "hint", "undo", "save", "quit"):
            self._out.say("  ", words(f"help_{command}"))

    def _save_as(self, path: str) -> None:
        if path and not (self._file and self._file.is_at(path)):
            file = SaveFile(path)
            file.write(self._notes.dumps())
            self._file = file
        self._keep()
        if self._file is None:
            self._out.tell(self._voice.words("help_save"), YELLOW)
        elif not self._file.problem:
            self._out.tell(self._voice.words("saving", file=self._file.path))

    def _keep(self) -> None:
        if self._file and (error := self._file.try_to_write(self._notes.dumps())):
            problem = describe(error, lang=self._voice.lang)
            self._out.tell(self._voice.words("not_saved", problem=problem), YELLOW)

    def _warn_of_loss(self) -> bool:
        """Warn once that quitting would lose the notes. The result is whether it did."""
        notes, is_saved = self._notes, self._file and not self._file.problem
        if is_saved or not notes.reports or notes.outcome or notes is self._warned:
            return False
        self._warned = notes
        self._out.tell(self._voice.words("unsaved"), YELLOW)
        return True
