"""Trumps as the rest of the library knows it. A part named by a text is imported on first use."""

from typing import Final, get_args

from cardrules.core.kinds import GameKind
from cardrules.trumps.rules.dealing import deal, deal_with, opening
from cardrules.trumps.rules.events import Ending, Event
from cardrules.trumps.rules.house_rules import Rules
from cardrules.trumps.rules.moves import Move
from cardrules.trumps.rules.settling import final_scores
from cardrules.trumps.rules.state import State
from cardrules.trumps.rules.view import View

KIND: Final = GameKind(
    "trumps",
    deal=deal,
    state=State,
    view=View,
    usual_players=2,
    rules=Rules,
    presets={
        "supertrumpf": {"ties": "tied", "choose_from": 3},
        "super-trunfo": {"super_trump": "loses"},
    },
    moves=get_args(Move),
    events=get_args(Event),
    ending=Ending,
    opening=opening,
    final_scores=lambda state: final_scores(state._table),
    start="cardrules.trumps.saving:restore",
    state_from_view="cardrules.trumps.saving:state_from_view",
    words="cardrules.trumps.words:describe",
    how_to_play="cardrules.trumps.words:how_to_play",
    view_text="cardrules.trumps.text:view_text",
    read_move="cardrules.trumps.text:read_move",
    knowledge="cardrules.trumps.knowledge:begin",
    bots={
        "casual": "cardrules.trumps.bots.casual:casual",
        "expert": "cardrules.trumps.bots.expert:expert",
    },
    encoding="cardrules.trumps.encoding:TrumpsEncoder",
    deal_with=deal_with,
    redeal="cardrules.trumps.redealing:redeal",
)
