"""`cardrules advise`: reports of a real game of Quartet go in, and advice comes out."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Final, TypeVar

import attrs

import cardrules
from cardrules import CardRulesError, Deck
from cardrules.cli import flags
from cardrules.cli.dialogue import Dialogue
from cardrules.cli.flags import UsageError
from cardrules.cli.terminal import BOLD, DIM, GREEN, YELLOW, Terminal
from cardrules.core.checks import echo
from cardrules.core.deck import is_standard
from cardrules.core.text import folded, nearest
from cardrules.deduction import Notes, ReportError
from cardrules.present import Narrator, describe
from cardrules.present.words.reading import only_match

T = TypeVar("T")

_COMMANDS: Final = (
    *("typed.hint", "typed.undo", "typed.help", "typed.quit"),
    *("notes_typed.grid", "notes_typed.list", "notes_typed.save"),
    *("notes_typed.fix", "notes_typed.remove", "notes_typed.insert"),
)


def add_advise_flags(parser: ArgumentParser) -> None:
    add = parser.add_argument
    parser.usage = "%(prog)s [go-fish] [DECK] [options]\n       %(prog)s --resume FILE [options]"
    flags.add_deck(parser, required=False, default="cars, or standard for go-fish")
    who = 'the names, in the order of the deal, with "me" for yourself; or how many play'
    add("--players", nargs="+", metavar="WHO", help=who)
    add("--first", type=flags.number(0), metavar="SEAT", help="the seat that asks first, from 0")
    add("--save", metavar="FILE", help="save the notes in this new file after every report")
    add("--resume", metavar="FILE", help="go on with saved notes, and keep saving them")
    flags.add_house_rules(parser, ["quartet"])
    flags.add_deck_options(parser)


def run_advise(args: Namespace, out: Terminal) -> None:
    talk, notes = Dialogue(out, "advise", "advise", args.load), None
    if args.resume is not None:
        notes = talk.resume(args, partial(Notes.loads, lang=args.lang and flags.spoken(args.lang)))
        talk.lang = args.lang = notes.lang
    if args.save is not None:
        talk.file = talk.file_at(args.save)
        talk.file.check_free()  # now, before anyone has typed a hand
    with suppress(EOFError):
        if notes is None:
            ask_for_hand = _set_up(args, talk)
            _Prompt(talk, ask_for_hand(), ask_for_hand).run()
        else:
            _Prompt(talk, notes).run()


def _set_up(args: Namespace, talk: Dialogue) -> Callable[[], Notes]:
    """Ask for what the flags leave open. The result asks for the hand, and begins the notes."""
    if args.deck is None and "go-fish" in (args.preset or ()):
        args.deck = "standard"
    deck = flags.read_deck(args)
    talk.lang = flags.spoken(args.lang)

    def until_right(question: str, read: Callable[[str], T]) -> T:
        while True:
            try:
                return read(talk.ask(question))
            except CardRulesError as error:
                talk.out.tell(describe(error, deck, lang=talk.lang), YELLOW)

    if args.players:
        names = _names(args.players, deck, talk)
    else:
        talk.tell("who_plays")
        names = until_right(
            talk.words("names"),
            lambda text: _names([text] if "," in text else text.split(), deck, talk),
        )
    rules = flags.chosen_rules(args, "quartet", deck, len(names))
    first = flags.first_seat(args, len(names))
    cardrules.deal("quartet", deck, len(names), rules=rules)  # fails now if these cannot be dealt

    if called_me := [name for name in names if talk.means(name, "notes_typed.me")]:
        own = names.index(called_me[0])
        names[own] = talk.words("command.player")
    else:
        question = talk.words("who_are_you", names=", ".join(names))
        own = until_right(question, partial(_seat, names, None, talk))
    if first is None:
        read_seat = partial(_seat, names, own, talk)
        question = talk.words("who_is_first", name=names[0])
        first = until_right(question, lambda text: read_seat(text) if text else 0)
    talk.tell("hand_how")
    begin = partial(Notes, deck, len(names), own, rules=rules, first=first)
    return partial(until_right, talk.words("hand"), partial(begin, names=names, lang=talk.lang))


def _names(given: list[str], deck: Deck, talk: Dialogue) -> list[str]:
    names = [flags.tidy(name) for text in given for name in flags.commas(text) if name]
    if len(names) == 1 and names[0].isdecimal():
        seats = range(min(int(names[0][:9]), len(deck) + 1))
        names = [talk.words("words.seat", seat=seat) for seat in seats]
    if not 2 <= len(names) <= len(deck):
        raise UsageError(talk.words("how_many", most=len(deck)))
    for at, name in enumerate(names):
        if folded(name) in map(folded, names[:at]):
            raise UsageError(talk.words("name_twice", name=name))
    return names


def _seat(names: list[str], own: int | None, talk: Dialogue, text: str) -> int:
    if own is not None and talk.means(text, "notes_typed.me"):
        return own
    if (seat := only_match(text, dict(enumerate(names)))) is None:
        raise UsageError(talk.words("notes.no_such_player", text=echo(text)))
    return seat


@attrs.define
class _Prompt:
    """Reads reports and commands, until the person quits or the input ends."""

    talk: Dialogue
    notes: Notes
    ask_for_hand: Callable[[], Notes] | None = None  # for an `undo` before the first report
    warned: Notes | None = None  # the notes that `quit` last refused to lose
    refused: str = ""  # the report that was just refused, which a correction may allow
    draft: Sequence[int | str] = ()  # for `Notes.revised`, while a correction waits for another
    # For `undo`: what each change was, and the notes, `refused` and `draft` before it.
    changes: list[tuple[str, Notes, str, Sequence[int | str]]] = attrs.Factory(list)

    def run(self) -> None:
        talk = self.talk
        with talk.until_stopped():
            talk.keep(self.notes.dumps())
            if not self.notes.reports:
                talk.out.tell(self._hand(self.notes))
            talk.tell("how_to_ask", DIM, example=self._example())
            talk.tell("welcome", DIM)
            self._list(start=-3)
            self._tell_what_is_due()
            while True:
                if self.draft:
                    talk.tell("unfinished", BOLD)
                self._obey(talk.out.ask(f"{len(self.notes.reports) + 1}>"))

    def _obey(self, text: str) -> None:
        notes, talk, out = self.notes, self.talk, self.talk.out
        word, _, rest = text.partition(" ")
        command = next((key.split(".")[1] for key in _COMMANDS if talk.means(word, key)), None)
        try:
            match command, rest.strip():
                case "quit", "":
                    self._quit()
                case "save", path:
                    talk.save_as(path, notes.dumps(), "notes")
                case "help", "":
                    self._help()
                case "list", "":
                    self._list(start=0)
                    talk.tell("how_to_correct", DIM)
                    out.tell(notes.status, BOLD)
                case "hint", "":
                    self._advise()
                case "fix" | "remove" | "insert", rest:
                    self._correct(command, rest, text)
                case "undo", "" if self.changes:
                    what, before, refused, self.draft = self.changes.pop()
                    self._change(before, talk.words("undone", report=what), refused)
                case "undo", "" if self.ask_for_hand and not notes.reports:
                    begun = self.ask_for_hand()
                    self._change(begun, self._hand(begun))
                case "undo", "":
                    self._change(notes.undo(), talk.words("undone", report=notes.reports[-1]))
                case _ if (command == "grid" and not rest) or not (text or notes.awaited):
                    out.lines(str(notes))
                case _ if not self.draft:
                    self._report(text)
                    self.changes.append((self.notes.reports[-1], notes, "", ()))
        except CardRulesError as error:
            out.tell(describe(error, notes.deck, names=notes.names, lang=notes.lang), YELLOW)
            near = nearest(word, [talk.words(key).split()[0] for key in _COMMANDS])
            if near and not (command or rest):
                talk.tell("reading.ambiguous", YELLOW, text=word, options=near[0])
            if blamed := isinstance(error, ReportError) and error.contradicts:
                talk.tell("how_to_correct", DIM)
            if not command and (blamed or (rest and not near)):  # it was no misspelt command
                self.refused = text

    def _report(self, text: str) -> None:
        after = self.notes.read(text)
        self._change(after, f"{len(after.reports)}. {after.reports[-1]}")

    def _correct(self, command: str, rest: str, typed: str) -> None:
        """Edit the list of reports. The notes stay as they are until all of that list fits."""
        notes, talk = self.notes, self.talk
        number, _, report = rest.partition(" ")
        if not (number := number.rstrip(".:")).isdecimal() or bool(report) == (command == "remove"):
            raise UsageError(talk.words("how_to_correct"))
        draft = [*(self.draft or range(1, len(notes.reports) + 1))]
        at, replaced = int(number) - 1, int(command != "insert")
        if not 0 <= at <= len(draft) - replaced:
            raise UsageError(talk.words("no_such_report", number=at + 1))
        draft[at : at + replaced] = [report] if report else []
        notes.revised(draft[: at + bool(report)])  # a slip in the correction itself is not kept
        self.changes.append((typed, notes, self.refused, self.draft))
        self.draft = draft  # which stays, if a later report is refused
        self.notes, self.draft = notes.revised(draft), ()
        talk.keep(self.notes.dumps())
        self._list(start=next((i for i, item in enumerate(draft) if item != i + 1), -1))
        talk.tell("corrected", GREEN)
        if self.refused:
            talk.tell("again", report=self.refused)
            self._report(self.refused)
        else:
            self._tell_what_is_due()

    def _hand(self, notes: Notes) -> str:
        """The cards in full, since a part of a name may have been taken for another card."""
        cards = ", ".join(map(Narrator(notes.deck, lang=notes.lang).card, notes.dealt))
        return f"{self.talk.words('hand')} {cards}"

    def _change(self, notes: Notes, sentence: str, refused: str = "") -> None:
        self.notes, self.refused = notes, refused
        self.talk.keep(notes.dumps())
        self.talk.out.tell(sentence)
        self._tell_what_is_due()

    def _tell_what_is_due(self) -> None:
        notes = self.notes
        self.talk.out.tell(notes.status, BOLD)
        if notes.awaited and notes.awaited.report == "laid" and notes.awaited.family:
            self.talk.tell("confirm", DIM)
        elif notes.to_move == notes.seat:
            self._advise()

    def _advise(self) -> None:
        notes = self.notes
        move = describe(notes.advice(), notes.deck, names=notes.names, lang=notes.lang)
        self.talk.tell("advice", GREEN, move=move)

    def _list(self, start: int) -> None:
        said = self.notes.reports
        for number, item in [*enumerate(self.draft or said, 1)][start:]:
            self.talk.out.tell(f"{number}. {item if isinstance(item, str) else said[item - 1]}")

    def _example(self) -> str:
        notes, deck = self.notes, self.notes.deck
        rival, wanted = notes.names[(notes.seat + 1) % len(notes.names)], deck.cards[0].code
        if notes.rules.ask == "family":
            wanted = deck.family_names[deck.cards[-1].family]
        elif is_standard(deck):  # no code is printed on a playing card
            wanted = deck[wanted].name
        me, yes = (self.talk.words(f"notes_typed.{key}").split()[0] for key in ("me", "yes"))
        return f"{rival} {me} {wanted} {yes}".lower()

    def _help(self) -> None:
        self.talk.tell("how_to_ask", example=self._example())
        for paragraph in ("how_to_shorten", "how_to_lay", "how_to_draw", "how_to_correct"):
            self.talk.tell(paragraph)
        for command in ("grid", "list", "hint", "undo", "save", "quit"):
            self.talk.out.say("  ", self.talk.words(f"help_{command}"))

    def _quit(self) -> None:
        """If that would lose the notes, the first try only warns."""
        notes, is_saved = self.notes, self.talk.file and not self.talk.problem
        if is_saved or not notes.reports or notes.outcome or notes is self.warned:
            raise EOFError
        self.warned = notes
        self.talk.tell("unsaved", YELLOW)
