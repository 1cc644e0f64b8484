"""A game of one's own, and a house rule."""

from functools import cache, partial
from random import Random

import cardrules
from cardrules import bots, trumps

from checks.answers import About, AnyOrder, OneOf, shown
from checks.positions import CARS
from checks.trying import NotYet, attempt, compare

CODES = [card.code for card in CARS]
ENDS = ("left", "right")


def take(answer):
    def taken(row, end):
        cards = list(row)
        return [cards.pop(0 if end == "left" else -1), cards]

    rng = Random(1)
    compare(
        answer,
        [(tuple(rng.sample(CODES, count)), end) for count in (3, 4, 2, 6, 1) for end in ENDS],
        taken,
        "Return two things: the card's code, and the row without it. Slices such as row[1:] help.",
        {
            "Left and right are swapped. The left end is row[0].": (
                lambda row, end: taken(row, "right" if end == "left" else "left")
            ),
            "Return the card first and the row second.": lambda *case: taken(*case)[::-1],
            "The card is still in the row.": lambda row, end: [taken(row, end)[0], row],
        },
    )


def winners(answer):
    def best(scores):
        return [seat for seat, score in enumerate(scores) if all(score >= s for s in scores)]

    cases = [(90, 140), (200, 35), (70, 70), (5, 9, 9), (8, 3, 8, 1), (0, 0), (1, 2, 3)]
    compare(
        answer,
        [(scores,) for scores in cases],
        lambda scores: AnyOrder(best(scores)),
        "Find the highest score, and then collect every seat that has it in a list.",
        {
            "Seats count from 0.": lambda scores: [seat + 1 for seat in best(scores)],
            "Seats with the same top score share the win, so return a list of them all.": (
                lambda scores: OneOf([best(scores)[0], best(scores)[:1], best(scores)[-1:]])
            ),
            "Those are scores. Return the seats that have them.": (
                lambda scores: OneOf([max(scores), [scores[seat] for seat in best(scores)]])
            ),
        },
    )


def break_rules(answer):
    if not isinstance(answer, trumps.Rules):
        hint = "Write trumps.Rules(name=value, name=value), with its brackets."
        raise NotYet(got=shown(answer), expected="a trumps.Rules", hint=hint)
    wishes = {
        "max_rounds": (20, "The game should stop after 20 rounds."),
        "caller": ("rotate", "The players should take turns to call."),
        "penalty_cards": (False, "There should be no yellow or red cards."),
    }
    for rule in cardrules.game_kind("trumps").house_rules:
        unchanged = rule.default, "Nobody asked to change this rule, so leave it out."
        wanted, expected = wishes.get(rule.key, unchanged)
        if (value := getattr(answer, rule.key)) != wanted:
            raise NotYet(got=f"rules with {rule.key}={value!r}", expected=expected)


def mean_length(answer):
    @cache
    def results(rules, games):
        deal = partial(trumps.deal, CARS, players=2, rules=rules)
        return cardrules.simulate(deal, [bots.casual] * 2, games=games, seed=1)

    compare(
        answer,
        [(trumps.Rules(max_rounds=5), 4), (trumps.Rules(), 3), (trumps.Rules(max_rounds=40), 7)],
        lambda *case: About(results(*case).mean_length),
        "Call simulate with two casual bots, games=games and seed=1, and return its mean_length.",
        {
            "Those games had the standard rules. Pass rules=rules to trumps.deal.": (
                lambda _, games: About(results(trumps.Rules(), games).mean_length)
            ),
            "That is the median. Return the mean.": lambda *case: results(*case).median_length,
        },
    )


def LoserCalls(answer):
    if not (isinstance(answer, type) and issubclass(answer, trumps.Rules)):
        raise NotYet(got=shown(answer), expected="the class LoserCalls, with no brackets")
    if answer not in cardrules.game_kind("trumps").presets.values():
        raise NotYet(got="a class that is no variant", hint="Keep the @cardrules.variant line.")

    def after_the_winner(usual, played, deck):
        seats = [*range(len(played.cards)), 0]
        return seats[seats.index(usual) + 1]

    cases = []
    for players, caller, winner in (2, 0, 0), (2, 0, 1), (2, 1, 1), (3, 1, 0), (3, 0, 2), (4, 2, 2):
        cards = tuple(CODES[:players])
        played = trumps.RoundPlayed(caller, "power", cards, tuple(range(players)), (winner,))
        cases.append((winner, played, CARS))
    compare(
        answer().next_caller,
        cases,
        after_the_winner,
        "Add 1 to the winner's seat. The remainder, with %, turns one seat too many into seat 0.",
        {
            "That is the usual caller, who is the winner.": lambda usual, *_: usual,
            "After the last seat comes seat 0. Use % and the number of seats.": (
                lambda usual, *_: usual + 1
            ),
            "That is right for two players. There are len(played.cards) seats.": (
                lambda usual, *_: OneOf([1 - usual, (usual + 1) % 2])
            ),
            "That is the seat after the caller. Start from the winner, played.best[0].": (
                lambda _, played, deck: (played.caller + 1) % len(played.cards)
            ),
        },
    )


def best_end(answer):
    def worst_line(row):
        """The least lead that the answer ends with, and the cards in the order of taking."""
        if not row:
            return 0, []
        end = attempt(answer, row)[0]
        if end not in ENDS:
            compare(answer, [(row,)], lambda _: OneOf(ENDS), "Return the end, and not its card.")
        mine, rest = (row[0], row[1:]) if end == "left" else (row[-1], row[:-1])
        lines = []
        for theirs, left_over in (rest[0], rest[1:]), (rest[-1], rest[:-1]):
            lead, cards = worst_line(left_over)
            gain = CARS[mine].values["power"] - CARS[theirs].values["power"]
            lines.append((lead + gain, [mine, theirs, *cards]))
        return min(lines)

    rng = Random(1)
    for count in [4] * 20 + [6] * 20 + [8] * 5:
        row = tuple(rng.sample(CODES, count))
        lead, cards = worst_line(row)
        if lead < 0:
            raise NotYet(
                tried=f"a game on the row {row}, whose points are "
                f"{[CARS[code].values['power'] for code in row]}",
                got=f"a loss by {-lead}: you took {cards[::2]}, and your rival {cards[1::2]}",
                expected="a win or a draw",
                hint="Taking a card uncovers the next one for your rival. Search as in lesson 4, "
                "or compare the cards in even places with those in odd places.",
            )


EXERCISES = {
    "6.1": take,
    "6.2": winners,
    "6.3": break_rules,
    "6.4": mean_length,
    "6.5": LoserCalls,
    "6.extra": best_end,
}
