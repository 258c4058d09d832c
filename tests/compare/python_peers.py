"""Times the Python module beside other packages, by CPU time on one core. Linux only.

Usage: python3 tests/compare/python_peers.py FOLDER [--runs 5]

It needs boardline and the peers installed: `pip install . open_spiel jumanji dm-tree cchess`.
FOLDER holds PGN files of one game each, such as those of
github.com/Yvonne761/Chinese-Chess-Practical-Dataset.

Each measure runs boardline and the peer by turns. A ratio is the median of those of the runs.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

import boardline

GAMES = 256
SETTINGS: dict[str, dict[str, Any]] = {"xiangqi": {}, "gomoku": {"size": 15}}

# Does some work, and returns how many units of it there were.
Work = Callable[[], int]


def rate(work: Work) -> float:
    started = time.process_time()
    units = work()
    return units / (time.process_time() - started)


def compare(name: str, unit: str, ours: Work, peers: dict[str, Work], runs: int) -> None:
    """Of several ways to use the peer, the fastest counts."""
    ours()
    way = max(peers, key=lambda way: rate(peers[way]))
    rates = [(rate(ours), rate(peers[way])) for _ in range(runs)]
    own, theirs = (statistics.median(side) for side in zip(*rates, strict=True))
    ratios = [own / theirs for own, theirs in rates]
    print(
        f"{name}: {own:,.0f} {unit} a second; {way} {theirs:,.0f}; "
        f"ratio {statistics.median(ratios):.1f} ({min(ratios):.1f} to {max(ratios):.1f})",
        flush=True,
    )


def playouts(name: str, games: int, runs: int) -> None:
    """The same loop on each side: list the legal actions, and play one by `random.choice`."""
    kind = {"xiangqi": boardline.Xiangqi, "gomoku": boardline.Gomoku}[name]
    settings = SETTINGS[name]
    peer = import_module("pyspiel").load_game(name)

    def ours() -> int:
        choice, moves = random.Random(1).choice, 0
        for _ in range(games):
            game = kind(**settings)
            while actions := game.legal_actions():
                game.apply(choice(actions))
                moves += 1
        return moves

    def theirs() -> int:
        choice, moves = random.Random(1).choice, 0
        for _ in range(games):
            state = peer.new_initial_state()
            while actions := state.legal_actions():
                state.apply_action(choice(actions))
                moves += 1
        return moves

    compare(f"Playouts of {name}", "moves", ours, {"OpenSpiel": theirs}, runs)


def replaying(batch: boardline.Batch, actions: list[Any]) -> Work:
    def work() -> int:
        batch.reset(seed=1)
        for action in actions:
            batch.step(action)
        return GAMES * len(actions)

    return work


def batches(name: str, steps: int, runs: int) -> None:
    """Each side replays random legal actions that were chosen beforehand, starts ended games again,
    and has all observations and masks in two NumPy arrays after each step."""
    batch = boardline.Batch(name, GAMES, **SETTINGS[name])
    batch.reset(seed=1)
    own_actions = []
    for _ in range(10 * steps):
        own_actions.append(batch.random_actions())
        batch.step(own_actions[-1])

    peer = import_module("pyspiel").load_game(name)
    observer = import_module("open_spiel.python.observation").make_observation(peer)
    choice = random.Random(1).choice
    states = [peer.new_initial_state() for _ in range(GAMES)]
    peer_actions = []
    for _ in range(steps):
        peer_actions.append([choice(state.legal_actions()) for state in states])
        for index, action in enumerate(peer_actions[-1]):
            states[index].apply_action(action)
            if states[index].is_terminal():
                states[index] = peer.new_initial_state()

    def theirs(lists_legal: bool) -> int:
        states = [peer.new_initial_state() for _ in range(GAMES)]
        observations = np.zeros((GAMES, observer.tensor.size), np.float32)
        masks = np.zeros((GAMES, peer.num_distinct_actions()), np.bool_)
        for actions in peer_actions:
            rewards, rows = np.zeros(GAMES), []
            if lists_legal:
                masks.fill(False)
            for index, action in enumerate(actions):
                state = states[index]
                state.apply_action(action)
                if state.is_terminal():
                    rewards[index] = state.returns()[0]
                    state = states[index] = peer.new_initial_state()
                observer.set_from(state, state.current_player())
                observations[index] = observer.tensor
                if lists_legal:
                    masks[index].put(state.legal_actions(), True)
                else:
                    rows.append(bytearray(state.legal_actions_mask()))
            if rows:
                masks = np.frombuffer(b"".join(rows), np.bool_).reshape(GAMES, -1)
        return GAMES * steps

    ways = {
        "OpenSpiel by legal_actions": lambda: theirs(lists_legal=True),
        "OpenSpiel by legal_actions_mask": lambda: theirs(lists_legal=False),
    }
    compare(f"{GAMES} games of {name}", "steps", replaying(batch, own_actions), ways, runs)


def snakes(steps: int, runs: int) -> None:
    """Both sides take the same random actions, and start ended games again. Jumanji's step is
    compiled before it is timed, and is called from Python as ours is."""
    jax, wrappers = import_module("jax"), import_module("jumanji.wrappers")
    snake = import_module("jumanji.environments").Snake(10, 10)
    actions = np.random.default_rng(1).integers(4, size=(steps, GAMES))
    peer_actions = [jax.numpy.asarray(action) for action in actions]
    keys = jax.random.split(jax.random.PRNGKey(1), GAMES)

    def theirs(reset: Callable[..., Any], step: Callable[..., Any]) -> Work:
        reset, step = jax.jit(reset), jax.jit(step)

        def work() -> int:
            state, _ = reset(keys)
            for action in peer_actions:
                state, timestep = step(state, action)
                jax.block_until_ready(timestep.observation.grid)
            return GAMES * steps

        work()
        return work

    each, whole = wrappers.AutoResetWrapper(snake), wrappers.VmapAutoResetWrapper(snake)
    ways = {
        "Jumanji by AutoResetWrapper": theirs(jax.vmap(each.reset), jax.vmap(each.step)),
        "Jumanji by VmapAutoResetWrapper": theirs(whole.reset, whole.step),
    }
    ours = replaying(boardline.Batch("snake", GAMES, size=10), list(actions) * 20)
    compare(f"{GAMES} games of snake", "steps", ours, ways, runs)


def reading(folder: Path, games: int, runs: int) -> None:
    """Both sides read the same files of one game each, in Chinese notation, and check each move.
    They are rewritten in the simplified characters and UTF-8 that cchess needs, and only those
    count that it reads to their end."""
    cchess = import_module("cchess")

    def peer_read(path: str) -> tuple[dict[str, str], list[str]]:
        game = cchess.read_from_pgn(path)
        moves, move = [], game.first_move
        while move:
            moves.append(move.to_iccs())
            move = move.next_move
        return game.info, moves

    sources = sorted(folder.rglob("*.pgn"))
    random.Random(1).shuffle(sources)
    with tempfile.TemporaryDirectory() as scratch:
        paths: list[str] = []
        for source in sources:
            if len(paths) == games:
                break
            path = Path(scratch, f"{len(paths)}.pgn")
            try:
                [record] = boardline.read(source)
                path.write_bytes(record.write("pgn-chinese"))
                if len(record.moves) >= 20 and peer_read(str(path))[1] == record.moves:
                    paths.append(str(path))
            except Exception:
                continue
        joined = Path(scratch, "all.pgn")
        joined.write_bytes(b"\n".join(Path(path).read_bytes() for path in paths))

        def ours(files: list[str]) -> int:
            count = 0
            for path in files * 100:
                for record in boardline.read(path):
                    count += bool(record.tags) and bool(record.moves)
            return count

        def theirs() -> int:
            return sum(all(peer_read(path)) for path in paths)

        compare("Reading, a file a game", "games", lambda: ours(paths), {"cchess": theirs}, runs)
        name = "Reading, ours from one file"
        compare(name, "games", lambda: ours([str(joined)]), {"cchess": theirs}, runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    args = parser.parse_args()
    # On more cores, JAX's threads would spend CPU time in waiting for each other.
    os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})

    playouts("xiangqi", 200, args.runs)
    playouts("gomoku", 2000, args.runs)
    batches("xiangqi", 200, args.runs)
    batches("gomoku", 250, args.runs)
    snakes(500, args.runs)
    reading(args.folder, 100, args.runs)


if __name__ == "__main__":
    main()
