"""The protocol, with no server: messages in, and frames out."""

import json
import random
import re
from pathlib import Path

import attrs
import pytest

from cardrules import CardRulesError, game_kind, present, quartet, to_data, trumps
from cardrules.rooms import Player, Room
from cardrules.web import table as protocol
from cardrules.web.menu import GAMES, page_words
from cardrules.web.table import Table, refusal
from tests.web.secrecy import leaks

FORM = {"game": "trumps", "deck": "cars", "lang": "en", "bot": "casual", "players": 2}
RULES = [
    ("trumps", "cars", "supertrumpf"),
    ("trumps", "cars", "choose_from=12 end=first_out rivals=first_family super_trump=loses"),
    ("quartet", "standard", "go-fish"),
    ("quartet", "cars", "7-familles"),
    ("quartet", "cars", "hand_size=2 refill=3 bluff=yes any_family=yes end=first_out"),
]


def at(room, *names):
    """A table at which each person's key is their name."""
    for name in names:
        room = room.sit(name)
    return Table(FORM | {"game": game_kind(room.game).name, "lang": room.lang}, room)


def after(table, who, here=(), **message):
    return table.after(message, who, here)


def frame(table, seat, since=None):
    """As it is sent. Without `since`, it is the first after a reload."""
    since = table.room.version if since is None else since
    return json.loads(json.dumps(table.frame(seat, since, ())))


def moved(table, move):
    room = table.room
    who, count = room.keys[room.to_move], room.game.move_count
    return after(table, who, type="move", count=count, move=to_data(move))


def refused(table, who, here=(), **message):
    with pytest.raises(CardRulesError) as caught:
        after(table, who, here, **message)
    return refusal(caught.value, room=table.room)


@pytest.mark.parametrize(("game", "deck", "rules"), RULES)
def test_under_the_new_rules_no_frame_names_a_hidden_card(menu, game, deck, rules):
    room = Room(game, menu.offers[deck].decks["en"], 3, rules=rules, seed=3, max_moves=40)
    table, since, chance = at(room, "Ann", "Bob", "Cy"), 0, random.Random(1)
    sent = {seat: [] for seat in (0, 1, 2, None)}
    while True:
        for seat, texts in sent.items():
            if table.room.version % 9 == 0:
                texts.append(json.dumps(table.history(seat)))
            texts.append(json.dumps(table.frame(seat, since, ())))
        if table.room.phase == "over":
            break
        since = table.room.version
        table = moved(table, chance.choice(table.room.game.state.legal_moves()))
    played = table.room.game
    assert played.move_count > 8
    assert [leaks(texts, played, seat) for seat, texts in sent.items()] == [set()] * 4
    assert leaks(sent[0], played, 1) and leaks(sent[0], played, None)

    again = after(table, "Ann", type="again")
    for seat in sent:
        texts = [json.dumps(again.frame(seat, table.room.version, ()))]
        assert leaks(texts, again.room.game, seat, earlier=played) == set()


def test_the_card_that_i_drew_is_named_to_me_alone_until_i_move_again(cars):
    hands, stock = [["A1", "B1"], ["B2", "B3"]], ["A2", "A3", "B4", "A4"]
    start = at(Room.from_game(quartet.start(cars, hands, stock=stock)), "Ann", "Bob")
    table = moved(start, quartet.Ask(1, "A3"))
    mine, theirs = (frame(table, seat, start.room.version) for seat in (0, 1))
    assert mine["events"][1] == theirs["events"][1] | {"card": "A2"}
    assert mine["drawn"] == [{"card": "A2", "text": f"You drew A2 {cars['A2'].name}."}]
    assert theirs["drawn"] == [] and frame(table, 0)["last"] == mine["events"]
    table = moved(table, quartet.Ask(0, "B4"))
    assert frame(table, 0)["drawn"] == mine["drawn"]
    assert frame(moved(table, quartet.Ask(1, "B2")), 0)["drawn"] == []


