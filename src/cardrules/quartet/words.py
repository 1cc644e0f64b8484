"""Quartet in words: what happens, how to play, what a seat sees, and what a person may type."""

import re
from collections.abc import Iterator
from contextlib import suppress

from cardrules.core.checks import LONGEST_ECHO
from cardrules.core.deck import is_standard
from cardrules.core.errors import IllegalMoveError, RecordError, Refusal
from cardrules.core.protocols import Move, Outcome
from cardrules.core.text import folded, matches
from cardrules.present.notebook import scene_html
from cardrules.present.words import reading
from cardrules.present.words.sentences import Hand, Narrator, Row, Scene, card_in, seat_rows
from cardrules.quartet.house_rules import Rules
from cardrules.quartet.moves import Ask, Asked, Drew, Gave, Laid, LuckyDraw
from cardrules.quartet.view import View
from cardrules.records.games import parse_move

# --- What happens


def describe(thing: object, the: Narrator) -> str | None:
    match thing:
        case Ask(target, key) if key in the.deck.families:
            return the.say("moves.ask_family", target=the.seat(target), family=_any_of(key, the))
        case Ask(target, card):
            return the.say("moves.ask", target=the.seat(target), card=the.card(card))
        case Asked(seat, target, wanted, hit):
            key = "events.hit" if hit else "events.miss"
            who = {"seat": the.seat(seat), "target": the.seat(target)}
            if wanted in the.deck.families:
                return the.say(f"{key}_family", **who, family=_any_of(wanted, the))
            return the.say(key, **who, card=the.card(wanted))
        case Gave(seat, to, cards):
            who = {"seat": the.seat(seat), "target": the.seat(to)}
            given = the.listing(map(the.card, cards))
            return the.say("events.gave", len(cards), **who, cards=given)
        case LuckyDraw(seat, card):
            return the.say("events.lucky_draw", seat=the.seat(seat), card=the.card(card))
        case Drew(seat):
            return the.say("events.drew", seat=the.seat(seat))
        case Laid(seat, family):
            message = "events.laid_rank" if is_standard(the.deck) else "events.laid"
            return the.say(message, seat=the.seat(seat), family=the.family(family))
        case Outcome(winners, scores, reason):
            seats, score = the.seats(winners), the.say("words.quartets", scores[winners[0]])
            return the.say(f"outcomes.{reason}", len(winners), seats=seats, score=score)
        case IllegalMoveError():
            return _refusal(thing, the)
    return None


def _any_of(key: str, the: Narrator) -> str:
    """A family as it is asked for: `"family B (Coupés)"`, or in the standard pack `"Kings"`."""
    family = the.family(key)
    return family if is_standard(the.deck) else the.say("words.any_of_family", family=family)


def _refusal(error: IllegalMoveError, the: Narrator) -> str | None:
    """A refusal that names the part of the move at fault. The move may hold anything at all."""
    match error.reason, error.move:
        case Refusal.TARGET_EMPTY, Ask(target=seat):
            return the.say("refused.target_empty", target=the.seat(seat))
        case Refusal.NO_SUCH_CARD, Ask(card=str(text)) if len(text) <= LONGEST_ECHO:
            return the.say("refused.no_such_card", text=text)
        case Refusal.FAMILY_NOT_IN_PLAY | Refusal.FAMILY_NOT_HELD, Ask(card=code):
            key = code if code in the.deck.families else card_in(the.deck, code).family
            return the.say(f"refused.{error.reason}", family=the.family(key))
        case Refusal.OWN_CARD, Ask(card=code):
            return the.say("refused.own_card", card=the.card(code))
    return None


# --- How to play


def how_to_play(rules: Rules, the: Narrator) -> Iterator[str]:
    """The rules in a few short steps, which the house rules and the deck choose."""

    def say(key: str, count: int | None = None) -> str:
        return the.say(f"how_to_play_quartet.{key}", count)

    has_stock = rules.hand_size is not None
    if is_standard(the.deck):
        yield say("ranks")
    yield say("deal_hands", rules.hand_size) if has_stock else say("deal_all")
    if the.deck.yellow or the.deck.red:
        yield the.say("how_to_play_trumps.no_penalty_cards")
    asking = [f"ask_{rules.ask}", "any_family" if rules.any_family else "own_family"]
    if rules.ask == "card":
        asking.append("bluff" if rules.bluff else "no_bluff")
    yield " ".join(map(say, asking))
    miss = "draw" if has_stock else "miss"
    yield " ".join(map(say, [f"hit_{rules.ask}", f"{miss}_{rules.after_miss}"]))
    if has_stock and rules.lucky_draw:
        yield say("lucky_draw")
    yield say("lay")
    if rules.end == "last":
        yield say("refill", rules.refill) if has_stock else say("out")
    yield say(f"end_{rules.end}")


# --- What a seat sees, and what a person may type


