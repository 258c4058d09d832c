"""Forked processes, and threads that share an object."""

import multiprocessing
import pickle
import sys
import warnings
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import pytest

import boardline
import boardline.gymnasium
from boardline import Batch, Record, Snake, Xiangqi

needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="it forks")


def in_forks(call):
    """What `call` gives in each of four copies of this process."""
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()

    def work():
        try:
            results.put(call())
        except Exception as error:
            results.put(repr(error))

    for _ in range(4):
        process = context.Process(target=work)
        process.start()
        process.join()
        assert process.exitcode == 0
    return {results.get() for _ in range(4)}


def random_actions():
    batch = Batch("gomoku", 8)
    batch.reset()
    return tuple(batch.random_actions())


def seed_of_the_engine():
    engine = boardline.Engine()
    engine.run("newgame snake")
    return tuple(engine.run("export native")[0]["lines"])


@needs_fork
@pytest.mark.parametrize(
    "draw", [lambda: Snake().settings["seed"], random_actions, seed_of_the_engine]
)
def test_forks_draw_their_own_seeds(draw):
    draw()
    assert len(in_forks(draw)) == 4


@needs_fork
@pytest.mark.parametrize("seeds, games", [([], 4), ([None], 4), ([1], 1), ([1, None], 1)])
def test_forks_of_an_environment_differ_unless_it_was_given_a_seed(seeds, games):
    env = boardline.gymnasium.Env("snake")
    for seed in seeds:
        env.reset(seed=seed)

    def next_seed():
        env.reset()
        return env.batch.game(0).settings["seed"]

    drawn = in_forks(next_seed)
    assert len(drawn) == games and all(isinstance(seed, int) for seed in drawn)


@needs_fork
def test_an_async_vector_has_different_games():
    envs = gymnasium.make_vec("boardline/Snake-v0", 4, "async", {"context": "fork"})
    envs.reset()
    seeds = {batch.game(0).settings["seed"] for batch in envs.get_attr("batch")}
    envs.close()
    assert len(seeds) == 4


def share(look, edit):
    """Edits for as long as another thread looks, with a switch of threads at every chance."""
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(1) as pool:
            looking = pool.submit(lambda: [look() for _ in range(30)])
            while not looking.done():
                edit()
            return looking.result()
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.filterwarnings("ignore:the old file")
def test_threads_share_a_record(tmp_path):
    path = tmp_path / "games.pgn"
    path.write_text('[Event "A"]\n1. h2e2 1-0\n[Event "B"]\n1. b0c2 *')
    record = boardline.read(path)[0]

    def look():
        record.save(path)
        assert record.svg() and record.source and record.result and pickle.dumps(record)
        return boardline.read(record.write())[0].moves

    assert share(look, lambda: record.set_comment("x")) == [["h2e2"]] * 30
    record.save(path)
    assert [it.end.comment for it in boardline.read(path)] == ["x", ""]


def test_threads_share_an_iterator_over_records():
    text = b'[Event "A"]\n1. h2h8 *\n[Event "B"]\n1. h2e2 *\n[Event "C"]\n1. b0c2 *'
    records = iter(boardline.read(text, skip_damaged=True))
    taken = []
    with ThreadPoolExecutor(1) as pool, warnings.catch_warnings():
        # The warning of game A lets another thread in, while this one is still inside `next`.
        warnings.simplefilter("always")
        warnings.showwarning = lambda *_: taken.append(pool.submit(next, records).result())
        taken.extend(records)
    assert [record.tags["Event"] for record in taken] == ["B", "C"]


def test_threads_share_a_game():
    game = Xiangqi()

    def look():
        assert game.observation().any() and game.action_mask().any() and game.svg()
        assert game.legal_moves() and game.legal_actions() and game.best_move(nodes=1)
        return len(Record(pickle.loads(pickle.dumps(game))).moves)

    def edit():
        game.play("h2e2")
        game.undo()

    assert set(share(look, edit)) <= {0, 1}