def test_until_the_first_move_a_reload_tells_of_the_deal_and_its_quartets(cars):
    state = quartet.start(cars, [["A1", "A2", "A3", "A4", "B1"], ["B2", "B3", "B4"]])
    table = after(at(Room.from_game(state), "Ann"), "Ann", type="fill")
    assert [event["type"] for event in frame(table, 0)["last"]] == ["notice", "laid"]
    assert "Ben joins the table." in table.history(0)["lines"]


def test_a_round_says_what_the_super_trump_did_and_how_the_values_decided(cars):
    def told(*tops, deck=cars, **rules):
        state = trumps.start(deck, [[top] for top in tops], rules=trumps.Rules(**rules))
        table = moved(at(Room.from_game(state), "Ann", "Bob"), trumps.Call("weight"))
        played = frame(table, None)["last"][0]
        return [played["why"], *played["comparison"]]

    lowest, met = "The lowest wins: 814 kg.", "The super trump meets G1, so the values decide."
    assert told("H4", "A2") == ["The super trump beats A2."]
    assert told("H4", "G1") == [None, met, lowest]
    assert told("H4", "G1", super_trump="off") == [None, lowest]
    blank = [attrs.evolve(card, values={**card.values, "weight": None}) for card in cars.cards[:2]]
    deck = attrs.evolve(cars, cards=[*blank, *cars.cards[2:]])
    assert "A card with no value loses." in told("A1", "G1", deck=deck)
    assert told("A1", "A2", deck=deck) == [None, "No card has a value for it."]


def test_a_rematch_keeps_the_result_refuses_an_old_move_and_has_a_limit(cars, monkeypatch):
    table = after(at(Room("trumps", cars, seed=1), "Ann", "Bob"), "Ann", type="resign")
    over = frame(table, 1)
    assert (over["outcome"]["reason"], over["to_move"], over["wins"]) == ("forfeit", None, [0, 1])
    assert (frame(table, 0)["view"]["legal_moves"], over["view"]["to_move"]) == ([], None)
    table = after(table, "Ann", type="again")
    new = frame(table, 1)
    assert (new["deal"], new["phase"], new["totals"]) == (2, "playing", over["outcome"]["scores"])
    assert new["previous"]["outcome"] == over["outcome"] and new["previous"]["deal"] == 1
    move = {"type": "move", "count": 0, "move": new["view"]["legal_moves"][0]}
    assert refused(table, "Bob", **move, deal=1)["reason"] == "stale"
    assert refused(table, "Bob", type="again")["reason"] == "not_over"
    assert after(table, "Bob", **move, deal=2).room.game.move_count == 1
    monkeypatch.setattr(protocol, "MAX_DEALS", 2)
    assert refused(after(table, "Ann", type="resign"), "Ann", type="again")["reason"] == "used_up"


def test_what_two_people_ask_for_together_is_done_once_and_neither_is_refused(cars):
    table = at(Room("trumps", cars, 4), "Ann", "Bob", "Cy")
    for message in {"type": "free", "seat": 2}, {"type": "fill"}:
        table = after(table, "Ann", **message)
        assert after(table, "Bob", **message) == table
    again = after(after(table, "Ann", type="resign"), "Ann", type="again", deal=1)
    assert again.deal_number == 2 and after(again, "Bob", type="again", deal=1) == again
    assert refused(again, "Bob", type="again", deal=2)["reason"] == "not_over"


def test_whoever_gives_up_leaves_their_cards_to_a_bot_while_others_have_somebody_to_beat(cars):
    start = at(Room("trumps", cars, 3, seed=1), "Ann", "Bob", "Cy")
    assert after(start, "Ann", type="resign").room.phase == "over"
    table = after(start, "Ann", type="withdraw")
    assert frame(start, 0)["goes_on"] and table.room.players[0] == Player("Ann", True, "casual")
    mine = frame(table, 0)
    assert (mine["phase"], mine["to_move"], mine["gave_up"]) == ("playing", 0, [0])
    assert mine["view"]["legal_moves"] == mine["moves"] == []
    move = frame(start, 0)["view"]["legal_moves"][0]
    assert refused(table, "Ann", type="move", count=0, move=move)["reason"] == "watching"
    assert after(table, "Ann", type="back") == Table.restored(table.saved()) == table

    table = after(table, "Bob", type="withdraw")
    assert not frame(table, 2)["goes_on"]
    again = after(after(table, "Cy", type="withdraw"), "Cy", ["Ann", "Cy"], type="again")
    assert [player.bot for player in again.room.players] == [None, "casual", None]
    assert (frame(again, 0)["gave_up"], frame(again, 0)["previous"]["gave_up"]) == ([], [0, 1])


