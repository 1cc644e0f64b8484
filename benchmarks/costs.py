"""Costs that must stay in step with the work. Run: python -m benchmarks.costs"""

import pickle

from benchmarks.records import peak, played, timed
from benchmarks.speed import CARS, large_deck
from benchmarks.timing import hardware, in_turns, report
from cardrules import Card, Deck, Game, Stat, bots, dumps, loads, play_out, quartet, trumps


def many_ties(cards, calls):
    """A record in which nearly every call ties, so that each position has a long pot."""
    codes, half = [f"A{number}" for number in range(1, cards + 1)], cards // 2
    winners = codes[half // 2], codes[-3], codes[half // 3]  # so that each seat wins a large pot
    deck = Deck("Ties", [Card(c, "card", {"v": int(c in winners)}) for c in codes], [Stat("v")])
    game = Game(trumps.start(deck, [codes[:half], codes[half:]]))
    while game.move_count < calls and game.outcome is None:
        game = game.play(trumps.Call("v"))
    return game


def main():
    print(hardware())
    state = quartet.deal(large_deck(), 40, seed=1)
    for label, bot in ("beginners", bots.beginner), ("own bots", lambda turn: bots.beginner(turn)):
        size = peak(lambda bot: play_out(state, [bot] * 40, seed=1, max_moves=2_000), bot)
        print(f"play_out, 40 {label}, 320 cards, 2,000 moves: {size / 1e6:.1f} MB")

    for cards, calls in ((4_000, 3_900), (10_000, 9_900)):
        game = many_ties(cards, calls)
        text = dumps(game)
        print(
            f"loads, {cards:,} cards and {game.move_count:,} calls, a record of "
            f"{len(text) / 1e6:.2f} MB: {peak(loads, text) / 1e6:.1f} MB"
        )

    turns = []
    endless = quartet.start(CARS, [["A1"], ["A2"], ["A3", "A4"]], rules=quartet.Rules(bluff=True))
    play_out(endless, [lambda t: turns.append(t) or t.legal_moves()[0]] * 3, max_moves=600)
    print(f"a pickled Turn from move 600: {len(pickle.dumps(turns[-1])) / 1e3:.0f} KB")

    def undone(game):
        while game.move_count:
            game = game.undo()

    moves = 10_000
    for label, work in (("undoing every move", undone), ("game.states", lambda game: game.states)):
        times = in_turns(lambda work=work: timed(work, played(moves))(), timed(played, moves), 5)
        report(f"{label} / playing the same {moves:,} moves", times)


if __name__ == "__main__":
    main()
