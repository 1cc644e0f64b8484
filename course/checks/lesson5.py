"""An invariant with Hypothesis. A learner's test is tried on sound rounds and on broken ones."""

import contextlib
import io
from collections import Counter
from itertools import chain

from hypothesis.errors import FailedHealthCheck

from cardrules import Card, Deck, trumps

from checks.answers import shown
from checks.positions import CREATURES, RULES, keys_of, positions
from checks.trying import NotYet, check_callable, compare, crash

WITH_SPARES = Deck("Spares", [*CREATURES, Card("Z1", "Z1"), Card("Z2", "Z2")], CREATURES.stats)
POT = "The pot is a pile too."


def _sound(piles, key):
    """A round by the library, with a spare card under each stack so that the game goes on."""
    stacks = [[*piles[0], "Z1"], [*piles[1], "Z2"]]
    state = trumps.start(WITH_SPARES, stacks, pot=piles[2], rules=RULES).play(trumps.Call(key))
    return [[code for code in pile if code in CREATURES] for pile in (*state.stacks, state.pot)]


def _loses_the_pot(piles, key):
    return _sound([*piles[:2], []], key)


def _copies_a_card(piles, key):
    """As many cards as before, but one is there twice."""
    result = _sound(piles, key)
    tallest = max(result, key=len)
    tallest[-1] = tallest[0]
    return result


def _lower_card_wins(piles, key):
    left, right, pot = piles
    return _sound([right[:1] + left[1:], left[:1] + right[1:], pot], key)


def _always_won_by(seat):
    def play(piles, key):
        result = _sound(piles, key)
        if len(result[1 - seat]) > len(piles[1 - seat]):
            return _lower_card_wins(piles, key)
        return result

    return play


def _piles():
    states = positions(CREATURES, 12, height=3, players=3)
    heights = [(2, 1, 0), (1, 3, 2), (3, 3, 0), (2, 2, 2)] * 3
    return [
        [list(stack[:height]) for stack, height in zip(state.stacks, each, strict=True)]
        for state, each in zip(states, heights, strict=True)
    ]


def count_cards(answer):
    compare(
        answer,
        [(piles,) for piles in _piles()],
        lambda piles: len(list(chain(*piles))),
        "Add up the lengths of all three piles.",
        {
            POT: lambda piles: len(piles[0] + piles[1]),
            "That is the number of piles. Count the cards in them.": len,
        },
    )


def same_cards(answer):
    rounds = (_sound, _loses_the_pot, _copies_a_card)
    cases = [(piles, play(piles, "speed")) for piles in _piles() for play in rounds]
    cases.append(([["A1"], ["A2"], []], [["A1", "A2", "A2"], [], []]))
    compare(
        answer,
        cases,
        lambda before, after: Counter(chain(*before)) == Counter(chain(*after)),
        "Put all three piles into one list, before and after. sorted(...) gives a list in order, "
        "so that two can be compared.",
        {
            "The number of cards is not enough: one may have turned into another.": (
                lambda before, after: sum(map(len, before)) == sum(map(len, after))
            ),
            "A set hides a card that is there twice.": (
                lambda before, after: {*chain(*before)} == {*chain(*after)}
            ),
            POT: lambda before, after: Counter(chain(*before[:2])) == Counter(chain(*after[:2])),
        },
    )


def _try_test(test, broken, hint):
    if not hasattr(test, "hypothesis"):
        raise NotYet(
            got=shown(test),
            expected="a test with @given above it",
            hint="Keep the @given line, and give check the test's name alone.",
        )
    check_callable(test, 1)
    if failure := _failure(test, _sound):
        raise NotYet(
            tried=f"your test on a round that has no bug\n{example_in(failure)}",
            got="a failed assert",
            expected="no failure",
            hint="Your claim must hold after every sound round, and after a tie too. Test play, "
            "the parameter, and not play_round.",
        )
    for bug, play in broken.items():
        if not _failure(test, play):
            raise NotYet(
                tried=f"your test on a round in which {bug}",
                got="no failure",
                expected="a failed assert",
                hint=hint,
            )


def example_in(error):
    """The inputs that Hypothesis noted on an error, without its comments."""
    lines = "\n".join(getattr(error, "__notes__", [])).splitlines()
    inputs = [line.strip() for line in lines if line.startswith("    ") and "play=" not in line]
    return " ".join(line.partition("#")[0].strip() for line in inputs).rstrip(",")


def hunt(test, *arguments):
    """Run a Hypothesis test, and print what it found in place of a traceback."""
    try:
        test(*arguments)
    except AssertionError as failure:
        print(f"{test.__name__} fails with {example_in(failure)}")
    else:
        print(f"{test.__name__} held in every case that was tried.")


def _failure(test, play):
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            test(play)
    except AssertionError as failure:
        return failure
    except FailedHealthCheck:
        raise NotYet(
            got="a test that returns something, or that Hypothesis cannot run",
            hint="A test does not return its verdict. It says: assert, and then the claim.",
        ) from None
    except Exception as error:
        raise crash(test, error, f"your test\n{example_in(error)}") from None
    return None


def keeps_the_cards(answer):
    _try_test(
        answer,
        {"the pot is lost": _loses_the_pot, "one card turns into another": _copies_a_card},
        "Call play, and assert that the piles before and after have the same cards.",
    )


def smallest_case(answer):
    form = "[[left stack], [right stack], [pot]], with codes such as 'A1'"
    three = isinstance(answer, list | tuple) and len(answer) == 3
    if not three or not all(isinstance(pile, list | tuple) for pile in answer):
        raise NotYet(got=shown(answer), expected=form)
    left, right, pot = answer
    codes = [*left, *right, *pot]
    if not all(isinstance(code, str) and code in CREATURES for code in codes):
        hint = "Each card is a code of this deck in quotes, from 'A1' to 'C4'."
    elif len(set(codes)) < len(codes):
        hint = "A card can be in one place only."
    elif not left or not right:
        hint = "Each stack needs a card, or no round can be played."
    elif not pot or not _sound(answer, "strength")[2]:
        hint = (
            "play_round loses no card here. In the case that Hypothesis found, compare the two top "
            "cards, and look at the pot."
        )
    elif len(codes) > 4:
        hint = "That shows the bug. Now take away the cards that play no part."
    else:
        return
    raise NotYet(
        got=shown(answer),
        expected="at most four cards, of which a call of strength loses some",
        hint=hint,
    )


def mended_round(answer):
    def unmended(piles, key):
        return _loses_the_pot(piles, key) if _sound(piles, key)[2] else _sound(piles, key)

    compare(
        answer,
        [(piles, key) for piles in _piles() for key in keys_of(CREATURES)],
        _sound,
        "Change the tie alone. Its two cards go in front of the pot, the left one first.",
        {"The bug is still there. What becomes of the old pot after a tie?": unmended},
    )


def better_card_wins(answer):
    _try_test(
        answer,
        {
            "the lower card wins": _lower_card_wins,
            "the left stack wins with a lower card": _always_won_by(0),
            "the right stack wins with a lower card": _always_won_by(1),
        },
        "Assert something for each side: if its top card is higher, its stack grows.",
    )


EXERCISES = {
    "5.1": count_cards,
    "5.2": same_cards,
    "5.3": keeps_the_cards,
    "5.4": smallest_case,
    "5.5": mended_round,
    "5.extra": better_card_wins,
}
