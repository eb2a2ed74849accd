"""Write pictures/network.npz, from tiles that are drawn at random. It sees no real screenshot.

It takes about 15 minutes of one core. It needs PyTorch, and the fonts of the Debian packages in `marks.py`:

    .venv/bin/pip install torch && .venv/bin/python scripts/train_network
"""

from pathlib import Path
from random import Random

import numpy as np
import torch
from tiles import draw_tile
from torch import nn

from minewise.pictures import network
from minewise.pictures.network import BLANK, FLAG, JUNK, MINE, NAMES

SEED = 1
TILES = 300_000
EPOCHS = 9
BATCH = 128
SHARES = {BLANK: 3, FLAG: 3, MINE: 2, JUNK: 4, "1": 2}
"""How often a name is drawn, where that is not 1."""


def new_network() -> nn.Sequential:
    def layer(inputs: int, outputs: int, side: int, padding: int = 1) -> list[nn.Module]:
        convolution = nn.Conv2d(inputs, outputs, side, stride=2, padding=padding, bias=False)
        return [convolution, nn.BatchNorm2d(outputs), nn.ReLU()]

    hidden = [*layer(4, 24, 4), *layer(24, 48, 3), *layer(48, 80, 3), *layer(80, 112, 3, padding=0)]
    return nn.Sequential(*hidden, nn.Conv2d(112, len(NAMES), 1), nn.Flatten())


def examples(random: Random) -> tuple[torch.Tensor, torch.Tensor]:
    names = random.choices(NAMES, [SHARES.get(name, 1) for name in NAMES], k=TILES)
    inputs = np.empty((TILES, network.TILE, network.TILE, 4), np.float16)
    for at in range(0, TILES, BATCH):
        tiles = np.array([draw_tile(name, random) for name in names[at : at + BATCH]], np.float32)
        inputs[at : at + BATCH] = network.features(tiles)
    return torch.from_numpy(inputs), torch.tensor([NAMES.index(name) for name in names])


def train(model: nn.Sequential, inputs: torch.Tensor, labels: torch.Tensor) -> None:
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.006, total_steps=EPOCHS * -(-TILES // BATCH))
    for epoch in range(EPOCHS):
        right = 0
        for batch in torch.randperm(TILES).split(BATCH):
            scores = model(inputs[batch].float().permute(0, 3, 1, 2))
            optimiser.zero_grad()
            nn.functional.cross_entropy(scores, labels[batch], label_smoothing=0.005).backward()
            optimiser.step()
            schedule.step()
            right += int((scores.argmax(1) == labels[batch]).sum())
        print(f"epoch {epoch + 1}: {right / TILES:.2%} right", flush=True)


def save(model: nn.Sequential) -> None:
    """Each layer's kernel and bias, with its normalisation folded in."""
    *hidden, last, _ = model.eval()
    layers = [*map(nn.utils.fuse_conv_bn_eval, hidden[::3], hidden[1::3]), last]
    arrays = [array for layer in layers for array in (layer.weight.permute(2, 3, 1, 0), layer.bias)]
    path = Path(network.__file__).with_suffix(".npz")
    np.savez_compressed(path, *(array.detach().half().numpy() for array in arrays))


torch.manual_seed(SEED)
torch.set_num_threads(1)
model = new_network()
train(model, *examples(Random(SEED)))
save(model)
