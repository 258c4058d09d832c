"""Q-learning on 256 games of Snake at once. First run `pip install ".[gymnasium]"`."""

import numpy as np
from numpy.typing import NDArray

from boardline.gymnasium import Info, Observation, VectorEnv

# As python.md has Snake's observations and actions.
HEAD, APPLE = 1, 3
MOVES = "udlr"

GAMES = 256
ROUNDS = 6
STEPS_A_ROUND = 250
LEARNING_RATE = 0.05
DISCOUNT = 0.9
# Which of the four moves survive, then on which sides of the head the apple lies.
FEATURES = 8


def states(boards: Observation, info: Info) -> NDArray[np.int64]:
    """Each game's row in the table: its features as the bits of a number."""
    cells = boards.reshape(len(boards), -1)
    head_row, head_col = np.divmod((cells == HEAD).argmax(axis=1), boards.shape[2])
    row, col = np.divmod((cells == APPLE).argmax(axis=1), boards.shape[2])
    sides = [row < head_row, row > head_row, col < head_col, col > head_col]
    features = np.column_stack([info["action_mask"], *sides])
    rows: NDArray[np.int64] = features @ (1 << np.arange(FEATURES))
    return rows


def main() -> None:
    env = VectorEnv("snake", GAMES, size=10, limit=1000)
    random = np.random.default_rng(1)
    values = np.zeros((1 << FEATURES, len(MOVES)))
    state = states(*env.reset(seed=1))
    playing = np.ones(GAMES, np.bool_)
    for done, exploration in enumerate(np.geomspace(1, 0.001, ROUNDS), start=1):
        scores: list[int] = []
        for _ in range(STEPS_A_ROUND):
            guesses = random.integers(len(MOVES), size=GAMES)
            explores = random.random(GAMES) < exploration
            action = np.where(explores, guesses, values[state].argmax(axis=1))
            boards, reward, terminated, truncated, info = env.step(action)
            next_state = states(boards, info)
            target = reward + DISCOUNT * values[next_state].max(axis=1) * ~terminated
            # A step that only started a new game teaches nothing.
            taken = (state[playing], action[playing])
            values[taken] += LEARNING_RATE * (target[playing] - values[taken])
            state = next_state
            playing = ~(terminated | truncated)
            scores.extend(info["score"][~playing])
        print(f"{done * STEPS_A_ROUND * GAMES:7} steps: {np.mean(scores):4.1f} apples a game")
    env.close()


if __name__ == "__main__":
    main()