def test_a_win_of_the_bot_in_place_of_somebody_who_gave_up_is_not_counted_as_theirs(cars):
    state = trumps.start(cars, [["A1"], ["G1"], ["G2"]])
    table = after(at(Room.from_game(state), "Ann", "Bob", "Cy"), "Ann", type="withdraw")
    over = table.with_room(table.room.play(0, trumps.Call("power")))
    assert over.room.game.outcome.winners == (0,) and frame(over, 0)["wins"] == [0, 0, 0]
    again = Table.restored(after(over, "Bob", ["Ann"], type="again").saved())
    assert frame(after(again, "Bob", type="resign"), 0)["wins"] == [1, 0, 1]


@pytest.mark.parametrize("names", [("Ann", "Bob"), ("Ann",)])
def test_giving_up_ends_a_game_of_two_and_a_game_against_bots_alone(cars, names):
    table = after(at(Room("trumps", cars, 4 - len(names)), *names), "Ann", type="fill")
    assert not frame(table, 0)["goes_on"]
    assert after(table, "Ann", type="withdraw") == after(table, "Ann", type="resign")


def test_the_bots_hurry_only_while_no_person_is_left_to_move(cars):
    state = trumps.start(cars, [["A1"], ["A2", "A3"], ["A4", "B1"]])
    table = after(at(Room.from_game(state), "Ann", "Bob"), "Ann", type="fill")
    table = moved(table, trumps.Call("weight"))
    assert table.room.game.state.out == (0,)
    assert refused(table, "Ann", type="finish")["reason"] == "still_here"
    table = after(table, "Ann", type="replace", seat=1)
    assert refused(table, "stranger", type="finish")["reason"] == "watching"
    hurried = after(table, "Ann", type="finish")
    assert (table.share_of_delay, hurried.share_of_delay) == (1, 0)
    assert frame(hurried, 0).items() >= {"only_bots": True, "hurried": True}.items()
    back = after(hurried, "Bob", type="back")
    assert frame(back, 0).items() >= {"only_bots": False, "hurried": False}.items()


def test_a_move_takes_a_seat_back_from_its_stand_in(cars):
    table = after(at(Room("trumps", cars, seed=1), "Ann", "Bob"), "Bob", type="replace", seat=0)
    assert table.room.players[0].bot
    assert moved(table, trumps.Call("power")).room.players[0] == Player("Ann", True, None)


def test_a_frame_says_once_where_its_move_took_cards_and_names_no_hidden_one(cars):
    hands, stock = [["A1", "B1"], ["B2", "B3"]], ["A2", "A3", "B4", "A4"]
    start = at(Room.from_game(quartet.start(cars, hands, stock=stock)), "Ann", "Bob")
    hand = [{"kind": "hand", "seat": seat} for seat in (0, 1)]
    stock = {"kind": "stock", "seat": None}
    for card, source, cards in ("B2", hand[1], ["B2"]), ("A3", stock, []):
        table = moved(start, quartet.Ask(1, card))
        wanted = {"source": source, "target": hand[0], "count": 1, "cards": cards}
        assert frame(table, 1, start.room.version)["movements"] == [wanted]
        assert frame(table, 1)["movements"] == []


def test_a_name_is_refused_with_the_length_that_the_field_allows(cars):
    told = refused(at(Room("trumps", cars)), "key", type="sit", name="123")["text"]
    assert "16" in told and "32" not in told


