"""The prompt of `cardrules advise`: reports go in, and advice comes out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Final

from cardrules import CardRulesError, Deck, deduction
from cardrules.cli.files import SaveFile, shell_quoted
from cardrules.cli.terminal.screen import BOLD, DIM, GREEN, YELLOW, Terminal
from cardrules.present import Narrator, describe, phrase
from cardrules.present.words.reading import folded, nearest, typed_words

_COMMANDS: Final = (
    "notes_typed.grid", "notes_typed.list", "typed.hint", "typed.undo", "notes_typed.save",
    "typed.help", "typed.quit",
)  # fmt: skip


class Voice:
    """One terminal, in one language."""

    def __init__(self, out: Terminal, deck: Deck, lang: str) -> None:
        self._out, self._deck, self.lang = out, deck, lang

    def words(self, key: str, /, **fields: object) -> str:
        """A message. A key without a table is one of this command's own."""
        return phrase(key if "." in key else f"advise.{key}", lang=self.lang, **fields)

    def means(self, text: str, key: str) -> bool:
        return folded(text) in typed_words(key, self.lang)

    def object(self, error: CardRulesError, names: Sequence[str] | None = None) -> None:
        self._out.tell(describe(error, self._deck, names=names, lang=self.lang), YELLOW)


class Prompt:
    def __init__(
        self,
        notes: deduction.Notes,
        out: Terminal,
        file: SaveFile | None,
        ask_for_hand: Callable[[], deduction.Notes] | None = None,
    ) -> None:
        self._notes, self._out, self._file, self._ask_for_hand = notes, out, file, ask_for_hand
        self._voice = Voice(out, notes.deck, notes.lang)
        self._saved: deduction.Notes | None = None
        self._problem: CardRulesError | None = None
        self._warned: deduction.Notes | None = None  # that quitting would lose these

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
                if self._file is not None and self._saved is self._notes:
                    command = f"cardrules advise --resume {shell_quoted(self._file.path)}"
                    out.say(words("saved", command=command))
        if self._problem is not None:
            raise self._problem

    def _obey(self, text: str) -> bool:
        """Do what a line says. The result is whether to go on."""
        notes, out, voice = self._notes, self._out, self._voice
        word, _, rest = text.partition(" ")
        command = next((key.split(".")[1] for key in _COMMANDS if voice.means(word, key)), None)
        try:
            match command, rest.strip():
                case "quit", "":
                    return self._would_lose_notes()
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
            voice.object(error, notes.names)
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
        if self._file is None:
            self._out.tell(self._voice.words("help_save"), YELLOW)
        elif self._keep():
            self._out.tell(self._voice.words("saving", file=self._file.path))

    def _keep(self) -> bool:
        """A failure must not end the notes: they may yet be saved, here or in another file."""
        if self._file is not None:
            try:
                self._file.write(self._notes.dumps())
                self._saved, self._problem = self._notes, None
            except CardRulesError as error:
                self._problem, problem = error, describe(error, lang=self._voice.lang)
                self._out.tell(self._voice.words("not_saved", problem=problem), YELLOW)
        return self._saved is self._notes

    def _would_lose_notes(self) -> bool:
        notes = self._notes
        if not notes.reports or notes.outcome or notes is self._saved or notes is self._warned:
            return False
        self._warned = notes
        self._out.tell(self._voice.words("unsaved"), YELLOW)
        return True
