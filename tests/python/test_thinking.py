"""The searcher and the engine: their answers, other threads, and Ctrl-C."""

import _thread
import multiprocessing
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import boardline
from boardline import Batch, Engine, Gomoku, Searcher, Snake, Xiangqi


def test_best_move_is_a_new_searchers_whatever_came_before():
    for game in [Xiangqi(), Gomoku("15/" * 7 + "7x7/" + "15/" * 6 + "15 o", size=15)] * 2:
        assert game.best_move(nodes=3000) == Searcher().analyse(game, nodes=3000).best


def test_the_pilot_fills_the_board():
    game = Snake(size=6, seed=1)
    while not game.result:
        game.play(game.best_move())
    assert game.result == ("won", "full", None)


def test_each_line_of_a_proof_wins():
    game = Gomoku()
    for move in "7,7 0,0 7,8 0,2 7,9 0,4".split():
        game.play(move)
    solution = Searcher().solve(game, "vcf")
    assert (solution.verdict, solution.winning_moves, len(solution.moves)) == ("win", 2, 3)

    def check(tree):
        assert tree or game.result.winner == "black"
        for move, answers in tree.items():
            game.play(move)
            check(answers)
            game.undo()

    check(solution.tree)


def test_a_report_sees_each_depth_and_may_stop_the_search_or_fail():
    searcher, depths = Searcher(), []
    searcher.analyse(Xiangqi(), depth=3, report=lambda so_far: depths.append(so_far.depth))
    assert depths == [1, 2, 3] and not searcher.stop()
    assert searcher.analyse(Xiangqi(), infinite=True, report=lambda _: searcher.stop()).best
    with pytest.raises(RuntimeError, match="busy"):
        searcher.analyse(Xiangqi(), infinite=True, report=lambda _: searcher.clear())
    assert searcher.analyse(Xiangqi(), depth=5).depth == 5


def test_another_thread_stops_the_engine_and_no_later_command():
    engine, thinking = Engine(), threading.Event()
    engine.run("newgame xiangqi")
    with ThreadPoolExecutor() as pool:
        replies = pool.submit(engine.run, "go infinite", report=lambda _: thinking.set())
        thinking.wait()
        assert engine.stop()
        assert replies.result()[-1]["type"] == "bestmove"
    assert not engine.stop()
    assert engine.run("go depth 6")[-2]["depth"] == 6


def test_the_engine_takes_one_line():
    engine = Engine()
    assert engine.run("# note") == [] and engine.run("isready\r\n") == [{"type": "readyok"}]
    with pytest.raises(boardline.Error, match="one line"):
        engine.run("newgame snake\nmove u")


def interrupt(call):
    """Presses Ctrl-C from a thread that can run only if the call releases the GIL."""
    calling = threading.Event()
    thread = threading.Thread(target=lambda: (calling.wait(), _thread.interrupt_main()))
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread.start()
        with pytest.raises(KeyboardInterrupt):
            calling.set()
            call()
    finally:
        sys.setswitchinterval(interval)
    thread.join()


@pytest.mark.parametrize(
    "call",
    [
        lambda: Xiangqi().perft(20),
        lambda: Snake(wrap=True).perft(60),
        lambda: Gomoku().best_move(infinite=True),
        lambda: Searcher(threads=2).analyse(Xiangqi(), infinite=True),
        lambda: Searcher().solve(Xiangqi(), infinite=True),
    ],
)
def test_ctrl_c_ends_a_long_call(call):
    interrupt(call)


@pytest.mark.parametrize("line", ["go infinite", "perft 20", "auto all depth 90"])
def test_the_engine_goes_on_after_ctrl_c(line):
    engine = Engine()
    engine.run("newgame xiangqi")
    interrupt(lambda: engine.run(line))
    assert engine.run("go depth 6")[-2]["depth"] == 6


def test_ctrl_c_leaves_a_batch_as_it_was():
    batch = Batch("xiangqi", 5000, opponent="black", level=10)
    batch.reset()
    actions = batch.random_actions()
    interrupt(lambda: batch.step(actions))
    assert batch.game(0).moves == batch.game(-1).moves == []
    batch = Batch("snake", 2000, size=256, obstacles=1000)
    interrupt(batch.reset)
    with pytest.raises(boardline.Error, match="reset"):
        batch.game(0)


def entries(path):
    return len(Engine().run(f'list "{path}"')), Xiangqi().best_move(depth=2)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_process_needs_none_of_its_parents_threads(tmp_path):
    boardline.Record(Xiangqi()).save(tmp_path / "game.pgn")
    own = entries(tmp_path)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(entries, [tmp_path]).get(timeout=300) == own
