"""A batch against single games, and the adapters against their own libraries' checks."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from pettingzoo.test import api_test, render_test, seed_test

import boardline.gymnasium
import boardline.pettingzoo
from boardline import Batch, Error

COUNT = 5
STEPS = 150


def reward_of(game, mover, score):
    if game.name == "snake":
        return -1 if game.result and game.result.outcome == "lost" else game.score - score
    if not game.result or not game.result.winner:
        return 0
    return 1 if game.result.winner == game.colours[mover] else -1


def test_a_batch_steps_as_single_games_do(kind, start):
    name, settings = kind
    batch = Batch(name, COUNT, seed=7, **settings)
    observations, masks = batch.reset()
    games = [start(7 + index) for index in range(COUNT)]
    for _ in range(STEPS):
        assert np.array_equal(observations, [game.observation() for game in games])
        assert np.array_equal(masks, [game.action_mask() for game in games])
        assert list(batch.players) == [game.player for game in games]
        actions = batch.random_actions()
        assert (masks[range(COUNT), actions] == masks.any(axis=1)).all()
        observations, rewards, terminated, truncated, masks = batch.step(actions)
        for index, game in enumerate(games):
            mover, score = game.player, getattr(game, "score", 0)
            game.apply(actions[index])
            is_stopped = bool(game.result) and game.result.outcome == "stopped"
            assert rewards[index] == reward_of(game, mover, score)
            assert truncated[index] == is_stopped
            assert terminated[index] == (bool(game.result) and not is_stopped)
            if game.result:
                games[index] = start(batch.game(index).settings.get("seed"))
                assert name != "snake" or games[index].settings != game.settings


def run(batch, steps):
    return [batch.step(batch.random_actions()) for _ in range(steps)]


@pytest.mark.parametrize("level", ["random", 2])
@pytest.mark.parametrize(
    "name, options",
    [
        ("gomoku", {"size": 7, "opponent": "black"}),
        ("gomoku", {"size": 9, "opening": "swap2", "opponent": "white"}),
        ("xiangqi", {"opponent": "black", "max_steps": 12}),
    ],
)
def test_a_game_against_the_engine_depends_on_its_own_seed_alone(name, options, level):
    many, one = (Batch(name, count, level=level, **options) for count in (3, 1))
    many.reset([5, 6, 9])
    one.reset(9)
    for together, alone in zip(run(many, 30), run(one, 30), strict=True):
        assert all(np.array_equal(a[2], b[0]) for a, b in zip(together, alone, strict=True))
    assert [many.game(index).player for index in range(3)] == list(many.players)
    assert len({many.game(index).fen() for index in range(3)}) > 1


def test_random_play_loses_to_the_engine():
    batch = Batch("gomoku", 8, size=9, opponent="white", level=3, seed=1)
    batch.reset()
    _, rewards, terminated, _, _ = map(np.array, zip(*run(batch, 30), strict=True))
    assert terminated.sum() >= 8 and np.array_equal(rewards, -1.0 * terminated)


def test_a_refused_step_changes_no_game_and_a_forfeit_ends_one():
    strict, lenient = (
        Batch("gomoku", 2, illegal=way, autoreset=False) for way in ("raise", "lose")
    )
    for batch in (strict, lenient):
        batch.reset()
        batch.step([0, 1])
        for actions in ([2, 256], [2, -1], [2], [2.0, 3.0], [[2, 3]], [2, 1 << 70], [True, True]):
            with pytest.raises(ValueError):
                batch.step(actions)
    with pytest.raises(Error, match="game 1: ") as refusal:
        strict.step([2, 1])
    assert refusal.value.code == "occupied" and strict.game(0).moves == ["0,0"]

    _, rewards, terminated, _, masks = lenient.step(np.array([2, 9, 1], np.uint8)[::2])
    assert (list(rewards), list(terminated), list(masks.sum(1))) == ([0, -1], [0, 1], [254, 0])
    _, rewards, terminated, _, _ = lenient.step([3, 5])
    assert (list(rewards), list(terminated)) == ([0, 0], [0, 1])
    assert list(lenient.reset(only=terminated)[1].sum(1)) == [253, 256]


def test_an_endless_snake_keeps_a_bounded_history():
    batch = Batch("snake", 1, size=8, wrap=True, seed=1)
    batch.reset()
    right = np.array([3])
    for _ in range(70_000):
        batch.step(right)
    game = batch.game(0)
    assert game.steps > 65_536 > len(game.moves)


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_of_a_batch_goes_on_alike(kind, clone):
    batch = Batch(kind[0], 3, max_steps=25, **kind[1])
    batch.reset(4)
    run(batch, 20)
    other = clone(batch)
    assert data_equivalence(run(other, 20), run(batch, 20))


ENVIRONMENTS = [
    ("boardline/Snake-v0", {}),
    ("boardline/Snake-v0", {"size": (7, 4), "wrap": True, "obstacles": 3, "limit": 5}),
    ("boardline/Snake-v0", {"preset": "arcade"}),
    ("boardline/Gomoku-v0", {"size": 5, "win": 4, "opponent": "black"}),
    ("boardline/Gomoku-v0", {"size": 5, "win": 3, "opponent": None}),
    ("boardline/Xiangqi-v0", {"level": "random"}),
]


@pytest.mark.filterwarnings("error::UserWarning")
@pytest.mark.parametrize("name, options", [*ENVIRONMENTS, ("boardline/Xiangqi-v0", {})])
def test_gymnasium_accepts_the_environment(name, options):
    with gymnasium.make(name, render_mode="ansi", **options) as env:
        check_env(env.unwrapped)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("name, options", ENVIRONMENTS)
def test_a_vector_is_as_gymnasiums_own_of_single_games(name, options, mode):
    options = options | {"max_episode_steps": 6}
    ours = gymnasium.make_vec(name, COUNT, autoreset_mode=mode, **options)
    assert isinstance(ours, boardline.gymnasium.VectorEnv)
    theirs = gymnasium.make_vec(name, COUNT, "sync", {"autoreset_mode": mode}, **options)
    ours.action_space.seed(1)

    def alike(call):
        own, other = call(ours), call(theirs)
        assert all(map(np.array_equal, own[:-1], other[:-1]))
        pairs = [(own[-1], other[-1])]
        assert own[-1].keys() == other[-1].keys()
        if "final_info" in own[-1]:
            pairs.append((own[-1]["final_info"], other[-1]["final_info"]))
            assert all(map(np.array_equal, own[-1]["final_obs"], other[-1]["final_obs"]))
        for own_info, info in pairs:
            for key in ("score", "action_mask"):
                assert np.array_equal(own_info[key][info[f"_{key}"]], info[key][info[f"_{key}"]])
        assert own[0] in ours.observation_space
        return own

    alike(lambda env: env.reset(seed=3))
    *_, info = alike(lambda env: env.reset(seed=[9, 1, None, 1, 2]))
    cut_off = 0
    for count in range(40):
        actions = ours.action_space.sample(
            tuple(ours.batch.reset(only=[False] * COUNT)[1].view("b"))
        )
        _, _, terminated, truncated, info = alike(lambda env, actions=actions: env.step(actions))
        cut_off += truncated.sum()
        again = (terminated | truncated) & (mode is AutoresetMode.DISABLED)
        again[1] |= count == 20
        if again.any():
            alike(lambda env, again=again: env.reset(options={"reset_mask": again}))
    assert cut_off or "win" in options


# Its advice is for observations that are arrays, and not for the dictionaries that carry masks.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(
    "game, settings",
    [("gomoku", {"size": 7}), ("gomoku", {"opening": "soosorv8"}), ("xiangqi", {})],
)
def test_pettingzoo_accepts_the_environment(game, settings):
    def env(**options):
        return boardline.pettingzoo.env(game, **settings, **options)

    api_test(env(), num_cycles=500)
    seed_test(env)
    render_test(env)


def test_pettingzoo_rewards_the_player_who_swapped_to_the_winning_colour():
    env = boardline.pettingzoo.env("gomoku", size=5, win=3, opening="swap1")
    env.reset()
    for move in "0,0 swap 4,0 0,1 4,1 0,2".split():
        env.step(env.unwrapped.game.action_of(move))
    assert env.rewards == {"player_0": -1, "player_1": 1} and all(env.terminations.values())
