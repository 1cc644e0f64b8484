"""The games in which the expert's weights are fitted must be the real game."""

import pytest

import cardrules
from cardrules import quartet
from cardrules.quartet.bots import TELLS, Figures, expert, family_odds, figures
from tests.quartet.positions import pack

pytestmark = pytest.mark.heavy


@pytest.mark.parametrize("seed", range(6))
def test_the_fitting_script_has_the_same_odds_and_figures_as_the_expert(seed):
    import numpy as np

    from benchmarks import fit_quartet

    deck, at = pack("ABCDEFG"), np.array([0])
    codes = np.array(list(deck.families.values()))
    tables = fit_quartet.Tables(1, len(codes), np.random.default_rng(seed))

    def compare_figures(turn, odds):
        odds = fit_quartet.leaned(odds, tables.tells, TELLS)
        asks, rows = fit_quartet.figures(tables, at, odds, *tables.clues(at))
        read = family_odds(turn)
        for _, family, card, target, row in zip(*asks, rows, strict=True):
            ask = quartet.Ask(int(target), str(codes[family, card]))
            real = figures({ask: read[ask.card[0]]}, list(read.values()), turn.view)[ask]
            # The script rules out a few more of the holders among which a rival must guess.
            fitted = Figures(*row)._replace(handed_over=real.handed_over)
            assert np.array(fitted) == pytest.approx(np.array(real), abs=1e-9)

    def in_step(turn):
        odds, real = tables.odds(at), [turn.knowledge.odds(str(code)) for code in codes.flat]
        assert odds.reshape(-1, 4) == pytest.approx(np.roll(real, -turn.seat, axis=1))
        if turn.seat == 0:
            compare_figures(turn, odds)
        ask = expert(turn)
        tables.play(at, *np.nonzero(codes == ask.card), (ask.target - turn.seat) % 4)
        return ask

    hands = [codes[tables.origin[0] == seat].tolist() for seat in range(4)]
    state = quartet.start(deck, hands, to_move=int(tables.mover[0]))
    game = cardrules.play_out(state, [in_step] * 4, seed=seed)
    assert game.state.outcome.scores == tuple(tables.scores(at)[0])
