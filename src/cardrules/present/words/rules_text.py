"""House rules in words, for the players."""

from collections.abc import Hashable

from cardrules.core.house_rules import HouseRule
from cardrules.present.words.how_to_play import game_of
from cardrules.present.words.language import language, phrase


def rules_text(rules: Hashable, *, lang: str = "en") -> str:
    """Tell the players how some house rules differ from the standard game.

    Args:
        rules: A game's `Rules`, such as `view.rules`. It is `None` in a game without house rules.
        lang: One of [`languages()`][cardrules.present.languages].

    Returns:
        Plain text with a sentence on each line. If nothing differs, it says so.

    Raises:
        CardRulesError: The rules are not those of a known game, or there is no such language.
    """
    lines = []
    if rules is not None:
        kind = game_of(rules)
        for rule in kind.house_rules:
            if (value := getattr(rules, rule.key)) != rule.default:
                lines.append(_sentence(kind.name, rule, value, lang))
    return "\n".join(lines) or phrase("house_rules.standard", lang=lang)


def _sentence(game: str, rule: HouseRule, value: str | int | None, lang: str) -> str:
    key = f"{game}_changes.{rule.key}" + (f"_{value}" if isinstance(value, str) else "")
    if language(lang).fields(key) is not None:
        return phrase(key, value if type(value) is int else None, lang=lang)
    if isinstance(value, bool | None):
        return phrase("house_rules.on" if value else "house_rules.off", lang=lang, rule=rule.key)
    return phrase("house_rules.value", lang=lang, rule=rule.key, value=value)
