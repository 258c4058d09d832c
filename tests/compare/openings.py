"""Compares our families of Xiangqi openings with the ECCO tags of a collection.

Usage: openings.py BOARDLINE PATH. PATH is a file or a folder of games, such as the Dataset folder
of github.com/Yvonne761/Chinese-Chess-Practical-Dataset. Copies of a game count once. The CRC-32 of
a game's moves puts it in one of two halves: the rules were worked out from the even one alone.
"""

import argparse
import json
import subprocess
import zlib
from collections import Counter

USUAL_ARRAY = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"
PLIES = 20


def tagged_games(program: str, path: str) -> list[tuple[str, str]]:
    """The moves and the family of each different game that has a tag and the usual start."""
    command = [program, "convert", path, "--format", "jsonl", "--out", "-"]
    games = set()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as convert:
        for line in convert.stdout or []:
            game = json.loads(line)
            code = game["tags"].get("ECCO")
            if code and game["moves"] and game["fens"][0].startswith(USUAL_ARRAY):
                games.add((" ".join(game["moves"]), code[:2]))
    return sorted(games)


def our_families(program: str, lines: list[str]) -> list[str]:
    script = "newgame xiangqi\n"
    for moves in lines:
        script += f"position startpos\nvariation {' '.join(moves.split()[:PLIES])}\nopening\n"
    done = subprocess.run(
        [program, "--json", "--strict"], input=script.encode(), stdout=subprocess.PIPE, check=True
    )
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    return [reply["code"] for reply in replies if reply["type"] == "opening"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boardline")
    parser.add_argument("path")
    args = parser.parse_args()
    games = tagged_games(args.boardline, args.path)
    for parity, name in enumerate(["studied", "held out"]):
        half = [game for game in games if zlib.crc32(game[0].encode()) % 2 == parity]
        if not half:
            continue
        ours = our_families(args.boardline, [moves for moves, _ in half])
        pairs = [(tag, our) for (_, tag), our in zip(half, ours, strict=True)]
        families = sum(tag == our for tag, our in pairs) / len(pairs)
        letters = sum(tag[0] == our[0] for tag, our in pairs) / len(pairs)
        print(f"{name}: {len(pairs)} games; families agree {families:.2%}, letters {letters:.2%}")
        misses = Counter(f"{tag} as {our}" for tag, our in pairs if tag != our)
        print("  most missed:", ", ".join(f"{miss} ({n})" for miss, n in misses.most_common(5)))


if __name__ == "__main__":
    main()
