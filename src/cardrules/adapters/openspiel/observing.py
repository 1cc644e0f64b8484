"""What a seat sees, as OpenSpiel's strings and tensors. Both are made of views and events alone."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import pyspiel

from cardrules.adapters.openspiel.tree import Playing, Tree
from cardrules.core import checks
from cardrules.core.errors import SetupError
from cardrules.core.protocols import View
from cardrules.parts.encoding import Features, size_of, unpacked

if TYPE_CHECKING:
    from cardrules.adapters.openspiel.interface import SpielState


class Observer:
    """It has the members that OpenSpiel asks of an observer that is written in Python."""

    def __init__(self, tree: Tree, wanted: pyspiel.IIGObservationType) -> None:
        if wanted.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise SetupError("no observation has the cards of ALL_PLAYERS: state.played has them")
        if wanted.perfect_recall and not wanted.public_info:
            raise SetupError("an observation with perfect_recall needs public_info too")
        self._has_public = wanted.public_info
        self._recalls = wanted.perfect_recall
        self._has_seat = wanted.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        self._players, self._encoder = tree.like.players, tree.new_encoder()
        self._last: Playing | None = None  # where the encoder's memory stands
        self.tensor: Features | None = None
        self.dict: dict[str, Features] = {}
        if self._has_seat and self._has_public and not self._recalls:
            self.tensor = np.zeros(size_of(self._encoder), np.float32)
            self.dict = unpacked(self._encoder, self.tensor)

    def set_from(self, state: SpielState, player: int) -> None:
        node, seat = state._node, checks.seat_number(player, "player", self._players)
        if self.tensor is None:
            return
        if not isinstance(node, Playing):
            self.tensor.fill(0)
            return
        if node.parent is not None and node.parent is self._last:
            self._encoder.see(node.events)
        elif node is not self._last:
            events = [event for step in node.path()[1:] for event in step.events]
            self._encoder.begin(node.view(None), events)
        self._last = node
        self.tensor[:] = self._encoder.observe(node.view(seat), seat)["observation"]

    def string_from(self, state: SpielState, player: int) -> str:
        node = state._node
        seat = checks.seat_number(player, "player", self._players) if self._has_seat else None
        if not isinstance(node, Playing):
            return f"seat={seat} waits for the deal"
        if not self._recalls:
            left_out = None if self._has_public else node.view(None)
            return " ".join(_news(node, node.view(seat), left_out))
        return "\n".join([_line(step, seat) for step in node.path()])


def _line(node: Playing, seat: int | None) -> str:
    """The seat's own move, the events, and what has changed in its view."""
    if seat not in node.lines:
        own_move = [f"{node.move}:"] if node.parent and node.parent.to_move == seat else []
        news = _news(node, node.view(seat), node.parent.view(seat) if node.parent else None)
        node.lines[seat] = " ".join([*own_move, *map(repr, node.events), *news])
    return node.lines[seat]


def _news(node: Playing, view: View, known: View | None) -> list[str]:
    """The fields of a view that differ from those of another."""
    return [
        f"{key}={getattr(view, key)!r}"
        for key in node.tree.view_fields
        if known is None or getattr(view, key) != getattr(known, key)
    ]
