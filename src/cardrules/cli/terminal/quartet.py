"""Quartet at the keyboard."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from cardrules import DeckError, Event, Move, quartet
from cardrules.cli.terminal.answers import Answers, halves, only_match
from cardrules.cli.terminal.display import Display
from cardrules.cli.terminal.screen import BOLD, GREEN, Styled
from cardrules.present.words.matching import folded


def menu(view: quartet.View) -> dict[str, str]:
    """The cards or the families that can be asked for, each with its number on the screen."""
    askable, families = {move.card for move in view.legal_moves()}, view.deck.families
    if view.rules.ask == "card":
        names = [code for codes in families.values() for code in codes if code in askable]
    else:
        names = [key for key in families if key in askable]
        if any(map(str.isdecimal, families)):  # two numbers for one family would be confused
            return {key: key for key in names}
    return {name: str(number) for number, name in enumerate(names, 1)}


class QuartetDisplay(Display[quartet.View]):
    seconds_to_read = 0.7
    spaces_its_moves = False

    def show_event(self, event: Event) -> None:
        match event:
            case quartet.Laid():
                self.out.tell(self.sentence(event), f"{BOLD};{GREEN}")
            case quartet.Asked(hit=True) | quartet.Gave() | quartet.LuckyDraw():
                self.out.tell(self.sentence(event), GREEN)
            case _:
                self.out.tell(self.sentence(event))

    def show_draws(self, was: quartet.View, now: quartet.View, events: Sequence[Event]) -> None:
        told: set[str] = set()
        for event in events:
            match event:
                case quartet.Asked(card=code, hit=True) | quartet.LuckyDraw(card=code):
                    told.add(code)
                case quartet.Gave(cards=codes):
                    told.update(codes)
        for code in now.hand:
            if code not in was.hand and code not in told:
                self.out.tell(self.words("drawn", card=self.card_name(code)))

    def seat_summary(self, view: quartet.View, seat: int) -> tuple[int, str]:
        laid = view.quartets[seat]
        beside = (
            f"{self.words('words.quartets', len(laid))}: {' '.join(map(self._short_name, laid))}"
            if laid
            else ""
        )
        return view.hand_sizes[seat], beside

    def notes(self, view: quartet.View) -> Iterable[str]:
        if view.stock_size:
            yield self.words("stock", cards=self.words("words.cards", view.stock_size))

    def instructions(self, view: quartet.View) -> list[str]:
        first = view.legal_moves()[0]
        if view.rules.ask == "family":
            example = f"{self._short_name(first.card)} {self.names[first.target]}"
            return [self.words("family_how", example=example)]
        name = self.card_name(first.card)  # which has no code in the standard pack
        example = (
            f"{first.card if name.startswith(first.card) else name} {self.names[first.target]}"
        )
        return [self.words("hand"), self.words("quartet_how", example=example)]

    def explanation(self, view: quartet.View, paragraph: str) -> str:
        return self.words(f"{'family' if view.rules.ask == 'family' else 'quartet'}_{paragraph}")

    def _short_name(self, key: str) -> str:
        """A family's key, unless it goes by its name alone, as a rank of the standard pack does."""
        name = self.narrator.family(key)
        return key if name.startswith(key) else name

    def answers(self, view: quartet.View) -> "QuartetAnswers":
        return QuartetAnswers(self, view)

    def show_own_cards(self, view: quartet.View) -> None:
        if view.rules.ask == "family":
            self._hand_by_family(view)
        else:
            self._hand_by_card(view)

    def _hand_by_family(self, view: quartet.View) -> None:
        rows, styles = [], []
        for key, number in menu(view).items():
            held = [self.card_name(code) for code in self.deck.families[key] if code in view.hand]
            rows.append([number, self.narrator.family(key), ", ".join(held)])
            styles.append(self.colour(key))
        self.out.table(rows, right={0}, styles=styles)

    def _hand_by_card(self, view: quartet.View) -> None:
        out, numbers = self.out, menu(view)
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
        by_family = self._view.rules.ask == "family"
        for find in (
            (self._family, self._family_in_part) if by_family else (self._card, self._card_in_part)
        ):
            if code := find(text):
                return [quartet.Ask(seat, code) for seat in self._targets]
            for card, player in halves(words):
                if (seat := self.seat(player)) is not None and (code := find(card)):
                    return [quartet.Ask(seat, code)]
        return []

    def _numbered(self, text: str) -> str | None:
        number = str(int(text)) if text.isdecimal() else None
        return next((name for name, shown in menu(self._view).items() if shown == number), None)

    def _family(self, text: str) -> str | None:
        names, typed = self._deck.family_names, folded(text)
        keys = [key for key in names if folded(key) == typed and " " not in text]  # "1 2" is not 12
        named = [key for key, name in names.items() if folded(name) == typed]
        of_card = [card.family for card in self._deck if folded(card.name) == typed]
        return self._numbered(text) or next(iter(keys + named + of_card), None)

    def _family_in_part(self, text: str) -> str | None:
        if text.isdecimal() or folded(text) in map(folded, self._display.names):
            return None
        names = self._deck.family_names
        return only_match(text, {key: names[key] for key in menu(self._view)}) or only_match(
            text, names
        )

    def _card(self, text: str) -> str | None:
        if code := self._numbered(text):
            return code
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
