"""Times `boardline review --engine` against the other engine's own time for the same searches.

Usage: external_review.py BOARDLINE GAME PEER FILE [--games N] [--nodes N].
It records what boardline tells the peer, and then gives the peer those commands directly. Its own
time runs from each command to search until its move, and so leaves out its start and all set-up.
boardline's time is that of the whole process. Each game is timed both ways in turn.
"""

import argparse
import resource
import shlex
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

# The commands that have a reply, and how it starts.
REPLIES = {"uci": "uciok", "ucci": "ucciok", "isready": "readyok", "START": "OK"}
# boardline sends these when a reply is slow, so they differ from run to run.
UNTIMELY = ("ABOUT", "stop", "YXSTOP")


class Times(NamedTuple):
    wall: float
    cpu: float


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def review(args: argparse.Namespace, engine: Path, game: int) -> Times:
    command = [args.boardline, "review", args.file, "-j", "1", "--range", f"{game}..{game + 1}"]
    command += ["--engine", f"{args.game}={engine}"]
    command += ["--nodes", str(args.nodes)] if args.nodes else []
    wall, cpu = time.perf_counter(), cpu_seconds()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return Times(time.perf_counter() - wall, cpu_seconds() - cpu)


def record(args: argparse.Namespace, game: int) -> list[str]:
    """The commands of the last process that boardline starts, which is the one that searches."""
    with tempfile.TemporaryDirectory() as folder:
        script, log = Path(folder, "engine"), Path(folder, "commands")
        peer, home = shlex.quote(str(args.peer)), shlex.quote(str(args.peer.parent))
        script.write_text(f"#!/bin/sh\ncd {home}\ntee {shlex.quote(str(log))} | {peer}\n")
        script.chmod(0o700)
        review(args, script, game)
        return [line for line in log.read_text().splitlines() if line not in UNTIMELY]


def replay(peer: Path, commands: list[str]) -> Times:
    """The wall time of the searches alone, and the CPU time of the peer's whole process."""
    wall, cpu = 0.0, cpu_seconds()
    with subprocess.Popen(
        [peer], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1, cwd=peer.parent
    ) as process:
        stdin, stdout = process.stdin, process.stdout
        assert stdin and stdout

        def ask(command: str, starts: str | tuple[str, ...]) -> float:
            asked = time.perf_counter()
            stdin.write(command + "\n")
            next(line for line in stdout if line.startswith(starts))
            return time.perf_counter() - asked

        for command in commands:
            word = command.split()[0]
            if word == "go":
                wall += ask(command, ("bestmove", "nobestmove"))
            elif word == "YXNBEST":
                ask("ABOUT", "name=")
                wall += ask(command, tuple("0123456789"))
                # Rapfi drops the commands that come just after its move.
                time.sleep(0.02)
            elif word in REPLIES:
                ask(command, REPLIES[word])
            else:
                stdin.write(command + "\n")
    return Times(wall, cpu_seconds() - cpu)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardline")
    parser.add_argument("game", choices=["xiangqi", "gomoku"])
    parser.add_argument("peer", type=lambda path: Path(path).absolute())
    parser.add_argument("file")
    parser.add_argument("--games", type=int, default=5)
    parser.add_argument("--nodes", type=int)
    args = parser.parse_args()

    pairs = []
    for game in range(args.games):
        commands = record(args, game)
        ours, own = review(args, args.peer, game), replay(args.peer, commands)
        pairs.append((ours, own))
        searches = sum(command.startswith(("go", "YXNBEST")) for command in commands)
        print(f"game {game + 1}: {searches} searches, {ours.wall:.2f} s against {own.wall:.2f} s")
    for index, name in enumerate(("wall time", "CPU time")):
        through, direct = (sum(times[index] for times in side) for side in zip(*pairs, strict=True))
        print(f"{name}: {through:.2f} s against {direct:.2f} s, a ratio of {through / direct:.3f}")


if __name__ == "__main__":
    main()
