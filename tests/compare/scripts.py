"""Writes seeded random scripts of the released commands, for replies.py.

A script is made in conversation with a binary, so that most of its moves are legal. It leaves out
whatever would not repeat: unseeded games, clocks, a second thread, `stop` during a search.
"""

import json
import random
import subprocess
from collections.abc import Callable
from typing import Any

Json = dict[str, Any]

GAMES = ["snake", "gomoku", "xiangqi"]
SIDES = {"snake": [], "gomoku": ["black", "white"], "xiangqi": ["red", "black"]}
FORMATS = {
    "snake": ["native", "txt"],
    "gomoku": ["native", "sgf", "psq", "moves"],
    "xiangqi": ["native", "pgn", "pgn-chinese", "pgn-wxf", "wxf"],
}
EXTENSIONS = {
    "snake": ["txt", "sav"],
    "gomoku": ["txt", "sgf", "psq", "SGF"],
    "xiangqi": ["txt", "pgn", "wxf", "PGN"],
}

# For each game, the values to try for each key of `newgame`.
SETTINGS = {
    "snake": {
        "size": ["2", "3", "4x3", "5", "6x4", "2x7", "7", "10x6"],
        "length": ["1", "2", "3"],
        "head": ["0,0", "1,1", "1,2"],
        "limit": ["0", "5", "30"],
        "wrap": ["on", "off"],
        "tail": ["free", "solid"],
        "difficulty": ["easy", "normal", "hard"],
    },
    "gomoku": {
        "size": ["3", "4x3", "5", "7", "9", "15", "15", "20", "26x5"],
        "win": ["3", "4", "5", "5", "6"],
        "rule": ["freestyle", "standard", "renju"],
    },
    "xiangqi": {"rule": ["standard", "capture"], "first": ["red", "black"]},
}
BAD_SETTINGS = "size=0 size=999 size=x sise=5 wrap=maybe level=11 rule=x win=2 seed=1 size".split()

# A game's settings, and then a position in it near an ending or a rule of its own.
SCENES = [
    ("snake size=4x3", "fen 4x3 0,1 rrddllluu l 1,1 - 9 40 5"),
    ("snake size=5", "fen 5x5 2,4 ll r 0,0 - 1 7 99 dead"),
    ("snake size=5 wrap=on", "fen 5x5 2,0 ll r 0,0 - 2 7 99"),
    ("gomoku rule=renju", "startpos moves h8 a1 i8 a3 j9 a5 j10 a7"),
    ("gomoku rule=renju", "startpos moves c8 a1 d8 a3 e8 a5 g8 a7 h8 o1"),
    ("gomoku rule=standard", "startpos moves c8 a1 d8 a3 e8 a5 g8 a7 h8 o1"),
    ("gomoku size=15", "startpos moves h8 a1 i8 a2 j8 a3 k8 a4"),
    ("gomoku size=15", "startpos moves h8 a1 i8 a2 j8 a3 k8 a4 l8"),
    ("gomoku size=4x3 win=3", "fen x2o/4/1x2 o"),
    ("xiangqi", "fen 4k4/9/9/9/9/9/9/9/R8/1R1K5 w"),
    ("xiangqi", "fen 3k5/9/9/9/r8/9/9/r8/9/4K4 b - - 0 1"),
    ("xiangqi", "fen 3k5/9/4P4/2P1P4/2P1P4/p1p6/p1p6/9/9/4K4 b - - 3 40"),
    ("xiangqi", "fen 3k5/9/9/9/9/9/9/9/R8/4K4 r - - 118 90"),
    ("xiangqi", "fen 3k5/9/9/9/9/9/9/9/4p4/4K4 w"),
    ("xiangqi", "fen 3k5/9/9/9/9/9/9/9/R8/5K3 w moves a1d1 d9e9 d1e1 e9d9 e1d1 d9e9 d1e1"),
    ("xiangqi", "startpos moves b0c2 b9c7 c2b0 c7b9 b0c2 b9c7 c2b0"),
    ("xiangqi", "startpos moves b0c2 b9c7 c2b0 c7b9 b0c2 b9c7 c2b0 c7b9 b0c2 b9c7 h2e2"),
    ("xiangqi rule=capture", "startpos moves h2e2 a9a8 e2e6 a8a7 b2b4 a7a8 b4e4 a8a7"),
]
# The moves that those positions are about, and moves that are wrong in one game or in all.
ODD_MOVES = {
    "snake": ["", "x", "uux", "up left", "RRRRRRRRRRRR", "udud", "ulldrr", "7,7", "h2e2"],
    "gomoku": ["j8", "f8", "l8", "h8", "7 7", "-1,0", "99,1", "7", "7,", "z26", "a0", "u", "h2e2"],
    "xiangqi": "e4e9 e9d9 c7b9 a1a8 b0d1 e0e2 a0a9 e5e6 a9a8 j1j2 C2.5 炮二平五 R5+1 7,7 u".split(),
}