def test_how_to_play_tells_of_the_screen_and_not_of_dealing(menu):
    def steps(**form):
        return " ".join(frame(menu.table(FORM | form), None)["how_to_play"])

    of_trumps, of_quartet = steps(), steps(game="quartet", players=3)
    assert "Tap it before you call" in of_trumps and "with yellow" in of_trumps
    assert "A family is" in of_quartet and "A dashed card is" in of_quartet
    assert "deal" not in (of_trumps + of_quartet).lower()
    assert "dashed" not in steps(game="quartet", deck="standard", preset="go-fish")


def test_a_seat_in_the_waiting_room_can_be_left_or_freed_and_its_name_used_again(cars):
    table = at(Room("trumps", cars, 4), "Ann", "Bob")
    assert refused(table, "stranger", ["Ann", "Bob"], type="free", seat=0)["reason"] == "still_here"
    freed = after(table, "stranger", ["Bob"], type="free", seat=0)
    bob = {"name": "Bob", "person": True, "bot": False, "here": False}
    assert frame(freed, None).items() >= {"seats": [None, bob], "open_seats": [0, 2, 3]}.items()
    assert after(freed, "stranger", type="sit", name="Ann").seat_of("stranger") == 0
    assert after(table, "Bob", type="leave").seat_of("Bob") is None
    begun = after(table, "Ann", type="fill")
    assert refused(begun, "Bob", type="leave")["reason"] == "started"
    assert refused(begun, "stranger", type="free", seat=0)["reason"] == "started"


def test_a_late_visitor_gets_a_bots_seat_from_the_next_deal_on(cars):
    table = after(at(Room("quartet", cars, 3), "Ann"), "Ann", type="fill")
    table = after(table, "new", type="sit", name="Cy", seat=2)
    assert table.seat_of("new") is None
    assert frame(table, 0)["bookings"] == [{"seat": 2, "name": "Cy"}]
    assert refused(table, "new", type="resign")["reason"] == "watching"
    assert refused(table, "new", type="again")["reason"] == "not_over"
    assert after(table, "new", type="leave").bookings == ()

    over = after(table, "Ann", type="resign")
    assert after(over, "late", type="sit", name="Di", seat=1).seat_of("late") is None
    again = after(over, "new", ["new"], type="again")
    assert (again.seat_of("new"), again.room.players[2].bot, again.bookings) == (2, None, ())
    assert frame(again, 2)["previous"]["seats"][2]["name"] == "Cleo"
    assert after(over, "Ann", type="again").room.players[2] == Player("Cy", True, "casual")


def test_a_booking_holds_while_its_visitor_is_here_and_can_never_spoil_the_next_deal(cars):
    table = after(at(Room("quartet", cars, 3), "Ann"), "Ann", type="fill")
    table = after(table, "one", type="sit", name="Cy", seat=2)
    assert table.frame(None, 0, ["one"])["open_seats"] == [1]
    assert refused(table, "two", ["one"], type="sit", name="Di", seat=2)["reason"] == "no_seat"
    assert after(table, "two", type="sit", name="Di", seat=2).booked_by("one") is None
    stood_in = after(table, "Ann", type="replace", seat=0)
    assert refused(stood_in, "two", type="sit", name="Di", seat=0)["reason"] == "no_seat"
    assert refused(table, "Ann", type="sit", name="Di", seat=1)["reason"] == "seated"
    for name in "Ann", "Cy", "Cleo":  # the bot Cleo stays if Cy thinks better of it
        assert refused(table, "two", type="sit", name=name, seat=1)["reason"] == "name_taken"


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("game", ["war", None]),
        ("deck", ["tables.sqlite3"]),
        ("lang", [["en"]]),
        ("players", [7, 2.0]),
        ("preset", ["go-fish", {}]),
        ("rules", [[], {"ties": "\ud800"}, {"bluff": True}]),
    ],
)
def test_a_bad_form_is_refused_with_its_cause(menu, field, values):
    for value in values:
        with pytest.raises(CardRulesError) as caught:
            menu.table(FORM | {field: value})
        told = refusal(caught.value)
        cause = next(iter(value), field) if isinstance(value, dict) else field
        assert told["reason"] == "bad_form" and cause in told["text"]


