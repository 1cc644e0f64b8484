"""Fits `TELLS` and `WEIGHTS` of the Quartet expert, and prints them. It takes about three minutes.

That needs some 100,000 games, so `Tables` plays hundreds at once in arrays, at about a millisecond
each. They are standard games for four, on decks of 7 and 9 families: the benchmark's has 8. Seat 0
learns. Its rivals play as `best_odds` of quartet_bots.py, or at every fourth table as `logician`.

The tells are those that best predict where the hidden cards are. The weights start from 0. The
learner picks asks at random, the worthier the likelier, and each round moves the weights toward the
picks that won more quartets than was expected. This is the natural policy gradient.
"""

from itertools import product

import numpy as np

from cardrules.quartet.bots import Figures, Tells

SEED = 1
DECKS = (7, 9)  # families
TABLES = 500
ROUNDS = 60
BIASES = (0.05, 0.1, 0.2, 0.5, 1, 1.5, 2, 2.5, 3, 4, 5)  # none is 0, since a rival may forget

# Arrays are indexed by table, family, card and seat. A set of a family's cards is four bits.
FOUR = np.arange(4)
BITS = (1 << FOUR).astype(np.uint8)
MEMBERS = (np.arange(16)[:, None] & BITS) > 0  # of each set
DEALS = np.array(list(product(FOUR, repeat=4)))  # the 256 ways to deal a family
DEALT = (FOUR[:, None, None] == DEALS) @ BITS  # the set that each seat gets in each
DEALT_IS = (DEALT.T[..., None] == np.arange(16)).reshape(256, 64).astype(np.float32)

# A seat that knows its own set has at most 81 deals left: a choice of rival for each other card.
CHOICES = np.array(list(product(range(3), repeat=4)))
CHOSEN = (CHOICES[..., None] == np.arange(3)).reshape(81, 12).astype(float)
DISTINCT = ~(MEMBERS[:, None] & (CHOICES > 0)).any(2)
DEAL_OF = np.array(
    [np.where(MEMBERS[:, None], seat, (seat + 1 + CHOICES) % 4) @ [64, 16, 4, 1] for seat in FOUR]
)