# Without comments and variations, which the first release dropped.
RECORDS = [
    '[Event "A \\"b\\" [c]"]\n[Red "紅方"]\n[Result "1-0"]\n1. h2e2 h9g7 2. h0g2 1-0',
    '[Result "0-1"]\n[Termination "resignation"]\n[PlyCount "2"]\n1. H2-E2 H9-G7 0-1',
    '[Result "1/2-1/2"]\n[Termination "normal"]\n1. 炮二平五 马８进７ 1/2-1/2',
    '[FEN "3k5/9/9/9/r8/9/9/r8/9/4K4 b"]\n1... a2e2 2. e0f0 a5f5 0-1',
    '[Event "One"]\n1. h2e2 *\n\n[Event "Two"]\n1. b2e2 b9c7 *',
    '[Event "Illegal"]\n1. h2e2 h9g7 2. e2e9 *',
    "FORMAT WXF\nRED Someone\nRESULT 1-0\nSTART{\n1. C2.5 H8+7\n}END",
    "(;FF[4]GM[4]SZ[15]RU[renju]PB[黑方]PW[A \\] B]RE[W+R];B[hh];W[ig];B[ii];W[gg])",
    "(;GM[4]SZ[9]AB[aa][bb]AW[cc]PL[W];W[dd];B[ee])",
    "(;GM[4]SZ[15]RE[B+];B[hh];W[ii];B[])",
    "(;GM[4]SZ[15];B[hh];W[hh])",
    "(;GM[1]SZ[19];B[hh])",
    "Piskvorky 20x20, 11:11, 0\n10,10,0\n11,9,0\n3,18,0\nfirst.exe\nsecond.exe\n-1",
    "h8 i9 j10",
    "1. h8 i9 2. g7",
    "# boardline save, version 99\nnewgame gomoku",
    'newgame gomoku seed=1\n# [Event "Club"]\nposition startpos moves 7,7\nresign',
    "newgame gomoku seed=1\nperft 1",
    "",
    "no record at all",
]
OVERRIDES = ["game=1", "game=2", "game=0", "size=20", "rule=renju", "rule=capture", "seed=5", "x=1"]

