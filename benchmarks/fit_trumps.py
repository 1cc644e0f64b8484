"""Fit the weights of the Trumps expert: try each at half and at twice its value, on the same deals.

The arguments are a number of deals and the weights to try, by default 500 and all. The rival is the
card tracker. Take a new value if its whole interval is above zero, and run it again until none is.
"""

import statistics
import sys
from unittest.mock import patch

import cardrules
from benchmarks.trumps_bots import tracker
from cardrules import trumps
from cardrules.trumps import bots

DECKS = [cardrules.load_deck(name) for name in ("countries", "elements")]  # results are on others
WEIGHTS = ["TIE_WORTH", "FEW_UNSEEN", "LEAST_GAIN", "BAD_LUCK", "PROOF"]


def share_won(seed):
    """Of two games from one deal, with the expert in each seat."""
    state, won = trumps.deal(DECKS[seed % len(DECKS)], seed=seed), 0
    for seat, seated in enumerate([(bots.expert, tracker), (tracker, bots.expert)]):
        outcome = cardrules.play_out(state, seated, seed=seed).state.outcome
        won += outcome is not None and outcome.winners == (seat,)
    return won / 2


def main(deals, names):
    before = [share_won(seed) for seed in range(deals)]
    print(f"As it is, the expert wins {statistics.mean(before):.1%} of {2 * deals:,} games")
    for name in names:
        now = getattr(bots, name)
        for value in (now / 2, now * 2):
            with patch.object(bots, name, value):
                gains = [share_won(seed) - share for seed, share in enumerate(before)]
            gain, margin = statistics.mean(gains), 1.96 * statistics.stdev(gains) / deals**0.5
            print(f"{name} = {value:g}, not {now:g}: {gain - margin:+.1%} to {gain + margin:+.1%}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 500, sys.argv[2:] or WEIGHTS)
