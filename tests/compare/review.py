"""Times `review`, and checks its blunders against a review with 20 times the nodes.

Usage: review.py BOARDLINE FILE [--games N]. It takes the first games of a collection.
"""

import argparse
import json
import resource
import subprocess
from typing import NamedTuple

USUAL_NODES = {"xiangqi": 400_000, "gomoku": 250_000}
DEEPER = 20


class Review(NamedTuple):
    kind: str
    grades: list[str]
    seconds: float


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def review(program: str, path: str, game: int, limit: str) -> Review:
    script = f'load "{path}" game={game}\nreview {limit}\n'
    before = cpu_seconds()
    done = subprocess.run(
        [program, "--json", "--strict"], input=script.encode(), stdout=subprocess.PIPE, check=True
    )
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    kind = next(reply["name"] for reply in replies if reply["type"] == "game")
    grades = [reply["grade"] for reply in replies if reply["type"] == "reviewed"]
    return Review(kind, grades, cpu_seconds() - before)


def agreed(pairs: list[tuple[str, str]]) -> str:
    """Of the moves whose first grade is a blunder, those whose second is a mistake or worse."""
    seconds = [second for first, second in pairs if first == "blunder"]
    count = sum(grade in ("mistake", "blunder") for grade in seconds)
    return f"{count} of {len(seconds)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardline")
    parser.add_argument("file")
    parser.add_argument("--games", type=int, default=30)
    args = parser.parse_args()

    pairs: list[tuple[str, str]] = []
    seconds = 0.0
    for game in range(1, args.games + 1):
        usual = review(args.boardline, args.file, game, "")
        nodes = DEEPER * USUAL_NODES[usual.kind]
        deeper = review(args.boardline, args.file, game, f"nodes {nodes}")
        pairs += zip(usual.grades, deeper.grades, strict=True)
        seconds += usual.seconds
        print(f"game {game}: {len(usual.grades)} plies in {usual.seconds:.1f} s", flush=True)
    print(f"{100 * seconds / len(pairs):.1f} s of CPU for 100 plies")
    print(f"its blunders that the deeper review calls mistakes or worse: {agreed(pairs)}")
    reverse = [(deeper, usual) for usual, deeper in pairs]
    print(f"the deeper review's blunders that it calls mistakes or worse: {agreed(reverse)}")


if __name__ == "__main__":
    main()
