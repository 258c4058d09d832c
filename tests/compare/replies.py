"""Checks that a new binary replies as an old one does, on seeded random scripts.

Usage: python3 tests/compare/replies.py OLD NEW

Each script runs as text and as JSON. The replies, node counts included, and the saved files must be
the same. NEW may add keys, `warning` lines, and commands, options, settings and choices to those
that it lists. Times, the text of `help` and the wording of errors are not compared.

Each kind of difference is shown once, with a script that has been cut down to what causes it.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

from scripts import Author

BLOCKS = {"board", "help", "export"}
# Replies that list what a binary has, one line for each name.
LISTINGS = {"option", "setting"}
# Keys that hold a list to which a release may add.
GROWING = {"names", "choices"}
VARYING = {"time", "nps", "version"}
WORDING = {"message", "about"}
# After a difference in any other command, the two games may have parted.
READ_ONLY = set(
    "state board show history fen legal perft eval settings export hello help scores".split()
)
SECONDS_A_SCRIPT = 60
WORD = re.compile(r'(?:[^\s"]|"[^"]*")+')


@dataclass
class Reply:
    """A line or a block, from text or JSON. The words of a text line are under `words`."""

    keyword: str
    keys: dict[str, object]
    raw: str


@dataclass
class Run:
    """For each command that was answered, its replies with the closing line."""

    answers: list[list[Reply]]
    files: dict[str, bytes]
    ending: str


@dataclass
class Difference:
    kind: str
    script: list[str]
    as_json: bool
    old: str
    new: str


def json_replies(lines: Iterator[str]) -> Iterator[Reply]:
    for line in lines:
        try:
            keys = json.loads(line)
            yield Reply(keys.pop("type"), keys, line)
        except (ValueError, KeyError, AttributeError, TypeError):
            yield Reply("(not a JSON reply)", {}, line)


def text_replies(lines: Iterator[str]) -> Iterator[Reply]:
    for line in lines:
        keyword, _, rest = line.partition(" ")
        if keyword in BLOCKS and rest.isdigit():
            block = [next(lines, "(missing)") for _ in range(int(rest))]
            yield Reply(keyword, {"lines": block}, "\n".join([line, *block]))
        else:
            yield Reply(keyword, text_keys(keyword, rest), line)


def text_keys(keyword: str, rest: str) -> dict[str, object]:
    if keyword == "error":
        code, _, message = rest.partition(" ")
        return {"code": code, "message": message}
    if keyword == "info":
        return {"words": re.sub(r"\b(nps|time) \d+", r"\1", rest)}
    if keyword in ("commands", "games"):
        return {"names": rest.split()}
    words = WORD.findall(rest)
    pairs = [word.split("=", 1) for word in words if re.match(r"[\w-]+=", word)]
    bare = [word for word in words if not re.match(r"[\w-]+=", word)]
    keys: dict[str, object] = {"name" if keyword in LISTINGS else "words": bare}
    for key, value in pairs:
        if key == "choices":
            keys[key] = [] if value == "none" else value.split(";")
        else:
            keys[key] = value
    return keys


def environment(folder: str) -> dict[str, str]:
    return {**os.environ, "BOARDLINE_HOME": str(Path(folder, "home"))}


def run(binary: Path, script: list[str], as_json: bool) -> Run:
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(
                [binary, "--json"] if as_json else [binary],
                input="".join(f"{line}\n" for line in script).encode(),
                capture_output=True,
                cwd=folder,
                env=environment(folder),
                timeout=SECONDS_A_SCRIPT,
            )
            output = done.stdout
            ending = f"exit status {done.returncode} {done.stderr.decode(errors='replace')}"
        except subprocess.TimeoutExpired as hang:
            output = hang.stdout or b""
            ending = f"still running after {SECONDS_A_SCRIPT} seconds"
        files = {path.name: path.read_bytes() for path in Path(folder).iterdir() if path.is_file()}
    lines = iter(output.decode(errors="replace").split("\n")[:-1])
    answers: list[list[Reply]] = [[]]
    for reply in json_replies(lines) if as_json else text_replies(lines):
        answers[-1].append(reply)
        if reply.keyword in ("ok", "error"):
            answers.append([])
    return Run(answers[:-1], files, ending.strip())


def command_name(line: str) -> str:
    """The first word, for sorting differences. A line that is only a move counts as `move`."""
    words = unicodedata.normalize("NFKC", line.split("\n")[-1]).lower().split()
    return words[0] if len(words[0]) > 1 and words[0].isascii() and words[0].isalpha() else "move"


def shown(replies: list[Reply]) -> str:
    return "\n".join(reply.raw for reply in replies)


@dataclass
class Comparison:
    old: Path
    new: Path
    wording: bool
    # How often the old binary closed each command with `ok` or with each error code.
    coverage: Counter[tuple[str, str]] = field(default_factory=Counter)

    def changed_key(self, old: Reply, new: Reply) -> str | None:
        for key, value in old.keys.items():
            if key not in new.keys:
                return f"`{old.keyword}` has lost `{key}`"
            found = new.keys[key]
            if key in VARYING or old.keyword == "help" or (key in WORDING and not self.wording):
                same = type(found) is type(value) and bool(str(found))
            elif key in GROWING and isinstance(value, list) and isinstance(found, list):
                same = all(item in found for item in value)
            else:
                # As text, since Python holds that True == 1.
                same = json.dumps(value) == json.dumps(found)
            if not same:
                return f"`{old.keyword}` differs in `{key}`"
        if [key for key in new.keys if key in old.keys] != list(old.keys):
            return f"`{old.keyword}` has its keys in another order"
        return None

    def changed_answer(self, old: list[Reply], new: list[Reply]) -> tuple[str, str, str] | None:
        """What differs, and the old and new text that shows it."""
        if old[-1].keyword != new[-1].keyword:
            return f"`{old[-1].keyword}` became `{new[-1].keyword}`", shown(old), shown(new)
        listed = [reply.keys["name"] for reply in old if reply.keyword in LISTINGS]
        old = [reply for reply in old if reply.keyword != "warning"]
        new = [reply for reply in new if reply.keyword != "warning"]
        new = [r for r in new if r.keyword not in LISTINGS or r.keys.get("name") in listed]
        for at, (before, after) in enumerate(zip(old, new, strict=False)):
            if before.keyword != after.keyword:
                kind = f"`{after.keyword}` stands where `{before.keyword}` did"
                return kind, shown(old[at:]), shown(new[at:])
            if change := self.changed_key(before, after):
                return change, before.raw, after.raw
        return None

    def differences(self, script: list[str], as_json: bool) -> Iterator[Difference]:
        old = run(self.old, script, as_json)
        new = run(self.new, script, as_json)
        for count, (before, after) in enumerate(zip(old.answers, new.answers, strict=False), 1):
            name = command_name(script[count - 1])
            self.coverage[name, str(before[-1].keys.get("code", "ok"))] += 1
            if change := self.changed_answer(before, after):
                kind, old_text, new_text = change
                yield Difference(f"{name}: {kind}", script[:count], as_json, old_text, new_text)
                both_failed = before[-1].keyword == after[-1].keyword == "error"
                if name not in READ_ONLY and not both_failed:
                    return
        if (len(old.answers), old.ending) != (len(new.answers), new.ending):
            endings = [f"{len(r.answers)} commands answered; {r.ending}" for r in (old, new)]
            cut = script[: len(new.answers) + 1]
            yield Difference("the process ends otherwise", cut, as_json, *endings)
            return
        for name, content in old.files.items():
            if new.files.get(name) != content:
                texts = [
                    r.files.get(name, b"(no file)").decode(errors="replace") for r in (old, new)
                ]
                kind = f"a saved {Path(name).suffix.lower()} file differs"
                yield Difference(kind, script, as_json, *texts)

    def shrink(self, found: Difference) -> Difference:
        """Drops ever smaller runs of lines, for as long as the same kind of difference remains."""
        size = len(found.script) // 2
        while size > 0:
            start = 0
            while start < len(found.script):
                shorter = found.script[:start] + found.script[start + size :]
                again = self.differences(shorter, found.as_json)
                if same := next((other for other in again if other.kind == found.kind), None):
                    found = same
                else:
                    start += size
            size = min(size, len(found.script)) // 2
        return found


def write_script(binary: Path, seed: int, length: int, searches: bool) -> list[str]:
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [binary, "--json"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            encoding="utf-8",
            cwd=folder,
            env=environment(folder),
        ) as engine,
    ):
        return Author(engine, seed, searches).write(length)


def report(found: Difference, seeds: list[int]) -> None:
    mode = "JSON" if found.as_json else "text"
    print(f"\n== {found.kind} ({len(seeds)} times; first with --seed {seeds[0]}, as {mode})")
    for line in found.script:
        print(">", line.split("\n")[-1].strip())
    pairs = list(zip_longest(found.old.split("\n"), found.new.split("\n")))
    for old, new in [(old, new) for old, new in pairs if old != new][:8]:
        print(f"  old: {'(nothing)' if old is None else old}")
        print(f"  new: {'(nothing)' if new is None else new}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("old", type=Path)
    parser.add_argument("new", type=Path)
    parser.add_argument("--scripts", type=int, default=100, help="how many (default 100)")
    parser.add_argument("--length", type=int, default=250, help="commands in each (default 250)")
    parser.add_argument("--seed", type=int, default=1, help="the first script's; the rest count up")
    parser.add_argument("--wording", action="store_true", help="compare errors' wording too")
    parser.add_argument(
        "--no-search",
        action="store_true",
        help="ask for no Gomoku or Xiangqi search or evaluation: for when NEW is stronger",
    )
    parser.add_argument("--coverage", action="store_true", help="count each command's endings")
    arguments = parser.parse_args()
    for binary in (arguments.old, arguments.new):
        if not (binary.is_file() and os.access(binary, os.X_OK)):
            parser.error(f"{binary} is not a program")

    comparison = Comparison(arguments.old.resolve(), arguments.new.resolve(), arguments.wording)
    examples: dict[str, Difference] = {}
    seeds: dict[str, list[int]] = {}
    for seed in range(arguments.seed, arguments.seed + arguments.scripts):
        script = write_script(comparison.old, seed, arguments.length, not arguments.no_search)
        for as_json in (False, True):
            for found in comparison.differences(script, as_json):
                examples.setdefault(found.kind, found)
                seeds.setdefault(found.kind, []).append(seed)

    if arguments.coverage:
        for (name, ending), count in sorted(comparison.coverage.items()):
            print(f"{count:7} {name} {ending}")
    compared = comparison.coverage.total()
    for kind, found in examples.items():
        report(comparison.shrink(found), seeds[kind])
    print(f"\n{compared} answers compared; kinds of difference: {len(examples)}")
    sys.exit(1 if examples else 0)


if __name__ == "__main__":
    main()
