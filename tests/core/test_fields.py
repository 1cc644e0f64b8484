"""What our classes offer to pydantic. `records/test_for_pydantic.py` has the rest."""

import dataclasses
import sys

import pydantic
import pytest

from cardrules import Move, quartet, to_data, trumps

pytestmark = pytest.mark.heavy


def test_pydantic_writes_a_move_with_its_type_whatever_the_annotation():
    for kind in trumps.Move, object:
        written = pydantic.TypeAdapter(kind).dump_python(trumps.Call("power"))
        assert written == {"type": "call", "stat": "power"}


def test_a_move_passes_for_a_dataclass_with_its_type():
    assert dataclasses.asdict(trumps.Call("power")) == {"type": "call", "stat": "power"}


def test_each_class_that_has_a_type_has_the_one_in_its_data(cars):
    moves = trumps.Call("power"), trumps.Steal("red", 1), trumps.Pick("A1"), quartet.Ask(1, "A1")
    for value in *moves, trumps.Rules(), quartet.Rules(), cars:
        assert value.type == to_data(value)["type"]


def test_nothing_is_offered_before_pydantic_is_imported(monkeypatch):
    monkeypatch.delitem(sys.modules, "pydantic_core")
    assert not hasattr(trumps.Call("power"), "__pydantic_serializer__")


def test_a_move_of_your_own_may_be_one_of_pydantics_dataclasses():
    @pydantic.dataclasses.dataclass(frozen=True)
    class Take(Move):
        count: int

    assert Take("2").count == 2
