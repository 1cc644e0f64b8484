"""Deal the cars, and play and narrate a game of each kind. `make demo` runs this.

The players here see only their own view and the public events, as any player must.
"""

import io
import random
import sys

import cardrules
from cardrules import quartet, trumps

DECK = cardrules.load_deck("cars")
NAMES = ("Ada", "Ben", "Cleo")
SEED = 16
MAX_MOVES = 1_000  # neither game need end


def names(seats: tuple[int, ...]) -> str:
    return " and ".join(NAMES[seat] for seat in seats)


def call_the_best_stat(view: trumps.View) -> trumps.Move:
    """Play a penalty card if there is one, or call the stat on which the card beats most others."""

    def cards_beaten(stat: cardrules.Stat) -> int:
        mine = view.top_card.values[stat.key] or 0
        values = [card.values[stat.key] or 0 for card in view.deck]
        return sum(mine > value if stat.better == "high" else mine < value for value in values)

    steals = [move for move in view.legal_moves() if isinstance(move, trumps.Steal)]
    return steals[0] if steals else trumps.Call(max(view.deck.stats, key=cards_beaten).key)


def ask_from_memory(
    view: quartet.View, heard: list[quartet.Asked], rng: random.Random
) -> quartet.Ask:
    """Take a card that was seen to change hands, or else avoid an ask that has missed before."""
    holder = {ask.card: ask.seat for ask in heard if ask.hit}
    lacks = {(seat, ask.card) for ask in heard for seat in (ask.seat, ask.target)}
    moves = view.legal_moves()
    sure = [move for move in moves if holder.get(move.card) == move.target]
    untried = [move for move in moves if (move.target, move.card) not in lacks]
    return rng.choice(sure or untried or moves)


def narrate(event: cardrules.Event) -> None:
    match event:
        case trumps.RoundPlayed(caller, key, cards, contenders):
            stat = DECK.stat(key)
            print(f"\n{NAMES[caller]} calls {stat.name.lower()} ({stat.better}est wins).")
            for seat, code in enumerate(cards):
                if code is not None:
                    card = DECK[code]
                    note = (
                        "super trump"
                        if card.super_trump
                        else ""
                        if seat in contenders
                        else "shut out"
                    )
                    value = f"{card.values[key]:>6} {stat.unit}"
                    print(f"  {NAMES[seat]:<5} {code} {card.name:<40}{value}  {note}".rstrip())
        case trumps.CardsWon(seat, won):
            print(f"  {NAMES[seat]} takes {len(won)} cards.")
        case trumps.Tied(seats):
            print(f"  {names(seats)} tie, and the cards stay in the pot.")
        case trumps.PenaltyTurnedUp(seat, penalty):
            print(f"  {NAMES[seat]} turns up the {penalty} card.")
        case trumps.Stole(seat, penalty, target, count):
            print(
                f"\n{NAMES[seat]} plays the {penalty} card and takes {count} from {NAMES[target]}."
            )
        case quartet.Asked(seat, target, code, hit):
            answer = "gets it" if hit else "misses"
            print(f"{NAMES[seat]} asks {NAMES[target]} for {code} {DECK[code].name}, and {answer}.")
        case quartet.Laid(seat, family):
            print(f"  {NAMES[seat]} lays a quartet: {DECK.family_names[family]}.\n")
        case cardrules.SeatOut(seat):
            print(f"  {NAMES[seat]} has no cards left.")
        case cardrules.GameOver(outcome):
            scores = ", ".join(f"{NAMES[seat]} {n}" for seat, n in enumerate(outcome.scores))
            print(f"\nWon by {names(outcome.winners)}. Scores: {scores}.")


def play_trumps() -> cardrules.State:
    state = trumps.deal(DECK, players=len(NAMES), seed=SEED)
    for _ in range(MAX_MOVES):
        if state.outcome is not None:
            break
        state, events = state.step(call_the_best_stat(state.view(state.to_move)))
        for event in events:
            narrate(event)
    return state


def play_quartet() -> cardrules.State:
    state = quartet.deal(DECK, players=len(NAMES), seed=SEED)
    heard: list[quartet.Asked] = []
    rng = random.Random(SEED)
    for _ in range(MAX_MOVES):
        if state.outcome is not None:
            break
        state, events = state.step(ask_from_memory(state.view(state.to_move), heard, rng))
        heard += [event for event in events if isinstance(event, quartet.Asked)]
        for event in events:
            narrate(event)
    return state


if __name__ == "__main__":
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # some of Windows' encodings have no é
    for title, play in (("Trumps", play_trumps), ("Quartet", play_quartet)):
        print(f"\n=== {title}, with the deck {DECK.name!r} ===\n")
        if play().outcome is None:
            print(f"Stopped after {MAX_MOVES} moves without a winner.")
