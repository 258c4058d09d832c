"""Other people's programs drive the binary that BOARDLINE names. `.ci/run` installs them."""

import os
import re
import subprocess
import time
from pathlib import Path

import cchess
import pytest
from pygomo import EngineClient

BOARDLINE = str(Path(os.environ["BOARDLINE"]).resolve())


@pytest.mark.parametrize("adapter", ["uci2wb -x", "uci2wb -var xiangqi"], ids=["ucci", "uci"])
def test_xboard_plays_a_whole_game_against_sjaakii(adapter, tmp_path):
    # XBoard splits its engine's command at spaces, so the binary is reached through PATH.
    (tmp_path / "boardline").symlink_to(BOARDLINE)
    path = os.pathsep.join([str(tmp_path), os.environ["PATH"], "/usr/games"])
    command = "xvfb-run -a timeout 180 xboard -noGUI -variant xiangqi -xponder -autoCallFlag true"
    command += " -popupExitMessage false -saveSettingsOnExit false -scp sjaakii"
    command += " -mg 1 -tc 0:05 -inc 0.1 -sgf game.pgn -fcp"
    subprocess.run(
        [*command.split(), f"{adapter} boardline"],
        cwd=tmp_path,
        env={**os.environ, "PATH": path, "HOME": str(tmp_path)},
        check=True,
    )
    game = (tmp_path / "game.pgn").read_text(errors="replace")
    assert '[White "boardline' in game
    assert re.search(r"\b10\.", game), game
    ending, result = re.findall(r"\{([^}]*)\}\s+(1-0|0-1|1/2-1/2)", game)[-1]
    is_forfeit = re.search(r"time|flag|forfeit|illegal|invalid|exit|false", ending, re.IGNORECASE)
    assert result == "1-0" or not is_forfeit, game


def next_move(engine):
    deadline = time.monotonic() + 60
    while time.monotonic() < deadline:
        action = engine.get_action()
        if action is None:
            time.sleep(0.001)
        elif action["action"] in ("bestmove", "dead"):
            return action.get("move")
    raise TimeoutError


def test_cchess_plays_out_a_mate_by_ucci():
    engine = cchess.UcciEngine()
    engine.daemon = True
    assert engine.load(BOARDLINE) and engine.wait_for_ready()
    assert engine.ids["name"].startswith("boardline")
    board = cchess.ChessBoard("3ak4/4a4/9/9/9/9/9/9/9/R2K4R w")
    for _ in range(60):
        engine.go_from(board.to_fen(), {"depth": 8})
        move = next_move(engine)
        if move is None:
            break
        assert board.move_iccs(move), move
        board.next_turn()
    engine.running = False
    engine.quit()
    assert board.no_moves() and board.to_fen().split()[1] == "b"
    assert engine.process.wait(timeout=10) == 0


@pytest.mark.parametrize("start", ["startpos", "fen 3k5/9/7c1/9/9/9/9/7C1/9/R3K4 w"])
def test_cchess_reads_our_xqf(start, tmp_path):
    path = tmp_path / "game.xqf"
    script = f"""newgame xiangqi
        position {start} moves h2f2 h7g7 a0a1
        comment "高车"
        goto 1
        variation h7h8
        tag Red "红方"
        save "{path}"
    """
    subprocess.run([BOARDLINE, "--strict"], input=script.encode(), check=True)
    game = cchess.Game.read_from(str(path))
    assert game.verify_moves()
    assert game.dump_iccs_moves() == [["h2f2", "h7g7", "a0a1"], ["h2f2", "h7h8"]]
    assert [move.annote for move in game.iter_moves()][-1] == "高车"
    assert "红方" in game.info.values()


def has_five(stones):
    return any(
        all((x + step * dx, y + step * dy) in stones for step in range(5))
        for x, y in stones
        for dx, dy in [(1, 0), (0, 1), (1, 1), (1, -1)]
    )


@pytest.mark.parametrize("rule", [0, 1, 4])
def test_pygomo_loses_a_game_by_gomocup(rule):
    with EngineClient(BOARDLINE) as engine:
        assert engine.start(15)
        assert 'name="boardline"' in engine.about()
        engine.set_rule(rule)
        engine.configure(timeout_turn=100)
        move = engine.begin().move
        theirs, ours = {(move.col, move.row)}, set()
        scattered = ((x, y) for y in range(0, 15, 2) for x in range(0, 15, 3))
        while not has_five(theirs):
            point = next(point for point in scattered if point not in theirs)
            ours.add(point)
            move = engine.turn(point).move
            assert (move.col, move.row) not in ours | theirs
            theirs.add((move.col, move.row))
        assert len(theirs) <= 12
        assert engine.restart()
