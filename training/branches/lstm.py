"""The network of the plugin's lstm.h, on frozen embeddings and a squared error."""
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn

from training.branches.embeddings import Vocabulary, pretrain
from training.branches.samples import Array, Samples
from training.models import Tensors, dense_tensors

WIDTH = 32
LOOP_FEATURES = ["own.is_back_edge", "own.loops_left", "other.is_back_edge", "other.loops_left"]
EPOCHS = 4
BATCH = 128


class Network:
    def __init__(self, embeddings: Array) -> None:
        self.embeddings = embeddings
        self.reader = nn.LSTM(WIDTH, WIDTH)
        self.head = nn.Sequential(nn.Linear(3 * WIDTH + len(LOOP_FEATURES), 64), nn.Tanh(),
                                  nn.Linear(64, 16), nn.Tanh(), nn.Linear(16, 1), nn.Sigmoid())

    def predict(self, passages: Sequence[Array], loops: Array) -> Array:
        """There are three passages for each row of `loops`."""
        packed = nn.utils.rnn.pack_padded_sequence(
            self.embeddings[nn.utils.rnn.pad_sequence(list(passages))],
            torch.tensor([len(passage) for passage in passages]), enforce_sorted=False)
        _, (summaries, _) = self.reader(packed)
        return self.head(torch.cat([summaries.reshape(len(loops), -1), loops], 1))[:, 0]

    def tensors(self) -> Tensors:
        gates = self.reader.state_dict()
        tensors = dense_tensors(
            "gates", torch.cat([gates["weight_ih_l0"], gates["weight_hh_l0"]], 1).T.tolist(),
            (gates["bias_ih_l0"] + gates["bias_hh_l0"]).tolist())
        for name, layer in zip(("first", "second", "last"), list(self.head)[::2]):
            tensors |= dense_tensors(name, layer.weight.T.tolist(), layer.bias.tolist())
        return tensors | {"statements.embeddings": self.embeddings.tolist()}


def train(programs: Sequence[Samples]) -> Tensors:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    vocabulary = Vocabulary(programs)
    network = Network(pretrain(programs, vocabulary, WIDTH))

    branches = [branch for program in programs for branch in program.branches
                if not branch.is_switch]
    passages = [[torch.tensor(vocabulary.encode(passage)) for passage in branch.passages]
                for branch in branches]
    columns = [programs[0].features.index(name) for name in LOOP_FEATURES]
    loops = torch.tensor(np.array([branch.rows[0, columns] for branch in branches])).clamp(max=1)
    truth = torch.tensor([float(branch.shares[0]) for branch in branches])

    optimiser = torch.optim.Adam([*network.reader.parameters(), *network.head.parameters()], 0.003)
    for _ in range(EPOCHS):
        for batch in torch.randperm(len(branches)).split(BATCH):
            guess = network.predict([each for at in batch for each in passages[at]], loops[batch])
            optimiser.zero_grad()
            (guess - truth[batch]).square().mean().backward()
            optimiser.step()
    return network.tensors() | {"statements.vocabulary": [vocabulary.statements]}
