"""The rules of each game in a few sentences. The values of the house rules choose them."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import Any, Final, TypeAlias

from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError
from cardrules.core.kinds import GameKind
from cardrules.core.registry import owner_of, unknown
from cardrules.core.standard_pack import is_standard
from cardrules.present.words.sentences import Narrator

_Values: TypeAlias = Mapping[str, Any]  # of the house rules, by their keys


def how_to_play(rules: Hashable, deck: Deck, *, lang: str = "en") -> tuple[str, ...]:
    """Tell how a game is played under some house rules, for people who hold real cards.

    It leaves out what does not concern the deck, such as a super trump where there is none.

    Args:
        rules: A `trumps.Rules` or a `quartet.Rules`, such as `state.rules`.
        deck: The deck to play with.
        lang: One of [`languages()`][cardrules.present.languages].

    Returns:
        Short steps in plain text, from the deal to the end of the game.

    Raises:
        CardRulesError: These are not the rules of either game, or the deck cannot play it.
    """
    kind, narrator = game_of(rules), Narrator(deck, lang=lang)
    kind.deal(deck, 2, seed=0, rules=rules)  # which says why, if the deck cannot play the game
    values = {rule.key: getattr(rules, rule.key) for rule in kind.house_rules}
    return tuple(_STEPS[kind.name](values, narrator))


def game_of(rules: object) -> GameKind:
    kind = owner_of(rules)
    if kind is None or kind.name not in _STEPS or type(rules) is not kind.rules:
        wanted = "rules must be a trumps.Rules or a quartet.Rules, as GameKind.rules_for gives"
        raise unknown(rules, wanted, CardRulesError)
    return kind


def _trumps(rules: _Values, narrator: Narrator) -> Iterator[str]:
    def say(key: str, count: int | None = None, **fields: str) -> str:
        return narrator.say(f"how_to_play_trumps.{key}", count, **fields)

    deck = narrator.deck
    yield say("deal")
    yield say("call_rank" if is_standard(deck) else "call")
    yield say(f"caller_{rules['caller']}")
    yield say(f"ties_{rules['ties']}")
    if any(card.super_trump for card in deck):
        rivals, power = _rivals(rules["rivals"], narrator), rules["super_trump"]
        yield say(f"super_trump_{power if rivals or power == 'off' else 'wins'}", rivals=rivals)
    if rules["choose_from"]:
        yield say("choose_from", rules["choose_from"])
    if deck.yellow or deck.red:
        if rules["penalty_cards"]:
            last_stand = say("last_stand" if rules["last_stand"] else "no_last_stand")
            yield f"{say('penalty_cards')} {last_stand}"
        else:
            yield say("no_penalty_cards")
    yield say(f"end_{rules['end']}")
    if rules["max_rounds"]:
        yield say("max_rounds", rules["max_rounds"])


def _rivals(rule: str, narrator: Narrator) -> str:
    """The cards that stand up to a super trump, or no text if the deck has none."""
    deck = narrator.deck
    if rule == "first_family":
        return narrator.say("how_to_play_trumps.rivals_first_family", family=deck.cards[0].family)
    ones = [card.code for card in deck if card.number == 1]
    return narrator.say("how_to_play_trumps.rivals_ones", code=ones[0]) if ones else ""


def _quartet(rules: _Values, narrator: Narrator) -> Iterator[str]:
    def say(key: str, count: int | None = None) -> str:
        return narrator.say(f"how_to_play_quartet.{key}", count)

    has_stock = rules["hand_size"] is not None
    if is_standard(narrator.deck):
        yield say("ranks")
    yield say("deal_hands", rules["hand_size"]) if has_stock else say("deal_all")
    if narrator.deck.yellow or narrator.deck.red:
        yield narrator.say("how_to_play_trumps.no_penalty_cards")
    asking = [f"ask_{rules['ask']}", "any_family" if rules["any_family"] else "own_family"]
    if rules["ask"] == "card":
        asking.append("bluff" if rules["bluff"] else "no_bluff")
    yield " ".join(map(say, asking))
    hit = say(f"hit_{rules['ask']}")
    miss = say(f"{'draw' if has_stock else 'miss'}_{rules['after_miss']}")
    yield f"{hit} {miss}"
    if has_stock and rules["lucky_draw"]:
        yield say("lucky_draw")
    yield say("lay")
    if rules["end"] == "last":
        yield say("refill", rules["refill"]) if has_stock else say("out")
    yield say(f"end_{rules['end']}")


_STEPS: Final[Mapping[str, Callable[[_Values, Narrator], Iterator[str]]]] = {
    "trumps": _trumps,
    "quartet": _quartet,
}
