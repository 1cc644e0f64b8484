"""Several people at one device, as the worker of a static site is asked and answers."""

import json
from pathlib import Path

import pytest

import cardrules
from cardrules import trumps
from cardrules.rooms import Room
from cardrules.web.site import Worker, menu_as_data
from cardrules.web.table import Table
from tests.web.own_deck import menu_of, write_deck
from tests.web.secrecy import leaks

FORM = {"game": "trumps", "deck": "cars", "lang": "en", "bot": "casual", "players": 3}


class Page:
    """Does what in_browser/connection.js does."""

    def __init__(self, menu, *names, **form):
        self.worker, self.frames = Worker(json.dumps(menu_as_data(menu))), []
        self.ask(make=FORM | form)
        self.reload()
        for name in names:
            self.send(type="sit", name=name)

    def ask(self, **request):
        self.reply = json.loads(self.worker.answer(json.dumps(request)))
        if "saved" in self.reply:
            self.kept = {"saved": self.reply["saved"], "moves": []}
        if "move" in self.reply:
            self.kept["moves"].append(self.reply["move"])
        self.frames += self.reply.get("frames", ())
        return self.frames[-1] if "frames" in self.reply else self.reply

    def send(self, **message):
        return self.ask(message=message)

    def reload(self):
        return self.ask(open=self.kept)

    def game(self):
        return Table.restored(self.kept["saved"]).played_on(self.kept["moves"]).room.game


@pytest.mark.parametrize(("game", "preset"), [("trumps", "supertrumpf"), ("quartet", "go-fish")])
def test_no_hand_is_shown_until_its_player_is_ready(menu, game, preset):
    rules = {"caller": "rotate"} if game == "trumps" else {"after_miss": "next"}
    page = Page(menu, "Ann", "Bob", game=game, preset=preset, rules=rules)
    now, holder, shown_to = page.send(type="fill"), None, {0: [], 1: [], None: []}
    while now["phase"] == "playing" and now["count"] < 30:
        if now["to_move"] in (0, 1) and now["to_move"] != holder:
            holder = None
            assert now["cover"] == now["to_move"]
        assert now["you"] == holder
        shown_to[holder].append(json.dumps(now))
        if now["cover"] is not None:
            holder, now = now["cover"], page.send(type="ready")
        elif page.reply["bot"]:
            now = page.ask(bot=True)
        else:
            now = page.send(type="move", count=now["count"], move=now["view"]["legal_moves"][0])
    for seat, texts in shown_to.items():
        assert texts and leaks(texts, page.game(), seat) == set()


def test_whoever_misses_sees_the_card_that_they_drew_before_the_cover_comes(menu):
    page = Page(menu, "Ann", "Bob", game="quartet", players=2)
    now, state = page.send(type="ready"), page.game().state
    miss = next(ask for ask in state.legal_moves() if ask.card in state.stock)
    page.send(type="move", count=now["count"], move=cardrules.to_data(miss))
    mine, covered = page.reply["frames"]
    assert (mine["you"], mine["cover"], mine["drawn"][0]["card"]) == (0, None, state.stock[0])
    assert (covered["you"], covered["cover"], covered["events"]) == (None, 1, [])
    assert leaks([json.dumps(covered)], page.game(), None) == set()


def test_a_reload_covers_the_hand_again_and_nobody_can_move_under_the_cover(menu):
    page = Page(menu, "Ann", "Bob", players=2)
    move = page.send(type="ready")["view"]["legal_moves"][0]
    assert (page.reload()["you"], page.frames[-1]["cover"]) == (None, 0)
    assert page.send(type="move", count=0, move=move)["reason"] == "watching"
    assert page.send(type="resign")["reason"] == "watching"
    page.send(type="ready")
    over = page.send(type="resign")
    assert (over["you"], over["cover"], over["outcome"]["winners"]) == (None, None, [1])
    assert page.send(type="again")["cover"] == 1


