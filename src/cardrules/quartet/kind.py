"""Quartet as the rest of the library knows it. A part named by a text is imported on first use."""

from typing import Final, get_args

from cardrules.core.kinds import GameKind
from cardrules.quartet.rules.dealing import deal, deal_with, opening
from cardrules.quartet.rules.events import Ending, Event
from cardrules.quartet.rules.house_rules import Rules, go_fish, sept_familles
from cardrules.quartet.rules.moves import Move
from cardrules.quartet.rules.state import State
from cardrules.quartet.rules.view import View

KIND: Final = GameKind(
    "quartet",
    deal=deal,
    state=State,
    view=View,
    usual_players=4,
    rules=Rules,
    presets={"go-fish": go_fish, "7-familles": sept_familles},
    moves=[Move],
    events=get_args(Event),
    ending=Ending,
    opening=opening,
    drawn="cardrules.quartet.draws:drawn",
    start="cardrules.quartet.saving:restore",
    state_from_view="cardrules.quartet.saving:state_from_view",
    words="cardrules.quartet.words:describe",
    how_to_play="cardrules.quartet.words:how_to_play",
    knowledge="cardrules.quartet.knowledge:begin",
    bots={
        "casual": "cardrules.quartet.bots.casual:casual",
        "expert": "cardrules.quartet.bots.expert:expert",
    },
    encoding="cardrules.quartet.encoding:QuartetEncoder",
    deal_with=deal_with,
    redeal="cardrules.quartet.redealing:redeal",
)
