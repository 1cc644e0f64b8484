"""The counts behind the balance report are those of real duels."""

from hypothesis import given

from cardrules import testing, trumps
from cardrules.analysis.balancing import matchups
from tests import any_rules
from tests.trumps.positions import start


def test_the_rivals_rule_says_who_can_beat_the_super_trump():
    deck = start("A2=8 A3=9 B1=1", "C3*=5").deck  # and Z1 to Z4, which have no values
    assert matchups(deck, trumps.Rules())["C3"]["speed"] == (7, 0, 2)
    assert matchups(deck, trumps.Rules(rivals="first_family"))["C3"]["speed"] == (5, 2, 0)


@given(testing.trumps_decks(), any_rules.trumps_rules())
def test_a_card_wins_and_loses_as_often_as_in_a_duel_with_each_other_card(deck, rules):
    code, call = deck.cards[-1].code, trumps.Call(deck.stats[0].key)
    duels = [trumps.start(deck, [[code], [other.code]], rules=rules) for other in deck.cards[:-1]]
    winners = [duel.play(call).outcome.winners for duel in duels]
    assert matchups(deck, rules)[code][call.stat][:2] == (winners.count((0,)), winners.count((1,)))
