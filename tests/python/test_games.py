"""Laws of every game, with the protocol as the referee, and the encodings as the docs give them."""

import copy
import hashlib
import pickle
from xml.etree import ElementTree

import numpy as np
import pytest

import boardline
from boardline import Error, Gomoku, Snake, Xiangqi


def facts(game):
    return type(game), game.settings, game.fen(), game.moves, game.result, game.colours, game.player


def test_a_game_is_as_the_protocol_has_it(positions):
    engine = boardline.Engine()
    for game in positions:
        if game.moves:
            replies = engine.run(f"move {game.last_move}")
            ends = [(r["outcome"], r["reason"]) for r in replies if r["type"] == "result"]
            assert ends == ([game.result[:2]] if game.result else [])
        else:
            for line in boardline.Record(game).write().decode().splitlines():
                engine.run(line)
        assert engine.run("fen")[0]["fen"] == game.fen()
        assert engine.run("legal")[0]["moves"] == game.legal_moves()


def test_actions_are_the_legal_moves_and_no_others_are_taken(positions):
    for count, game in enumerate(positions):
        moves, actions = game.legal_moves(), game.legal_actions()
        assert [game.move_of(action) for action in actions] == moves
        assert [game.action_of(move) for move in moves] == actions
        offered = game.safe_moves() if game.name == "snake" else moves
        assert {game.move_of(action) for action in game.action_mask().nonzero()[0]} == set(offered)
        if count % 40 == 0 or game.result:
            before, taken = facts(game), set()
            for action in range(-1, game.action_count + 1):
                try:
                    game.apply(action)
                except Error:
                    continue
                taken.add(action)
                game.undo()
            assert taken == set(actions) and facts(game) == before


def test_a_list_of_moves_is_the_callers_own():
    game = Gomoku(size=3, win=3)
    for listing in (game.legal_actions, game.legal_moves) * 2:
        listing().clear()
    kept = game.legal_actions()
    game.apply(4)
    assert len(kept) == 9 and game.legal_actions() == [0, 1, 2, 3, 5, 6, 7, 8]
    game.replay("0,0")
    assert len(game.legal_moves()) == 7
    game.undo()
    assert len(game.legal_moves()) == 8


def planes_by_the_docs(game, player):
    planes = np.zeros_like(game.observation())
    if game.name == "snake":
        apples = [game.apple] if game.apple else []
        for code, cells in enumerate([game.body[:1], game.body[1:], apples, game.obstacles], 1):
            for cell in cells:
                planes[cell] = code
    elif game.name == "gomoku":
        for cell, colour in game.stones().items():
            planes[int(colour != game.colours[player])][cell] = 1
        planes[2] = game.colours[player] == "black"
        if game.moves and len(planes) > 3 and len(game.stones()) < 5:
            for word, _, value in (move.partition(":") for move in game.moves):
                if word == "offer":
                    planes[3][tuple(map(int, value.split(",")))] = 1
                elif word == "declare":
                    planes[4].flat[: int(value)] = 1
    else:
        is_red = game.colours[player] == "red"
        for (file, rank), letter in game.pieces().items():
            plane = "PABNCRK".index(letter.upper()) + 7 * (letter.isupper() != is_red)
            planes[plane, 9 - int(rank), "abcdefghi".index(file)] = 1
        planes = planes if is_red else planes[:, ::-1, ::-1]
        planes[14] = is_red
    return planes


def test_observations_are_as_documented(positions):
    for game in positions:
        for player in range(len(game.colours) or 1):
            assert np.array_equal(game.observation(player), planes_by_the_docs(game, player))
        assert np.array_equal(game.observation(), game.observation(game.player))


def test_the_actions_keep_their_numbers():
    game = Xiangqi()
    moves = [game.move_of(action) for action in range(game.action_count)]
    assert moves == sorted(set(moves), key=lambda move: (move[1], move[0], move[3], move[2]))
    assert hashlib.sha256(" ".join(moves).encode()).hexdigest()[:16] == "90b893b2efcf3110"
    game = Gomoku(size=(9, 10), opening="soosorv8")
    moves = [game.move_of(action) for action in range(89, game.action_count)]
    assert moves == ["9,8", "swap", "stay", "extend", *(f"declare:{n}" for n in range(1, 9))]
    assert [Snake().move_of(action) for action in range(4)] == list("udlr")


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_is_the_same_game_and_goes_its_own_way(positions, clone):
    for count, game in enumerate(positions):
        if count % 7 == 0 or game.result:
            before, other = facts(game), clone(game)
            assert facts(other) == before and other.legal_actions() == game.legal_actions()
            assert [other.undo() for _ in game.moves] == game.moves[::-1]
            assert facts(game) == before


def test_a_pickle_keeps_what_only_a_record_holds():
    fouled = Gomoku(rule="renju")
    for move in "7,5 0,0 7,6 0,2 5,7 pass 6,7 0,4".split():
        fouled.play(move)
    assert fouled.fouls() == {(7, 7): "double-three"}
    fouled.replay("7,7")
    assert fouled.result == ("white-wins", "forbidden", "white")
    repeated = Xiangqi()
    for move in ["b0c2", "b9c7", "c2b0", "c7b9"] * 3 + ["h2e2"]:
        repeated.replay(move)
    for game in [fouled, repeated, Xiangqi("9/9/9/9/9/9/9/9/9/RRRR5 w", rule="free")]:
        assert facts(pickle.loads(pickle.dumps(game))) == facts(game)


def test_settings_and_a_fen_give_the_position_again(positions):
    *_, game = (game.copy() for game in positions if not game.result)
    again = type(game)(game.fen(), **game.settings)
    assert (again.fen(), again.key, again.moves) == (game.fen(), game.key, [])
    assert ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg")


def test_a_free_set_up_is_played_and_not_thought_about():
    game = Xiangqi("9/9/9/9/RRRRRRRRR/9/9/9/9/A8 w", rule="free")
    searcher = boardline.Searcher()
    calls = [game.best_move, game.legal_actions, game.action_mask, lambda: game.apply(0)]
    calls += [lambda: searcher.analyse(game), lambda: searcher.solve(game)]
    for call in [*calls, lambda: boardline.Batch("xiangqi", 1, rule="free")]:
        with pytest.raises(Error) as refusal:
            call()
        assert refusal.value.code == "unsupported"
    assert game.observation()[:14].sum() == 10
    game.play(game.legal_moves()[0])
    assert game.result is None


@pytest.mark.parametrize(
    "code, call",
    [
        ("bad-option", lambda: Gomoku(sise=9)),
        ("bad-option", lambda: Snake(size=-1)),
        ("bad-option", lambda: Xiangqi().best_move(depth=0)),
        ("bad-position", lambda: Xiangqi("k")),
        ("syntax", lambda: Xiangqi().play("h2e2 h9g7")),
        ("illegal-move", lambda: Xiangqi().apply(1 << 80)),
        ("occupied", lambda: Gomoku("x2/3/3 o", size=3, win=3).apply(0)),
        ("game-over", lambda: Gomoku("xxx/oo1/3 o", size=3, win=3).best_move()),
        ("no-history", lambda: Snake().undo()),
        ("io", lambda: boardline.read("no such file")),
        ("no-game", lambda: boardline.Batch("snake", 1).step([0])),
    ],
)
def test_a_refusal_has_the_protocols_code_and_can_be_pickled(code, call):
    with pytest.raises(ValueError) as refusal:
        call()
    again = pickle.loads(pickle.dumps(refusal.value))
    assert (type(again), again.code, str(again)) == (Error, code, str(refusal.value))
