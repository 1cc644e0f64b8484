"""Trumps at the keyboard."""

from typing import Final

from cardrules import Event, Stat, trumps
from cardrules.cli.terminal.display import ARROWS, Display
from cardrules.cli.terminal.screen import BOLD, DIM, GREEN, YELLOW, Part, Styled
from cardrules.present import format_value

_WIDEST_CARD: Final = 56


def family_cards(view: trumps.View) -> list[str]:
    """The cards that can be picked, in the order of their numbers on the screen."""
    return [move.card for move in view.legal_moves() if isinstance(move, trumps.Pick)]


class TrumpsDisplay(Display[trumps.View]):
    seconds_to_read = 1.2
    spaces_its_moves = True

    _announced = False  # whether the call of this round has been shown

    def show_event(self, event: Event) -> None:
        match event:
            case trumps.Called(seat, stat):
                self._announce(seat, stat)
                self._announced = True
            case trumps.RoundPlayed(seat, stat):
                if not self._announced:
                    self._announce(seat, stat)
                self._announced = False
                self._round(event)
            case _:
                self.out.tell(self.sentence(event))

    def explanation(self, view: trumps.View, paragraph: str) -> str:
        rules, text = view.rules, super().explanation(view, paragraph)
        if paragraph == "aim" and rules.end == "first_out":
            return self.words("trumps_aim_first_out")
        if paragraph == "more" and rules.rivals == "first_family":
            family = self.narrator.family(self.deck.cards[0].family)
            return self.words("trumps_more_first_family", family=family)
        return text

    def seat_summary(self, view: trumps.View, seat: int) -> tuple[int, str]:
        held = ", ".join(self.words(f"words.{penalty}") for penalty in view.held[seat])
        return view.stack_sizes[seat], held

    def show_own_cards(self, view: trumps.View) -> None:
        if view.called is not None:
            self._choices(view, self.deck.stat(view.called))
            return
        if view.top is not None:
            self._card(view.top)
        if len(view.stack) > 1:
            self._whole_stack(view.stack)
        for place, move in enumerate(view.legal_moves(), 1):
            if isinstance(move, trumps.Steal):
                self.out.say(Styled(f"{place:>6}  ", BOLD), self.sentence(move))

    def _announce(self, caller: int, key: str) -> None:
        stat = self.deck.stat(key)
        self.out.say()
        called = self.words("round.called", seat=self.names[caller], stat=stat.name)
        self.out.tell(f"{called} {ARROWS[stat.better]}", BOLD)

    def _choices(self, view: trumps.View, stat: Stat) -> None:
        """The cards that have been shown, and those that the picker can play against them."""
        self.out.tell(self.words("view.pick", stat=f"{stat.name} {ARROWS[stat.better]}"), BOLD)
        shown = [(self.names[seat], code) for seat, code in enumerate(view.shown) if code]
        own = [(str(place), code) for place, code in enumerate(family_cards(view), 1)]
        rows = [
            [label, self._starred(code), self._value(code, stat)] for label, code in shown + own
        ]
        self.out.table(rows, right={2}, styles=[DIM] * len(shown) + [""] * len(own))

    def _whole_stack(self, stack: tuple[str, ...]) -> None:
        """A short stack, since its owner may call for any card of it."""
        self.out.tell(self.words("view.short_stack"))
        stats = self.deck.stats
        for code in stack:
            if code in self.deck:
                values = (f"{stat.name} {self._value(code, stat)}" for stat in stats)
                self.out.tell(self.labelled(self._starred(code), ", ".join(values)))
            else:
                self.out.tell(self.words(f"cards.{code}"))

    def _starred(self, code: str) -> str:
        return self.card_name(code) + (" ★" if self.deck[code].super_trump else "")

    def _round(self, event: trumps.RoundPlayed) -> None:
        stat = self.deck.stat(event.stat)
        rows, styles = [], []
        for seat, code in enumerate(event.cards):
            if code is not None:
                note = "" if seat in event.contenders else self.words("no_contender")
                if self.deck[code].super_trump:
                    note = f"★ {note or self.words('cards.super_trump')}"
                rows.append([self.names[seat], self.card_name(code), self._value(code, stat), note])
                styles.append(GREEN if seat in event.best else "")
        self.out.table(rows, right={2}, styles=styles)
        if len(event.best) == 1:  # a tie has an event of its own
            self.out.tell(self.words("round.won", seat=self.names[event.best[0]]))

    def _value(self, code: str, stat: Stat) -> str:
        return format_value(self.deck[code].values[stat.key], stat, lang=self.lang)

    def _card(self, code: str) -> None:
        out, card, stats = self.out, self.deck[code], self.deck.stats
        colour, family = self.colour(card.family), self.deck.family_names[card.family]
        headings = [(self.card_name(code), BOLD)]
        if family != card.family:
            headings.append((family, colour))
        if card.super_trump:
            headings.append((f"★ {self.words('cards.super_trump')}", YELLOW))
        headings += [
            (self.labelled(label, text), DIM) for label, text in card.info.items() if text
        ][:3]
        values = [f" {self._value(code, stat)} {ARROWS[stat.better]}" for stat in stats]
        rows = [(f"{n:>2}  {stat.name} ", values[n - 1]) for n, stat in enumerate(stats, 1)]
        texts = [text for text, _ in headings] + [name + value for name, value in rows]
        width = min(max(32, *map(out.measure, texts)), _WIDEST_CARD, out.width - 7)

        def framed(*parts: Part) -> None:
            out.say(Styled("  │ ", colour), *parts, Styled(" │", colour))

        out.say(Styled(f"  ╭{'─' * (width + 2)}╮", colour))
        for text, style in headings:
            framed(Styled(out.fit(text, width), style))
        framed(" " * width)
        for name, value in rows:
            framed(out.fit(name, max(8, width - out.measure(value))), Styled(value, BOLD))
        out.say(Styled(f"  ╰{'─' * (width + 2)}╯", colour))