def view_text(view: View, the: Narrator) -> Scene:
    holdings = [[the.cards(size)] for size in view.hand_sizes]
    for cells, laid in zip(holdings, view.quartets, strict=True):
        if laid:  # the ranks of the standard pack go by their names, and other families by keys
            names = map(the.family, laid) if is_standard(the.deck) else laid
            cells.append(f"{the.say('words.quartets', len(laid))} ({', '.join(names)})")
    scene, asks = Scene(the, seat_rows(view, holdings, the)), _Asks(view, the)
    by_family = view.rules.ask == "family"
    if view.stock_size:
        scene.facts.append(the.say("view.stock", cards=the.cards(view.stock_size)))
    if view.hand and view.outcome is None:
        hand = Hand(the.say("view.your_hand"), view.hand, by_family, asks.numbers(), [*asks.rows()])
        scene.paragraphs.append(hand)
    if view.legal_moves():
        scene.how = asks.how()
    scene.aim = the.say("command.family_aim" if by_family else "command.quartet_aim")
    scene.tips = the.say("command.family_more" if by_family else "command.quartet_more")
    return scene


def view_html(view: View) -> str:
    return scene_html("Quartet", view, view_text(view, Narrator(view.deck)), view.hand)


def read_move(text: str, view: View, the: Narrator) -> dict[Move, str]:
    """The moves that some text could mean, legal or not, each with the name that it matched."""
    if re.match(r"ask \d+ ", text, re.IGNORECASE):  # the text form, where the seat comes first
        with suppress(RecordError):
            return {parse_move(text, view.deck): text}
    asks = _Asks(view, the)
    return {ask: asks.name(ask.card) for ask in asks.meant_by(text)}


class _Asks:
    """What the seat to move can ask for: cards by their codes, or else families by their keys.

    The asks are numbered a target at a time. With two cards to ask for, and Ben and Cleo to ask:

        A2: 1 Ben, 3 Cleo
        A3: 2 Ben, 4 Cleo

    So a number alone is a whole move, and the first numbers also stand for the cards: "2 cleo".
    """

    def __init__(self, view: View, the: Narrator) -> None:
        self._the, self._by_family = the, view.rules.ask == "family"
        self._names = [the.seat(seat) for seat in range(view.players)]
        self.name = the.family if self._by_family else the.card
        legal, families = view.legal_moves(), view.deck.families
        codes = [code for codes in families.values() for code in codes]
        self._all = list(families) if self._by_family else codes
        askable = {ask.card for ask in legal}
        self._wanted = [each for each in self._all if each in askable]
        self._targets = sorted({ask.target for ask in legal})
        # If "7" is the sevens, it cannot also be a place in a list.
        self._has_numbers = not (self._by_family and any(map(str.isdecimal, families)))
        self._list = [Ask(seat, each) for seat in self._targets for each in self._wanted]

    def numbers(self) -> dict[str, str]:
        """What stands for each card or family that can be asked for."""
        places = enumerate(self._wanted, 1)
        return {each: str(number) if self._has_numbers else each for number, each in places}

    def rows(self) -> Iterator[Row]:
        for first, each in enumerate(self._wanted, 1):
            if not self._has_numbers:
                yield Row([self.name(each)])
            elif len(self._targets) == 1:
                yield Row([self.name(each)], number=first)
            else:
                numbers = range(first, len(self._list) + 1, len(self._wanted))
                entries = [f"{n} {self._names[self._list[n - 1].target]}" for n in numbers]
                yield Row(entries, self.name(each))

    def how(self) -> str:
        the, first = self._the, self._list[0]
        example = self.name(first.card) if is_standard(the.deck) else first.card
        key = "view.family_how" if self._by_family else "view.quartet_how"
        return the.say(key, example=f"{example} {self._names[first.target]}")

    def meant_by(self, text: str) -> list[Ask]:
        """If the text names no player, there is an ask for each."""
        if found := self._entry(text):
            return found
        cuts = [(part, self._seats(player)) for part, player in reading.halves(text.split())]
        for find in (self._in_full, self._in_part):
            for part, seats in [(text, self._targets), *cuts]:
                if seats and (wanted := find(part)):
                    return [Ask(seat, each) for each in wanted for seat in seats]
        return [  # an entry as the list has it: "4 Cleo"
            ask
            for number, player in reading.halves(text.split())
            for ask in self._entry(number)
            if not player.isdecimal() and ask.target in self._seats(player)
        ]

    def _entry(self, text: str) -> list[Ask]:
        return reading.numbered(text, self._list) if self._has_numbers else []

    def _seats(self, text: str) -> list[int]:
        return reading.seats_called(text, self._names, self._targets)

    def _in_full(self, text: str) -> list[str]:
        if self._has_numbers and (found := reading.numbered(text, self._wanted)):
            return found
        called = reading.families_called if self._by_family else reading.cards_called
        return called(text, self._the)

    def _in_part(self, text: str) -> list[str]:
        # A slip must not cost a turn, so a number, a letter or two, or a player is no card.
        too_short = len(text) < 3 and not self._by_family
        if too_short or text.isdecimal() or folded(text) in map(folded, self._names):
            return []
        deck = self._the.deck
        name = deck.family_names.__getitem__ if self._by_family else self._the.card
        for among in (self._wanted, self._all):
            if found := matches(text, {each: name(each) for each in among}):
                return found
        if not self._by_family and (keys := reading.families_called(text, self._the)):
            return list(deck.families[keys[0]])  # "kings", where one must ask for a card
        return []