def test_one_person_needs_no_cover_until_another_takes_a_bots_seat(menu):
    page = Page(menu, "Ann", "Oops")
    page.send(type="free", seat=1)
    page.send(type="fill")
    assert (page.reload()["you"], page.frames[-1]["cover"]) == (0, None)
    assert page.send(type="replace", seat=0)["reason"] == "still_here"
    assert page.send(type="sit", name="Bob", seat=2)["you"] == 0
    page.send(type="resign")
    assert page.send(type="again")["you"] is None and not page.reload()["seats"][2]["bot"]


def taking_turns(menu, *names):
    """A game of Trumps with a fixed deal, in which no tie or penalty card holds up the turn."""
    stacks = [["A1", "A2", "A3"], ["G1", "G2", "G3"], ["F1", "F2", "F3"]][: len(names)]
    rules = trumps.Rules(caller="rotate")
    room = Room.from_game(trumps.start(cardrules.load_deck("cars"), stacks, rules=rules))
    for name in names:
        room = room.sit(name)
    page = Page(menu)
    page.kept = {"saved": Table(FORM, room).saved(), "moves": []}
    page.reload()
    return page


def test_whoever_gives_up_among_three_is_never_handed_the_device_again(menu):
    page = taking_turns(menu, "Ann", "Bob", "Cy")
    page.send(type="ready")
    now = page.send(type="withdraw")
    assert (now["phase"], now["you"], now["cover"], now["gave_up"]) == ("playing", None, None, [0])
    assert page.reload()["cover"] is None and page.reply["bot"] == 1
    assert page.ask(bot=True)["cover"] == 1


def test_a_bot_can_play_for_whoever_the_cover_waits_for_until_they_are_back(menu):
    page = taking_turns(menu, "Ann", "Bob")
    assert page.send(type="replace", seat=1)["reason"] == "still_here"
    assert page.send(type="replace", seat=0)["cover"] is None and page.reply["bot"] == 1
    assert page.ask(bot=True)["cover"] == 1
    now = page.send(type="ready")
    assert page.send(type="replace", seat=1)["reason"] == "still_here"
    assert page.send(type="back", seat=0)["you"] == 1
    assert page.send(type="move", count=1, move=now["view"]["legal_moves"][0])["cover"] == 0


def test_a_game_outlasts_its_deck_and_the_next_one_has_the_sites_new_deck(menu):
    page = Page(menu, "Ann")
    view = page.send(type="fill")["view"]
    data = menu_as_data(menu)
    page.worker = Worker(json.dumps(data | {"decks": {"cars": data["decks"]["standard"]}}))
    assert page.reload()["view"] == view
    assert page.ask(pack=True)["pack"]["deck"] == cardrules.to_data(cardrules.load_deck("cars"))
    page.send(type="resign")
    assert page.send(type="again")["previous"] is None
    assert page.game().state.deck == cardrules.load_deck("standard")


def test_the_picks_of_five_bots_take_as_long_as_one_call(menu):
    page = Page(menu, "Ann", players=6, rules={"choose_from": 9, "penalty_cards": False})
    now = page.send(type="fill")
    for _ in ("call", "pick"):
        assert page.reply["bot"] is None
        now = page.send(type="move", count=now["count"], move=now["view"]["legal_moves"][0])
    shares = []
    while now["view"]["called"]:
        shares.append(page.reply["bot"])
        now = page.ask(bot=True)
    assert len(shares) == 5 and sum(shares) == pytest.approx(1)


def test_a_table_that_release_0_2_kept_in_a_browser_opens_with_its_photo(tmp_path):
    page = Page(menu_of(write_deck(tmp_path)), deck="pets")
    stored = json.loads(Path(__file__).with_name("released").joinpath("site.json").read_bytes())
    page.kept = stored["kept"]
    assert page.reload()["view"] == stored["view"]
    pack = page.ask(pack=True)["pack"]
    assert len(pack["pictures"]) == 1 and "rex.png" not in json.dumps(pack)
    page.send(type="resign")
    assert page.send(type="again")["previous"]  # so the deck counts as the same
