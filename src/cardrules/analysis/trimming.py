"""`trim_deck`: a fair pack from a large table, and what to tell its maker."""

import warnings
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from math import ceil
from typing import Final

import attrs

from cardrules.analysis.advice import what_would_help
from cardrules.analysis.balancing import balance
from cardrules.analysis.choosing import Choice, codes_in_families_of
from cardrules.analysis.simulation import Progress, check_progress
from cardrules.core import chance, checks
from cardrules.core.checks import counted, listing, quote
from cardrules.core.deck import Deck
from cardrules.core.errors import DeckError, SetupError
from cardrules.decks.options import names
from cardrules.decks.report import DeckWarning

_GAMES: Final = 100  # a quarter of what `balance` plays with 32 cards, to keep trimming quick
_SMALL_PACK: Final = 64  # with more cards, `balance` plays fewer games than that by itself


def trim_deck(
    deck: Deck,
    cards: int = 32,
    *,
    family_size: int = 4,
    seed: int | None = 0,
    keep: str | Iterable[str] = (),
    progress: Progress | None = None,
) -> Deck:
    """Choose a pack from a large deck, in which [`balance`][cardrules.balance] finds no flaw.

    It keeps the deck's own families and its super trump, and prefers cards with every value and a
    picture. The cards get new codes from A1 on, and nothing else about them changes.

    Args:
        deck: The cards to choose from.
        cards: How many the pack has. Penalty cards are not counted, and they all stay.
        family_size: How many cards each family of the pack has.
        seed: The same seed gives the same pack. `None` picks one.
        keep: The code or the name of a card that must stay, or of several.
        progress: Called with the games done and the games in all, while the pack is tried out.

    Raises:
        DeckError: The deck cannot fill such a pack, or a card to keep is not found or has no room.
        SetupError: A number is out of range, or `cards` does not make whole families.

    Warns:
        DeckWarning: A family was split, regrouped or too small to use, or a flaw remains. Then it
            says what would help.
    """
    if not isinstance(deck, Deck):
        raise DeckError(f"trim_deck takes a deck, not {quote(deck)}: read it with load_deck first")
    size = checks.integer(family_size, "family_size", 2)
    quartets = _quartets_in(checks.integer(cards, "cards", size), size)
    rng, tell = chance.generator(seed), check_progress(progress)
    kept = {deck.find(text).code for text in names(keep, "keep")}
    if len(deck) < cards:
        raise DeckError(f"the deck has only {counted(len(deck), 'card')}, too few for {cards}")
    if len(kept) > cards:
        raise DeckError(f"{len(kept)} cards must stay, and the pack has room for {cards}")

    choose = partial(Choice, deck, quartets=quartets, size=size, keep=kept, rng=rng)
    own = {
        key: sorted(codes, key=lambda code: deck[code].number)
        for key, codes in deck.families.items()
    }
    obstacle = _obstacle(deck, quartets, size, kept)
    if _has_own_families(deck):
        if obstacle:
            raise DeckError(obstacle)
        choice = choose(own)
        choice.improve()
        pack, notes = _named(choice, deck, size), list(_about_families(choice, deck, size))
    else:
        pack, notes = _from_fours(
            choose({"": [card.code for card in deck]}), None if obstacle else choose(own)
        )

    lost = sum(card.super_trump for card in deck) - sum(card.super_trump for card in pack)
    if lost:
        notes.append(f"{counted(lost, 'super trump')} had no place in the pack")
    games = _GAMES if len(pack) <= _SMALL_PACK else None
    if pack.stats and (flaws := balance(pack, games=games, progress=tell).flaws):
        notes += [*(f"a flaw remains: {flaw}" for flaw in flaws), what_would_help(pack, bool(kept))]
    for note in notes:
        warnings.warn(note, DeckWarning, stacklevel=2)
    return pack


def _quartets_in(cards: int, size: int) -> int:
    quartets, left_over = divmod(cards, size)
    if left_over:
        raise SetupError(
            f"{cards} cards do not make families of {size}: ask for {quartets * size} or "
            f"{(quartets + 1) * size}"
        )
    return quartets


def _has_own_families(deck: Deck) -> bool:
    """A table without families is read as A1 to A4, B1 and so on, with no family names."""
    in_fours = all(
        card.code == code for card, code in zip(deck, codes_in_families_of(4), strict=False)
    )
    return not in_fours or any(key != name for key, name in deck.family_names.items())


def _from_fours(free: Choice, in_fours: Choice | None) -> tuple[Deck, list[str]]:
    """The fours may be the author's, so they are broken up only if they are not good enough."""
    if in_fours and in_fours.ranks() == free.ranks() and in_fours.improve():
        return in_fours.pack(), []
    free.improve()
    return free.pack(), [
        "the table names no families, so cards were chosen one by one and grouped in the order "
        "of their rows. To choose by family, read the table with family_column="
    ]


def _obstacle(deck: Deck, quartets: int, size: int, kept: Collection[str]) -> str | None:
    """Why the deck's families cannot fill the pack, if they cannot."""
    mix = "leave out the table's column of families or codes, so that any cards can go together"
    possible = sum(len(codes) // size for codes in deck.families.values())
    if possible < quartets:
        fewer = f"ask for {possible * size} cards" if possible else "ask for smaller families"
        return (
            f"the deck's families can fill {possible} of the pack's {quartets} families of "
            f"{size}: add rows, {fewer}, or {mix}"
        )
    needed = 0
    for key, codes in deck.families.items():
        staying = [deck[code].name for code in codes if code in kept]
        needed += (own := ceil(len(staying) / size))
        if own * size > len(codes):
            return (
                f"to keep {listing(staying)}, the family {quote(deck.family_names[key])} needs "
                f"{own * size} cards, and it has {len(codes)}: add rows to it, or {mix}"
            )
    if needed > quartets:
        return (
            f"the cards that must stay need {needed} families, and the pack has {quartets}: keep "
            f"fewer, or ask for a larger pack"
        )
    return None


def _named(choice: Choice, deck: Deck, size: int) -> Deck:
    """The pack with the deck's family names. Several from one family are numbered."""
    pack, titles = choice.pack(), list[str | None]()
    has_names = any(key != name for key, name in deck.family_names.items())
    for key, codes in choice.families().items():
        name, parts = deck.family_names[key], len(codes) // size
        if has_names and name == key:  # its old key would look like a part of another card's code
            titles += [None] * parts
        else:
            titles += [name] if parts == 1 else [f"{name} {part + 1}" for part in range(parts)]
    named = {key: title or key for key, title in zip(pack.families, titles, strict=True)}
    return attrs.evolve(pack, family_names=named)


def _about_families(choice: Choice, deck: Deck, size: int) -> Iterator[str]:
    def called(families: Iterable[str]) -> str:
        return listing((deck.family_names[key] for key in families), 8)

    if small := {key: codes for key, codes in deck.families.items() if len(codes) < size}:
        yield f"families of fewer than {size} cards were left out: {called(small)}"
    if split := {key: codes for key, codes in choice.families().items() if len(codes) > size}:
        yield f"to fill the pack, these families were split and numbered: {called(split)}"
        if gappy := choice.passed_over_for_gaps():
            yield (
                f"these families lack values or pictures, and were left out: {called(gappy)}. "
                f"To get them, fill those in, or name a card of each to keep"
            )
