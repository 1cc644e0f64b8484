from xml.etree import ElementTree

import attrs
import pytest

from cardrules.analysis import Forfeit, Standing, Standings

MINE = Standing("mine", 2_000, 1_200.5, 0.60025, 0.58, 0.62, 0, 0)
EXPERT = Standing("expert", 2_000, 799.5, 0.39975, 0.38, 0.42, 0, 0)
TABLE = Standings(
    rows=(MINE, EXPERT), seed=1, deals=1_000, games=2_000, unfinished=0, max_moves=50, forfeits=()
)


def with_failures(name, *problems):
    forfeits = [Forfeit(name, 7, (name, "mine"), f"{text}\nTo see it again.") for text in problems]
    rows = MINE, EXPERT._replace(bot=name, forfeits=len(forfeits))
    return attrs.evolve(TABLE, rows=rows, forfeits=tuple(forfeits))


def test_a_table_prints_in_columns_and_says_who_is_ahead():
    assert str(TABLE).splitlines() == [
        "2,000 games on 1,000 deals with seed 1.",
        "",
        "bot     games     wins  share    95% interval",
        "mine    2,000  1,200.5  60.0%  58.0% to 62.0%",
        "expert  2,000    799.5  40.0%  38.0% to 42.0%",
        "",
        "mine is ahead: its interval lies above every other.",
    ]


def test_no_bot_is_ahead_while_any_interval_reaches_its_own():
    table = attrs.evolve(TABLE, rows=(MINE, EXPERT, EXPERT._replace(bot="wild", high=0.59)))
    assert str(table).endswith("Too close to call: the interval of mine meets that of wild.")


def test_games_that_were_cut_off_are_reported():
    rows = tuple(row._replace(unfinished=3) for row in TABLE)
    text = str(attrs.evolve(TABLE, rows=rows, unfinished=3))
    assert "95% interval  unfinished\n" in text and "ahead in the finished games" in text
    assert "3 of the games did not end within 50 moves" in text


def test_with_no_finished_game_there_is_no_share_and_no_leader():
    rows = tuple(Standing(name, 2_000, 0, 0, 0, 1, 2_000, 0) for name in "AB")
    text = str(attrs.evolve(TABLE, rows=rows, unfinished=2_000))
    assert " -  0.0% to 100.0%" in text and "No game finished" in text


def test_a_bot_that_failed_is_named_with_its_first_failure():
    assert str(with_failures("new", "it fell\nover", "it sank")).splitlines()[-2:] == [
        "new forfeited 2 of its games. The first time, it fell over",
        "To see it again.",
    ]


def test_names_and_errors_stay_text_in_a_notebook_and_in_a_terminal():
    table = with_failures("<script>&\x1b[2J", "<img src=x>\x1b[2J")
    page = ElementTree.fromstring(table._repr_html_())
    assert {element.tag for element in page.iter()} == {"div", "p", "table", "tr", "th", "td"}
    assert [row[0].text for row in page.iter("tr")] == ["bot", "mine", "<script>&\ufffd[2J"]
    assert "<img src=x>" in "".join(page.itertext())
    assert "\x1b" not in str(table)


def test_a_row_is_found_by_the_name_of_its_bot():
    assert TABLE["expert"] == EXPERT and "expert" in TABLE and "casual" not in TABLE
    with pytest.raises(KeyError, match="the bots are 'mine', 'expert'"):
        TABLE["casual"]


@pytest.mark.heavy
def test_a_table_goes_into_pandas():
    import pandas

    assert pandas.DataFrame(TABLE).to_dict("records") == [MINE._asdict(), EXPERT._asdict()]