class Tables:
    """Many games. A method's `at` picks tables, and its seats count from the seat to move."""

    def __init__(self, count, families, rng):
        pack = np.tile(np.repeat(FOUR, families), (count, 1))
        self.origin = rng.permuted(pack, axis=1).reshape(count, families, 4)
        self.holder = self.origin.copy()
        self.mover = rng.integers(4, size=count)
        self.laid = (self.origin == self.origin[..., :1]).all(2)
        self.shown = np.repeat(self.laid[..., None], 4, axis=2)
        as_dealt = (self.origin[:, :, None] == DEALS).all(3)
        self.fits = np.where(self.laid[..., None], as_dealt, (DEALT < 15).all(0))  # in public
        self.tells = np.zeros((count, families, 4, len(Tells._fields)), bool)

        # A family is a polynomial, with a term x**a * y**b for each deal that gives two rivals a
        # and b cards. The whole deals are one coefficient of the product of all the families,
        # which a Fourier transform picks out. Half of its points mirror the others.
        size = families + 1
        points = np.array(list(product(range(size), range(size // 2 + 1))))
        powers = np.stack([(rival == CHOICES).sum(1) for rival in (1, 2)], axis=1)
        terms = np.exp(2j * np.pi / size * (powers @ points.T))
        mirrored = np.where(2 * points[:, 1] % size, 2, 1)
        pick = np.exp(-2j * np.pi / size * families * points.sum(1)) * mirrored / size**2
        self._to_points, self._to_counts = terms.view(float), (terms * pick).conj().view(float).T

    def holders(self, at):
        """Whether each card is in each seat's hand."""
        seats = (self.holder[at] - self.mover[at, None, None]) % 4
        return (seats[..., None] == FOUR) & ~self.laid[at, :, None, None]

    def odds(self, at):
        """The mover's exact odds."""
        mover, families = self.mover[at], self.laid.shape[1]
        own = ((self.origin[at] == mover[:, None, None]) @ BITS).T
        starts = (at * families + np.arange(families)[:, None]) * 256
        fits = self.fits.take(starts[..., None] + DEAL_OF[mover, own]) & DISTINCT[own]
        fits = fits.reshape(-1, 81).astype(float)
        values = (fits @ self._to_points).view(complex).reshape(families, len(at), -1)
        deals = all_but_each(values).view(float).reshape(len(fits), -1) @ self._to_counts * fits
        counts = np.rint(deals @ CHOSEN).reshape(families, -1, 4, 3).swapaxes(0, 1)
        odds = np.insert(counts / counts[:, :1, :1].sum(3, keepdims=True), 0, 0, axis=3)
        holders = self.holders(at)
        return np.where((self.shown[at] | holders[..., 0])[..., None], holders, odds)

    def play(self, at, family, card, target):
        asker, target = self.mover[at], (self.mover[at] + target) % 4
        hit = self.holder[at, family, card] == target
        has, targets = self._sets(at, family, asker), self._sets(at, family, target)
        self.holder[at[hit], family[hit], card[hit]] = asker[hit]
        self.shown[at[hit], family[hit], card[hit]] = True
        self.laid[at, family] = laid = (self.holder[at, family] == asker[:, None]).all(1)
        self.shown[at[laid], family[laid]] = True

        bit, hits = BITS[card, None], hit[:, None]
        answered = ((targets & bit > 0) == hits) & ((hits & (has | bit == 15)) == laid[:, None])
        self.fits[at, family] &= (has > 0) & (has & bit == 0) & answered

        asked, opened, passed = np.moveaxis(self.tells, 3, 0)
        opened[at, family, asker] |= ~asked[at, family].any(1)
        asked[at, family, asker] = True
        on_offer = (self.shown[at] & (self.holder[at] != asker[:, None, None])).any(2)
        passed[at, :, asker] |= on_offer & ~hits
        passed[at, family, asker] = False

        self.mover[at] = np.where(hit, asker, target)
        out = at[laid & ~self.laid[at].all(1)]
        while len(out := out[~self.holders(out)[..., 0].any((1, 2))]):
            self.mover[out] = (self.mover[out] + 1) % 4

    def _sets(self, at, family, seat):
        """The set that a seat holds now, in each deal."""
        shown = self.shown[at, family]
        seen = (shown & (self.holder[at, family] == seat[:, None])) @ BITS
        return DEALT[seat] & (~shown @ BITS)[:, None] | seen[:, None]

    def clues(self, at):
        """With seat 0 to move: who may hold each card, and who must hold some of each family."""
        holders, shown = self.holders(at), self.shown[at]
        sets = (self.fits[at].reshape(-1, 256).astype(np.float32) @ DEALT_IS).reshape(-1, 16)
        dealt = (sets @ MEMBERS > 0).reshape(holders.shape).swapaxes(2, 3)
        suspects = np.where(shown[..., None], holders, dealt) & holders.any((1, 2), keepdims=True)
        all_shown = np.arange(16) & (~shown @ BITS)[..., None, None] == 0
        may_lack = ((sets > 0).reshape(*shown.shape, 16) & all_shown).any(3)
        return suspects, (holders & shown[..., None]).any(2) | ~may_lack

    def scores(self, at):
        return ((self.holder[at, :, :1] == FOUR) & self.laid[at, :, None]).sum(1)


def all_but_each(factors):
    """Along the first axis, the product of all the other factors."""
    products, before, after = np.ones_like(factors), 1, 1
    for index in range(1, len(factors)):
        before, after = before * factors[index - 1], after * factors[-index]
        products[index] *= before
        products[-index - 1] *= after
    return products


def leaned(odds, given, tells):
    """As `_leaned_by_tells` in quartet/bots.py."""

    def scaled(odds, factors):
        weights = odds * factors
        return weights / np.maximum(weights.sum(3, keepdims=True), 1e-30)

    biased, hidden = scaled(odds, np.exp(given @ np.log(tells))[:, :, None]), odds < 1
    room, filled = ((x * hidden).sum((1, 2), keepdims=True) + 1e-30 for x in (odds, biased))
    return scaled(biased, room / filled)


def figures(tables, at, odds, suspects, known):
    """Seat 0's asks that may hit, and the figures of each as in quartet/bots.py."""
    holders = tables.holders(at)
    mine = holders[..., 0]
    held, exposed = mine.sum(2), (mine & tables.shown[at]).mean(2)
    guesses = suspects.sum(3, keepdims=True) - suspects
    takes = (1 - odds) / np.maximum(guesses, 1) * (guesses > 0)
    threat = ((odds + takes).prod(2) - takes.prod(2)).sum(1)
    best = odds.max(3)
    runs = best.prod(2) * (held > 0)

    asks = np.nonzero((odds > 0) & ((held > 0)[..., None] & ~mine)[..., None])
    table, family, card, target = asks
    hit, known = odds[asks], known[table, family]
    miss = 1 - hit
    rows = Figures(
        sure=hit == 1,
        hit=hit,
        run=hit * all_but_each(np.moveaxis(best, 2, 0))[card, table, family],
        exposed=hit * exposed[table, family],
        known_hit=hit * known[:, 0],
        rivals=hit * known[:, 1:].sum(1),
        known_miss=miss * known[:, 0],
        untouched=miss * ~known.any(1),
        target_known=miss * known[np.arange(len(hit)), target],
        target_holds=miss - (1 - odds).prod(2)[table, family, target],
        last_card=miss * (held[table, family] == 3),
        forgone=miss * (runs.sum(1)[table] - runs[table, family]),
        handed_over=miss * threat[table, target],
    )
    return asks, np.stack(rows, axis=1)


def situations(tables, at, odds, suspects):
    """A number for how each family stands, or 0 once it is laid. It only judges the outcomes."""
    holders, shown = tables.holders(at), tables.shown[at]
    mine, likely = holders[..., 0], odds.max(3).prod(2) > 0.6
    parts = [mine.sum(2), (mine & shown).sum(2), shown.sum(2), holders.any(2).sum(2)]
    number = np.ravel_multi_index([*parts, suspects.sum((2, 3)), likely], (5, 5, 5, 5, 17, 2))
    return number * ~tables.laid[at]


def rivals_move(tables, at, rng):
    odds, mine = tables.odds(at), tables.holders(at)[..., 0]
    logicians = at % 4 == 0
    possible = odds[logicians] > 0
    odds[logicians] = possible / np.maximum(possible.sum(3, keepdims=True), 1)
    held = mine.sum(2)[..., None, None]
    worths = (odds + 1e-7 * held + 1e-8 * rng.random(odds.shape)) * ((held > 0) & ~mine[..., None])
    tables.play(at, *np.unravel_index(worths.reshape(len(at), -1).argmax(1), odds.shape[1:]))


def turns(tables, rng):
    """Plays the rivals' moves, and yields the tables at which seat 0 must move."""
    while len(at := np.flatnonzero(~tables.laid.all(1))):
        learners = tables.mover[at] == 0
        if learners.any():
            yield at[learners]
        if not learners.all():
            rivals_move(tables, at[~learners], rng)


def fit_tells(rng):
    tables, seen = Tables(TABLES, DECKS[0], rng), []
    for at in turns(tables, rng):
        seen.append((tables.odds(at), tables.tells[at], tables.holders(at)))
        rivals_move(tables, at, rng)
    odds, given, truth = map(np.concatenate, zip(*seen, strict=True))

    def likelihood(tells):
        return np.log(leaned(odds, given, tells)[truth]).sum()

    tells = Tells(1, 1, 1)
    for name in Tells._fields * 3:
        tells = max((tells._replace(**{name: bias}) for bias in BIASES), key=likelihood)
    return tells


def explore(tables, tells, weights, rng):
    """Plays the games out. For each pick, it notes how its figures differ from the usual pick's."""
    picks = []
    for at in turns(tables, rng):
        odds = leaned(tables.odds(at), tables.tells[at], tells)
        suspects, known = tables.clues(at)
        (table, *ask), rows = figures(tables, at, odds, suspects, known)
        worths, firsts = rows @ weights, np.flatnonzero(np.diff(table, prepend=-1))
        chances = np.exp(worths - np.maximum.reduceat(worths, firsts)[table])
        chances /= np.add.reduceat(chances, firsts)[table]
        picked = np.searchsorted(chances.cumsum(), np.arange(len(at)) + rng.random(len(at)))
        unusual = rows[picked] - np.add.reduceat(rows * chances[:, None], firsts)
        picks.append((at, unusual, situations(tables, at, odds, suspects), tables.scores(at)[:, 0]))
        tables.play(at, *[part[picked] for part in ask])
    return picks


def fit_weights(tells, rng):
    weights = np.zeros(len(Figures._fields))
    won, met = np.zeros((2, 5**4 * 17 * 2))  # how often a family was won from each situation
    for done in range(ROUNDS):
        won, met, differences, gains, scores = 0.8 * won, 0.8 * met, [], [], []
        for families in DECKS * 2:
            tables = Tables(TABLES, families, rng)
            picks = explore(tables, tells, weights, rng)
            for at, _, situation, _ in picks:
                np.add.at(won, situation, tables.holder[at, :, 0] == 0)
                np.add.at(met, situation, 1)
            value = (won + 1) / (met + 3)
            value[0] = 0
            outcome = tables.scores(slice(None))[:, 0].astype(float)
            scores.append(outcome.mean() / families)
            for at, unusual, situation, score in reversed(picks):
                expected = score + value[situation].sum(1)
                differences.append(unusual)
                gains.append(outcome[at] - expected)
                outcome[at] += (expected - outcome[at]) / 4  # which damps the luck of later moves
        differences, gains = np.concatenate(differences), np.concatenate(gains)
        slope = differences.T @ (gains - gains.mean()) / len(gains)
        spread = differences.T @ differences / len(gains) + 1e-4 * np.eye(len(weights))
        step = np.linalg.solve(spread, slope)
        weights += step * np.sqrt(0.12 * (1 - done / ROUNDS) ** 2 / (step @ slope))
        print(f"round {done + 1}: {np.mean(scores):.1%} of the quartets", flush=True)
    return Figures(*weights.round(1).tolist())


def main():
    rng = np.random.default_rng(SEED)
    print(tells := fit_tells(rng))
    print(fit_weights(tells, rng))


if __name__ == "__main__":
    main()
