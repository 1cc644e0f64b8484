"""Quartet at the keyboard."""

from cardrules import Event, quartet
from cardrules.cli.terminal.display import Display
from cardrules.cli.terminal.screen import BOLD, GREEN, Styled
from cardrules.present.words.reading import halves, matches, numbered, plainer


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

    def seat_summary(self, view: quartet.View, seat: int) -> tuple[int, str]:
        laid = view.quartets[seat]
        keys = " ".join(map(self._short_name, laid))
        beside = self.labelled(self.words("words.quartets", len(laid)), keys) if laid else ""
        return view.hand_sizes[seat], beside

    def instructions(self, view: quartet.View) -> list[str]:
        return (
            [self.words("hand"), self.how(view)] if view.rules.ask == "card" else [self.how(view)]
        )

    def without_own_numbers(self, text: str, view: quartet.View) -> str:
        """On this screen a number alone is a card, where in a chat it is a card and a player."""
        *_, bare = plainer(text, self.lang)
        if view.rules.ask == "family" and any(map(str.isdecimal, view.deck.families)):
            return text
        on_screen, in_a_chat = list(menu(view)), view.legal_moves()
        if found := numbered(bare, on_screen):
            return found[0]
        numbers = [bare] + [
            number
            for number, player in halves(bare.split())
            if matches(player, dict(enumerate(self.names))) and not player.isdecimal()
        ]
        off_screen = any(numbered(n, in_a_chat) and not numbered(n, on_screen) for n in numbers)
        return "" if off_screen else text

    def explanation(self, view: quartet.View, paragraph: str) -> str:
        return self.words(f"{'family' if view.rules.ask == 'family' else 'quartet'}_{paragraph}")

    def _short_name(self, key: str) -> str:
        """A family's key, unless it goes by its name alone, as a rank of the standard pack does."""
        name = self.narrator.family(key)
        return key if name.startswith(key) else name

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