OPTIONS = {
    "show": ["on", "off", "off"],
    "style": ["letters", "ascii", "unicode"],
    "color": ["on", "off"],
    "flip": ["on", "off"],
    "numbers": ["on", "off"],
    "notation": ["plain", "iccs", "algebraic", "wxf", "chinese"],
    "multipv": ["1", "1", "2", "3"],
    "hash": ["1", "2"],
    "threads": ["1"],
    "level": ["1", "2", "3"],
}
QUESTIONS = "state state state board show history history fen legal settings".split()
RARE_QUESTIONS = [
    *("hello", "isready", "scores", "help", "help move", "help snake", "help xiangqi"),
    *("settings snake", "settings gomoku", "settings xiangqi"),
    *("legal b0", "legal e3", "legal e5", "legal 7,7", "perft 0", "perft 1", "perft 1 divide"),
]
MISTAKES = """\
mvoe 7,8|stat|borad|histroy|nwegame snake|prft 1|xyzzy|123456|=|"|"unclosed|棋
newgame chess|newgame snak|newgame gomoku size=|newgame snake =3|settings chess|help xyzzy
state now|board 1|fen x|history 3|hello there|isready 1|eval 1|scores 1|legal z99|legal a0 a1
undo x|undo -1|undo 0|undo 1 2|undo 99999999999999999999999|redo x|redo 0|redo 1 2
resign nobody|resign red black|place|place 1|place a b|place 1 2 3|place -1 0|place 99 99
position|position fen|position start|position startpos 1|position fen x|position fen 9/9 w
position moves|position startpos moves x|perft|perft x|perft -1|perft 65|perft 1 x
go depth|go depth 0|go depth 101|go depth x|go nodes -1|go dept 1|go depth 1 depth 2|go level 11
auto x|auto -1|auto 1 infinite|auto 1 depth 0|set|set hash|set hash 0|set hahs 1|set show maybe
set threads 257|set style x|set level 0|set opponent x|set pilot x|setoption|setoption name hash
save|save a b|save no/such/folder.txt|save .|load|load missing.txt|load .|export|export xyz
export pgn x|import|import x|import "unclosed|import 3""".replace("\n", "|").split("|")


