"""Quartet at the keyboard."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from cardrules import DeckError, Event, Move, quartet
from cardrules.cli.terminal.answers import Answers, halves, only_match
from cardrules.cli.terminal.display import Display
from cardrules.cli.terminal.screen import BOLD, GREEN, Styled
from cardrules.cli.terminal.spelling import folded


def menu(view: quartet.View) -> list[str]:
    """The cards that can be asked for, in the order of their numbers on the screen."""
    askable = {move.card for move in view.legal_moves()}
    return [code for codes in view.deck.families.values() for code in codes if code in askable]


class QuartetDisplay(Display[quartet.View]):
    seconds_to_read = 0.7
    spaces_its_moves = False

    def show_event(self, event: Event) -> None:
        match event:
            case quartet.Laid():
                self.out.tell(self.sentence(event), f"{BOLD};{GREEN}")
            case quartet.Asked(hit=True):
                self.out.tell(self.sentence(event), GREEN)
            case _:
                self.out.tell(self.sentence(event))

    def show_draws(self, was: quartet.View, now: quartet.View, events: Sequence[Event]) -> None:
        given = [event.card for event in events if isinstance(event, quartet.Asked) and event.hit]
        for code in now.hand:
            if code not in was.hand and code not in given:
                self.out.tell(self.words("drawn", card=self.card_name(code)))

    def seat_summary(self, view: quartet.View, seat: int) -> tuple[int, str]:
        laid = view.quartets[seat]
        beside = f"{self.words('words.quartets', len(laid))}: {' '.join(laid)}" if laid else ""
        return view.hand_sizes[seat], beside

    def notes(self, view: quartet.View) -> Iterable[str]:
        if view.stock_size:
            yield self.words("stock", cards=self.words("words.cards", view.stock_size))

    def instructions(self, view: quartet.View) -> list[str]:
        first = view.legal_moves()[0]
        example = f"{first.card} {self.names[first.target]}"
        return [self.words("hand"), self.words("quartet_how", example=example)]

    def answers(self, view: quartet.View) -> "QuartetAnswers":
        return QuartetAnswers(self, view)

    def show_own_cards(self, view: quartet.View) -> None:
        out, numbers = self.out, {code: str(n) for n, code in enumerate(menu(view), 1)}
        families = {
            key: codes
            for key, codes in self.deck.families.items()
            if any(code in numbers or code in view.hand for code in codes)
        }
        labels = {key: self.deck.family_names[key] for key in families}
        cells = {
            code: f"{numbers.get(code, ''):>2} {'●' if code in view.hand else '·'} "
            f"{self.card_name(code)}"
            for codes in families.values()
            for code in codes
        }
        margin = min(max(map(out.measure, labels.values())), out.width // 5)
        room, widest = out.width - margin - 3, max(map(out.measure, cells.values())) + 2
        size = max(map(len, families.values()))
        across = size if size * widest <= room else 2 if room >= 48 else 1
        width = min(widest, room // across)
        for key, codes in families.items():
            colour = self.colour(key)
            for first in range(0, len(codes), across):
                row = [
                    Styled(
                        out.fit(cells[code], width - 1) + " ",
                        f"{BOLD};{colour}" if code in view.hand else "",
                    )
                    for code in codes[first : first + across]
                ]
                label = out.fit("" if first else labels[key], margin)
                row[-1] = Styled(row[-1].text.rstrip(), row[-1].style)
                out.say("  ", Styled(label, colour), " ", *row)


class QuartetAnswers(Answers[quartet.View]):
    def _read(self, words: list[str]) -> Sequence[Move]:
        text = " ".join(words)
        for find in (self._card, self._card_in_part):
            if code := find(text):
                return [quartet.Ask(seat, code) for seat in self._targets]
            for card, player in halves(words):
                if (seat := self.seat(player)) is not None and (code := find(card)):
                    return [quartet.Ask(seat, code)]
        return []

    def _card(self, text: str) -> str | None:
        numbered = menu(self._view)
        if text.isdecimal() and 0 < int(text) <= len(numbered):
            return numbered[int(text) - 1]
        with suppress(DeckError):
            return self._deck.find(text).code
        return None

    def _card_in_part(self, text: str) -> str | None:
        # A slip must not cost a turn, so a number, a letter or two, or a player is no card.
        if len(text) < 3 or text.isdecimal() or folded(text) in map(folded, self._display.names):
            return None
        askable = {code: self._display.card_name(code) for code in menu(self._view)}
        every = {card.code: self._display.card_name(card.code) for card in self._deck}
        return only_match(text, askable) or only_match(text, every)
