"""A house rule, and a game of one's own."""

from functools import cache, partial
from random import Random

import cardrules
from cardrules import bots, trumps

from checks.answers import About, AnyOrder, OneOf, shown
from checks.positions import CARS, keys_of, positions
from checks.trying import NotYet, attempt, compare

CODES = [card.code for card in CARS]
ENDS = ("left", "right")


def break_rules(answer):
    if not isinstance(answer, trumps.Rules):
        hint = "Write trumps.Rules(name=value, name=value), with its brackets."
        raise NotYet(got=shown(answer), expected="a trumps.Rules", hint=hint)
    wanted = trumps.Rules(max_rounds=20, caller="rotate", penalty_cards=False)
    wishes = {
        "max_rounds": "The game should stop after 20 rounds.",
        "caller": "The players should take turns to call.",
        "penalty_cards": "There should be no yellow or red cards.",
    }
    for rule in cardrules.game_kind("trumps").house_rules:
        if (value := getattr(answer, rule.key)) != getattr(wanted, rule.key):
            expected = wishes.get(rule.key, "Nobody asked to change this rule, so leave it out.")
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


def allowed_moves(answer):
    holding = trumps.start(CARS, [["red", "A1"], ["B1", "B2"]])
    views = [state.view(state.to_move) for state in positions(CARS, 2, height=2)]

    def allowed(view, last_key):
        return AnyOrder(sorted({*view.legal_moves()} - {trumps.Call(last_key)}, key=str))

    compare(
        answer,
        [(view, key) for view in views for key in [*keys_of(CARS), None]],
        allowed,
        "Keep each of the view's legal moves, unless it calls last_key.",
        {
            "Nothing was left out. A move never equals a key, which is only text.": (
                lambda view, _: view.legal_moves()
            ),
        },
    )
    try:
        compare(answer, [(holding.view(0), "power")], allowed, "")
    except NotYet as fault:
        fault.lines["hint"] = (
            "This seat holds a red card. A steal has no stat and stays allowed, so compare whole "
            "moves from view.legal_moves()."
        )
        raise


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
    "6.1": break_rules,
    "6.2": mean_length,
    "6.3": allowed_moves,
    "6.4": take,
    "6.5": winners,
    "6.extra": best_end,
}