class Author:
    """Writes one script. `engine` is a binary that was started with `--json`."""

    def __init__(self, engine: "subprocess.Popen[str]", seed: int, searches: bool) -> None:
        self.engine = engine
        self.random = random.Random(seed)
        self.searches = searches
        # Among obstacles, `perfect` has grown stronger since the first release.
        self.obstacles = self.chance(0.3)
        self.lines: list[str] = []
        self.game = "snake"
        self.is_over = False
        self.files: list[str] = []
        self.fens: list[str] = []

    def write(self, length: int) -> list[str]:
        actions: dict[Callable[[], object], int] = {
            self.new_game: 2,
            self.scene: 2,
            self.legal_moves: 24,
            self.play_on: 2,
            self.odd_move: 5,
            self.take_back: 10,
            self.take_back_against_opponent: 2,
            self.resign: 2,
            self.position: 4,
            self.option: 5,
            self.players: 3,
            self.think: 7,
            self.question: 14,
            self.save: 3,
            self.load: 3,
            self.export: 5,
            self.record: 2,
            self.mistake: 5,
        }
        self.send("stop")
        self.send("set hash 1")
        for _ in range(self.random.randrange(3)):
            self.send(self.pick([*QUESTIONS, *MISTAKES, "undo", "move u", "go depth 1", "resign"]))
        self.new_game()
        while len(self.lines) < length:
            if self.is_over and self.chance(0.3):
                self.random.choice([self.new_game, self.scene, self.take_back])()
            self.random.choices(list(actions), list(actions.values()))[0]()
        for line in ("state", "history", "export native", "quit"):
            self.send(line)
        return self.lines

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def pick(self, choices: list[str]) -> str:
        return self.random.choice(choices)

    def send(self, line: str) -> dict[str, Json]:
        """Adds a command to the script, and gives the last reply of each type."""
        assert self.engine.stdin and self.engine.stdout
        self.lines.append(self.retype(line) if self.chance(0.08) else line)
        print(self.lines[-1], file=self.engine.stdin, flush=True)
        replies: dict[str, Json] = {}
        while not replies.keys() & {"ok", "error"}:
            reply = json.loads(self.engine.stdout.readline())
            replies[reply["type"]] = reply
        if "game" in replies:
            self.game = replies["game"]["name"]
        if "legal" in replies and line == "legal":
            self.is_over = not replies["legal"]["moves"]
        return replies

    def retype(self, line: str) -> str:
        """The same command as a person might type it."""
        word, space, rest = line.partition(" ")
        full_width = "".join(chr(ord(c) + 0xFEE0) if c.isalnum() and c < "~" else c for c in word)
        return self.pick(
            [
                word.upper() + space + rest,
                full_width + space + rest,
                f" \t{word}\u00a0 {rest} \r",
                f"{line} # a remark",
                f"\n# a remark\n{line}",
            ]
        )

    def pilot(self) -> str:
        return self.pick(["greedy", "path"] + ([] if self.obstacles else ["perfect", "perfect"]))

    def start(self, game: str, settings: list[str]) -> None:
        settings = [*settings, f"seed={self.random.choice([0, 1, 7, 42, 2**53, 2**64 - 1])}"]
        if game == "snake":
            settings.append(f"pilot={self.pilot()}")
        else:
            settings.append(f"level={self.random.randint(1, 3)}")
            if self.searches and self.chance(0.4):
                settings.append(f"opponent={self.pick([*SIDES[game], 'none'])}")
        self.random.shuffle(settings)
        equals = self.pick(["="] * 8 + [" = ", " "])
        self.send(" ".join(["newgame", game, *settings]).replace("=", equals))

    def new_game(self) -> None:
        game = self.pick(GAMES)
        choices = SETTINGS[game].items()
        settings = [f"{key}={self.pick(values)}" for key, values in choices if self.chance(0.45)]
        if game == "snake" and self.obstacles:
            settings.append(f"obstacles={self.random.randrange(6)}")
        if game == "snake" and self.chance(0.1):
            settings.append("preset=arcade")
        if self.chance(0.08):
            settings.append(self.pick(BAD_SETTINGS))
        self.start(game, settings)

    def scene(self) -> None:
        settings, position = self.random.choice(SCENES)
        game, *pairs = settings.split()
        self.start(game, pairs)
        self.send(f"position {position}")
        self.odd_move()

    def legal_move(self) -> str:
        legal = self.send("legal").get("legal", {})
        moves = legal.get("moves")
        if self.chance(0.9):
            moves = legal.get("safe") or legal.get("text") or moves
        return self.pick(moves or ODD_MOVES[self.game][1:])

    def legal_moves(self) -> None:
        move = self.legal_move()
        if self.chance(0.15):
            # A second move, which is often wrong and must then undo the first.
            self.send(f"move {move} {self.legal_move()}")
        elif self.game == "gomoku" and "," in move and self.chance(0.4):
            self.send(self.pick(["place ", "move ", ""]) + move.replace(",", " "))
        else:
            self.send(self.pick(["move ", "move ", ""]) + move)

    def play_on(self) -> None:
        for _ in range(self.random.randrange(5, 25)):
            self.send(f"move {self.legal_move()}")
            if self.is_over:
                break

    def odd_move(self) -> None:
        self.send(f"move {self.pick(ODD_MOVES[self.game])}")

    def take_back(self) -> None:
        counts = ["", "", "", "", " 1", " 2", " 3", " 7", " 500"]
        self.send("undo" + self.pick(counts))
        while self.chance(0.6):
            self.send(self.pick(["undo", "redo", "redo"]) + self.pick(counts))
        self.send(self.pick(["history", "state", "fen"]))

    def take_back_against_opponent(self) -> None:
        """Needs no search, since the engine answers none of these commands."""
        self.send(f"set opponent {self.pick(SIDES[self.game] or ['black'])}")
        for _ in range(3):
            self.random.choice([self.take_back, self.take_back, self.resign])()
        self.send("export native")
        self.send("set opponent none")

    def resign(self) -> None:
        self.send("resign " + self.pick(["", "", "white", *SIDES[self.game]]))

    def position(self) -> None:
        if fen := self.send("fen").get("fen"):
            self.fens.append(fen["fen"])
        if self.fens and self.chance(0.5):
            start = f"fen {self.damage(self.pick(self.fens[-3:]))}"
            moves = [self.legal_move()] if self.chance(0.5) else []
        else:
            start = "startpos"
            history = self.send("history").get("history", {}).get("moves", [])
            moves = history[: self.random.randint(0, len(history))]
            moves += [self.pick(ODD_MOVES[self.game])] if self.chance(0.2) else []
        self.send(" ".join(["position", start, *(["moves", *moves] if moves else [])]))

    def damage(self, text: str) -> str:
        """Now and then, the text without one of its characters or without its end."""
        if not text or self.chance(0.8):
            return text
        cut = self.random.randrange(len(text))
        return text[:cut] + self.pick([text[cut + 1 :], ""])

    def option(self) -> None:
        name = self.pick([*OPTIONS, "notation", "notation"])
        value = self.pick(OPTIONS[name])
        self.send(self.pick([f"set {name} {value}", f"setoption name {name} value {value}"]))
        if self.chance(0.5):
            self.send(self.pick(["board", "history", "legal"]))

    def players(self) -> None:
        if self.game == "snake" or not self.searches or self.chance(0.1):
            self.send(f"set pilot {self.pilot()}")
        else:
            self.send(f"set level {self.random.randint(1, 3)}")
            self.send(f"set opponent {self.pick([*SIDES[self.game], 'none', 'red'])}")
        self.send("settings")

    def think(self) -> None:
        if self.game == "snake":
            self.send(f"set pilot {self.pilot()}")
            self.send(self.pick(["go", "go depth 3", "auto", "auto 5", "auto 40", "auto all"]))
        elif self.searches:
            nodes = f"nodes {self.random.choice([1, 50, 300, 2000])}"
            depth = f"depth {self.random.randint(1, 3)}"
            level = f"level {self.random.randint(1, 3)}"
            limit = self.pick([nodes, nodes, depth, level, f"{depth} {nodes}", f"mate 2 {nodes}"])
            self.send(self.pick(["go", "go", "go", "auto", "auto 3"]) + f" {limit}")
            if self.chance(0.2):
                self.send(f"set level {self.random.randint(1, 3)}")
                self.send(self.pick(["go", "auto", "auto all nodes 1"]))
        if self.game == "snake" or self.searches:
            self.send("eval")

    def question(self) -> None:
        if self.chance(0.1):
            self.send("perft 2" + self.pick(["", " divide"]))
        else:
            self.send(self.pick(RARE_QUESTIONS if self.chance(0.2) else QUESTIONS))

    def save(self) -> None:
        extension = self.pick(EXTENSIONS[self.pick([self.game] * 5 + GAMES)])
        name = f'"{self.pick(["a", "b", "my game", "棋谱"])}.{extension}"'
        if "ok" in self.send(f"save {name}"):
            self.files.append(name)

    def open(self, command: str) -> None:
        override = f" {self.pick(OVERRIDES)}" if self.chance(0.2) else ""
        replies = self.send(command + override)
        if "ok" in replies and self.game != "snake":
            # A record may bring level 10, which takes a second a move.
            self.send("set level 1")
            if not self.searches:
                self.send("set opponent none")
        self.send(self.pick(["state", "history", f"export {self.pick(FORMATS[self.game])}"]))

    def load(self) -> None:
        if self.files:
            self.open(f"load {self.pick(self.files)}")

    def export(self) -> None:
        name = self.pick(FORMATS[self.pick([self.game] * 5 + GAMES)])
        block = self.send(f"export {name}").get("export")
        if block and self.chance(0.5):
            text = "\n".join(block["lines"])
            # A damaged native save could lose its seed.
            text = text if name in ("native", "txt") else self.damage(text)
            self.open(f"import {json.dumps(text, ensure_ascii=self.chance(0.5))}")

    def record(self) -> None:
        self.open(f"import {json.dumps(self.pick(RECORDS), ensure_ascii=self.chance(0.5))}")

    def mistake(self) -> None:
        self.send(self.pick(MISTAKES))
