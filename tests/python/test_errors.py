"""Bad input raises the documented exception, in Python's words."""

import gymnasium
import pytest

import boardline.gymnasium
from boardline import Batch, Error, Gomoku, Record, Xiangqi


@pytest.mark.parametrize("text", ["", " ", "\t\n", "\u3000"])
def test_a_blank_text_is_no_move(start, text):
    game = start()
    for call in [game.play, game.replay, game.action_of, game.write_move, Record(game).play]:
        with pytest.raises(Error) as refusal:
            call(text)
        assert refusal.value.code == "syntax"
    assert game.moves == []


@pytest.mark.parametrize("index", [4, -5, 2**63, 2**127, -(2**127), 10**400], ids=range(6))
def test_an_index_out_of_range_is_an_index_error(index):
    batch = Batch("snake", 4)
    batch.reset()
    for call in [batch.game, boardline.read(b"1. h2e2").__getitem__]:
        with pytest.raises(IndexError):
            call(index)


@pytest.mark.parametrize("huge", [range(10**12), range(10**30), [range(10**12)] * 4])
def test_a_huge_sequence_is_refused_unread(huge):
    batch = Batch("snake", 4)
    batch.reset()
    for call in [batch.step, batch.reset, lambda only: batch.reset(only=only)]:
        with pytest.raises(ValueError):
            call(huge)


def test_the_options_of_a_reset_are_a_dictionary():
    vector = gymnasium.make_vec("boardline/Snake-v0", 2)
    for env in [vector, boardline.gymnasium.Env("snake")]:
        with pytest.raises(TypeError, match="options"):
            env.reset(options=3)
    vector.reset()
    assert len(vector.reset(options={"reset_mask": (True, False)})[0]) == 2


def test_a_free_game_has_no_actions():
    game = Xiangqi(rule="free")
    assert game.action_count == 0
    for call in [game.action_mask, game.legal_actions, lambda: game.move_of(0)]:
        with pytest.raises(Error, match="no actions"):
            call()


def test_only_the_engine_advises_commands():
    game = Gomoku(size=3, win=3, fen="xxx/oo1/3 o")
    for call in [game.play, game.replay, game.action_of, Record(game).play]:
        with pytest.raises(Error, match="game is over") as refusal:
            call("2,2")
        assert "newgame" not in str(refusal.value)
    with pytest.raises(Error, match="salvage=True"):
        boardline.read(b"1. h2e2 h9g7 2. h2h8")[0]
    engine = boardline.Engine()
    engine.run("newgame gomoku")
    engine.run("resign")
    with pytest.raises(Error, match='"newgame" starts another'):
        engine.run("move 7,7")
