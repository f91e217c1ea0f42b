"""Trains a policy with Stable-Baselines3, and is then the bot that plays it.

pip install "hexfront[learn]" sb3-contrib
python train.py
hexfront arena training-ground --players train.py,greedy
"""

import sys
import time

import torch
from gymnasium.wrappers import FlattenObservation
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.torch_layers import BaseFeaturesExtractor
from torch import nn

from hexfront.env import PolicyBot, solo

MAP, WEIGHTS, WIDTH = "training-ground", "policy.pt", 24
GAME = solo(MAP, "idle")
PLANES, ROWS, COLUMNS = GAME.observation_space.shape
ACTIONS = int(GAME.action_space.n)


class Net(BaseFeaturesExtractor):
    """A score for each action, then the position's value. All hexes share their weights."""

    def __init__(self, space=None):
        super().__init__(space, ACTIONS + 1)
        self.each = nn.Linear(PLANES, WIDTH)
        self.near = nn.Conv2d(WIDTH, WIDTH, 3, padding=1)
        self.hex = nn.Linear(WIDTH, 1)
        rest = ACTIONS + 1 - ROWS * COLUMNS
        self.rest = nn.Sequential(nn.Linear(2 * WIDTH, 64), nn.ReLU(), nn.Linear(64, rest))

    def forward(self, planes):
        hexes = planes.view(-1, PLANES, ROWS, COLUMNS).log1p().permute(0, 2, 3, 1)
        hexes = self.each(hexes).relu()
        hexes = hexes + self.near(hexes.permute(0, 3, 1, 2)).relu().permute(0, 2, 3, 1)
        whole = torch.cat([hexes.mean((1, 2)), hexes.amax((1, 2))], 1)
        return torch.cat([self.hex(hexes).flatten(1), self.rest(whole)], 1)


class Columns(nn.Module):
    def __init__(self, part):
        super().__init__()
        self.part = part

    def forward(self, features):
        return features[:, self.part]


def train(minutes):
    def game():
        return FlattenObservation(solo(MAP, "greedy", shaping=0.03))

    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(game, 32, seed=0),
        policy_kwargs={"features_extractor_class": Net, "net_arch": [], "ortho_init": False},
        **{"n_steps": 64, "batch_size": 256, "n_epochs": 3, "learning_rate": 2e-3},
        **{"gamma": 0.995, "gae_lambda": 0.9, "ent_coef": 0.01, "seed": 0},
    )
    model.policy.action_net = Columns(slice(ACTIONS))
    model.policy.value_net = Columns(slice(ACTIONS, None))
    began = time.monotonic()
    while time.monotonic() - began < 60 * minutes:
        model.learn(20_000, reset_num_timesteps=False)
        reward = sum(each["r"] for each in model.ep_info_buffer) / len(model.ep_info_buffer)
        print(f"{model.num_timesteps} steps: reward {reward:.2f}", flush=True)
        torch.save(model.policy.features_extractor.state_dict(), WEIGHTS)


class Bot(PolicyBot):
    def __init__(self):
        net = Net()
        net.load_state_dict(torch.load(WEIGHTS))
        super().__init__(lambda planes, _: net(torch.tensor(planes).float())[0, :-1].detach())


if __name__ == "__main__":
    torch.set_num_threads(1)
    train(float(sys.argv[1]) if sys.argv[1:] else 10)
