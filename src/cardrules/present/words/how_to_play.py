"""The rules of a game in a few sentences."""

from collections.abc import Hashable

from cardrules.core.deck import Deck
from cardrules.core.errors import CardRulesError
from cardrules.core.kinds import GameKind, part_of
from cardrules.core.registry import BUILT_IN, owner_of, unknown
from cardrules.present.words.sentences import Narrator


def how_to_play(rules: Hashable, deck: Deck, *, lang: str = "en") -> tuple[str, ...]:
    """Tell how a game is played under some house rules, for people who hold real cards.

    It leaves out what does not concern the deck, such as a super trump where there is none.

    Args:
        rules: A game's `Rules`, such as `state.rules`.
        deck: The deck to play with.
        lang: One of [`languages()`][cardrules.present.languages].

    Returns:
        Short steps in plain text, from the deal to the end of the game.

    Raises:
        CardRulesError: The game has no such words, or the deck cannot play it.
    """
    kind, narrator = game_of(rules), Narrator(deck, lang=lang)
    steps = part_of(kind, "how_to_play", "telling the rules", CardRulesError)
    # Dealing says why, if the deck cannot play the game.
    kind.deal(deck, 2 if kind.name in BUILT_IN else kind.usual_players, seed=0, rules=rules)
    return tuple(steps(rules, narrator))


def game_of(rules: object) -> GameKind:
    kind = owner_of(rules)
    if kind is None or type(rules) is not kind.rules:
        wanted = "rules must be a trumps.Rules or a quartet.Rules, as GameKind.rules_for gives"
        raise unknown(rules, wanted, CardRulesError)
    return kind
