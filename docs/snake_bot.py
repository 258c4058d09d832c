"""A bot for `boardline match snake`: it takes the safe step that comes nearest to the apple."""

import sys

STEPS = {"u": (-1, 0), "d": (1, 0), "l": (0, -1), "r": (0, 1)}


def choose(state: dict[str, str]) -> str:
    rows = state["cells"].split("/")
    head_row, head_col = map(int, state["body"].split(";")[0].split(","))
    food_row, food_col = map(int, state["food"].split(","))

    def cost(move: str) -> tuple[bool, int]:
        row, col = head_row + STEPS[move][0], head_col + STEPS[move][1]
        is_safe = 0 <= row < len(rows) and 0 <= col < len(rows[0]) and rows[row][col] in ".A"
        return not is_safe, abs(row - food_row) + abs(col - food_col)

    return min(STEPS, key=cost)


for line in sys.stdin:
    keyword, *words = line.split()
    if keyword == "state":
        print(choose(dict(word.split("=") for word in words)), flush=True)
