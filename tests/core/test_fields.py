import dataclasses

import attrs
import pytest

from cardrules import SetupError
from cardrules.core.fields import NO_DEFAULT, Seat, annotations_of, fields_of, has_fields, marks_of


@pytest.mark.parametrize(
    ("define", "field"), [(attrs.frozen, attrs.field), (dataclasses.dataclass, dataclasses.field)]
)
def test_the_fields_of_a_class_are_its_arguments_with_their_marks_and_defaults(define, field):
    @define
    class Bid:
        seat: Seat
        tricks: int = 1
        points: int = field(init=False, default=0)

    assert has_fields(Bid)
    assert fields_of(Bid) == {"seat": (Seat, NO_DEFAULT), "tricks": (int, 1)}


def test_annotations_that_cannot_be_read_are_refused_even_if_their_owner_has_no_name():
    def start(view: "Nowhere"): ...  # noqa: F821

    with pytest.raises(SetupError, match=r"annotations of start cannot be read.*Nowhere"):
        annotations_of(start)
    with pytest.raises(SetupError, match=r"annotations of <object.* it has none"):
        annotations_of(object())


def test_only_an_annotated_hint_has_marks():
    assert marks_of(Seat) == ("seat",)
    assert marks_of(int) == marks_of(tuple[int, str]) == ()
