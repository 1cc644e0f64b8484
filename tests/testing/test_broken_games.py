"""The contract can fail: each of these games has one fault, and each is caught for it."""

import attrs
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st

from cardrules import GameOver, IllegalMoveError, TurnPassed, load_deck, testing, trumps
from tests.trumps import test_contract as hooks

CARS = load_deck("cars")


@pytest.fixture(autouse=True)
def _without_shrinking():
    before = settings.get_current_profile_name()
    settings.register_profile("blunt", settings.default, max_examples=10, phases=[Phase.generate])
    settings.load_profile("blunt")
    yield
    settings.load_profile(before)


@attrs.frozen
class Sound:
    """Trumps in a wrapper, for the faults to be built on."""

    inner: trumps.State
    RULES = trumps.Rules()

    def __getattr__(self, name):
        return getattr(object.__getattribute__(self, "inner"), name)

    def play(self, move, *, seat=None):
        return self.step(move, seat=seat)[0]

    def step(self, move, *, seat=None):
        after, events = self.result(*self.inner.step(move, seat=seat))
        return type(self)(after), events

    def result(self, after, events):
        return after, events


class LosesACard(Sound):
    def result(self, after, events):
        return hooks.rebuild(after, set_aside=()), events


class LeaksIntoAView(Sound):
    def view(self, seat):
        return attrs.evolve(self.inner.view(seat), out_of_play=self.inner.set_aside)


class LeaksIntoAnError(Sound):
    def step(self, move, *, seat=None):
        try:
            return super().step(move, seat=seat)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"{error} in {self.stacks}", move, error.reason) from None


class KeepsTheStateInAView(Sound):
    def view(self, seat):
        return attrs.evolve(self.inner.view(seat), pot=(self,))


class ListsAnIllegalMove(Sound):
    def is_legal(self, move, *, seat=None):
        return move != trumps.Call("weight") and self.inner.is_legal(move, seat=seat)


class AcceptsAnyThing(Sound):
    def is_legal(self, move, *, seat=None):
        return True


class IgnoresTheSeat(Sound):
    def step(self, move, *, seat=None):
        return super().step(move)


class ChangesItself(Sound):
    def result(self, after, events):
        object.__setattr__(self, "inner", after)
        return after, events


class GivesAViewToSeatMinusOne(Sound):
    def view(self, seat):
        return self.inner.view(0 if seat == -1 else seat)


class EndsTooSoon(Sound):
    def result(self, after, events):
        return after, (*events, GameOver("soon"))


class HidesAnEvent(Sound):
    def result(self, after, events):
        return after, tuple(event for event in events if not isinstance(event, TurnPassed))


@attrs.frozen(eq=False)
class PicklesItsHash(Sound):
    cached: int = attrs.field(default=attrs.Factory(lambda s: hash(s.inner), takes_self=True))

    def __eq__(self, other):
        return self.inner == other.inner

    def __hash__(self):
        return self.cached


class ShowsEveryoneThePickersStack(Sound):
    RULES = trumps.Rules(choose_from=12)

    def view(self, seat):
        stack = () if None in (seat, self.picker) else self.stacks[self.picker]
        return attrs.evolve(self.inner.view(seat), stack=stack)


class HidesAShownCard(Sound):
    RULES = trumps.Rules(choose_from=12)

    def result(self, after, events):
        return after, tuple(event for event in events if not isinstance(event, trumps.Shown))


class CannotBeRebuilt(Sound):
    def rebuilt(self):
        return type(self)(hooks.rebuild(self, set_aside=()))


def check(kind):
    testing.check_contract(
        st.integers(0, 5).map(lambda seed: kind(trumps.deal(CARS, 3, seed=seed, rules=kind.RULES))),
        cards=hooks.cards,
        rearrange=lambda state, seat, rng: kind(hooks.rearrange(state, seat, rng)),
        rebuild=getattr(kind, "rebuilt", None),
        follow=hooks.follow,
        max_moves=3,
    )


def test_the_wrapper_itself_keeps_the_contract():
    check(Sound)


@pytest.mark.parametrize(
    ("kind", "message"),
    [
        (LosesACard, "a card was lost"),
        (LeaksIntoAView, "leaks into seat .'s view"),
        (LeaksIntoAnError, "leaks into seat .'s errors"),
        (KeepsTheStateInAView, "a state can be reached from a view"),
        (ListsAnIllegalMove, "lists an illegal move"),
        (AcceptsAnyThing, "disagree"),
        (IgnoresTheSeat, "out of turn"),
        (ChangesItself, "changed the state"),
        (GivesAViewToSeatMinusOne, r"view\(-1\) does not raise"),
        (EndsTooSoon, "an event is untrue"),
        (HidesAnEvent, "the events do not account for"),
        (PicklesItsHash, "in another process"),
        (ShowsEveryoneThePickersStack, "leaks into seat .'s view"),
        (HidesAShownCard, "the events do not account for"),
        (CannotBeRebuilt, "a rebuilt state is not equal"),
    ],
)
def test_a_fault_is_caught(kind, message):
    with pytest.raises(AssertionError, match=message):
        check(kind)