def test_two_players_of_quartet_always_have_a_stock(menu):
    def stock(**form):
        return len(menu.table(FORM | {"game": "quartet"} | form).room.game.state.stock)

    empty = {"hand_size": None}
    assert (stock(), stock(rules={"bluff": True}), stock(rules=empty)) == (18, 18, 18)
    assert stock(players=3) == stock(players=3, preset="go-fish", rules=empty) == 0
    with pytest.raises(CardRulesError, match="never gets a turn"):
        stock(rules={"hand_size": 16})


def test_a_greek_table_is_greek_throughout(menu):
    table = menu.table(FORM | {"lang": "el", "players": 3, "preset": "supertrumpf"})
    table = after(table, "key", type="sit", name="Άννα")
    texts = [
        refused(table, "other", type="sit", name="ΑΝΝΑ")["text"],
        refused(table, "other", type="fill")["text"],
        refused(table, "key", type="what")["text"],
    ]
    table = after(table, "key", type="fill")
    now = frame(table, 0, 0)
    texts += now["how_to_play"] + now["rule_changes"] + [seat["name"] for seat in now["seats"]]
    texts += [event["text"] for event in now["events"]]
    for form in {"rules": {"max_rounds": 1e30}}, {"game": "quartet", "rules": {"hand_size": 30}}:
        with pytest.raises(CardRulesError) as caught:
            menu.table(FORM | {"lang": "el"} | form)
        texts.append(refusal(caught.value, "el")["text"])
    assert len(texts) > 20 and [text for text in texts if re.search("[a-z]", text)] == []


@pytest.mark.parametrize("lang", present.languages())
def test_every_house_rule_and_preset_is_offered_with_a_label(menu, lang):
    choices = menu.choices(lang)
    for game in GAMES:
        kind, controls = game_kind(game), choices["rules"][game]
        assert list(controls) == [rule.key for rule in kind.house_rules]
        assert list(choices["presets"][game]) == ["standard", *kind.presets]
        for key, control in controls.items():
            assert control["label"] == present.phrase(f"{game}_labels.{key}", lang=lang)
            assert list(control["labels"]) == list(control["values"] or ())
    assert page_words(lang)["web_refusals"].keys() == page_words("en")["web_refusals"].keys()


def test_a_form_gets_the_rules_that_the_choices_promise_and_then_its_own_changes(menu):
    form = FORM | {"game": "quartet", "deck": "standard", "players": 5, "preset": "go-fish"}
    promised = menu.setups["standard"]["quartet"][5]["go-fish"]
    rules = frame(menu.table(form), None)["rules"]
    assert rules == promised | {"type": rules["type"]} and rules["ask"] == "family"
    changed = menu.table(form | {"rules": {"hand_size": 3}})
    assert frame(changed, None)["rules"] == rules | {"hand_size": 3}


def test_a_rule_about_cards_that_the_deck_lacks_is_accepted_and_not_told(menu):
    unused = {"cars": [], "standard": ["super_trump", "rivals", "penalty_cards", "last_stand"]}
    assert menu.choices("en")["unused_rules"] == unused
    form = FORM | {"rules": {"super_trump": "wins", "last_stand": False}}
    with_them, without = (frame(menu.table(form | {"deck": deck}), None) for deck in unused)
    assert without["rules"] == with_them["rules"] and without["rules"]["super_trump"] == "wins"
    assert len(with_them["rule_changes"]) == 2
    assert without["rule_changes"] == ["The standard rules apply."]


def test_every_refusal_in_the_source_has_words():
    web = Path(protocol.__file__).parent
    files = *web.glob("*.py"), *web.glob("*/connection.js")
    reasons = re.findall(rb'(?:Refused|refusal)\("(\w+)"', b"".join(map(Path.read_bytes, files)))
    assert set(map(bytes.decode, reasons)) == set(page_words("en")["web_refusals"])
