"""A short, seeded version of `fuzz/campaign.py`."""

import random

import pytest
from mutations import mutate
from targets import TARGETS, attempt

_FEWER = {"manifests": 15, "records": 30}  # these take longer


@pytest.mark.parametrize("name", TARGETS)
def test_a_mutated_input_is_read_or_refused_with_its_position(name):
    target, rng = TARGETS[name], random.Random(1)
    for seed in target.seeds:
        target.use(target.read(seed))
    for _ in range(_FEWER.get(name, 60)):
        data = mutate(rng.choice(target.seeds), rng)[:5000]
        try:
            attempt(target, data)
        except Exception as error:
            error.add_note(f"The input: {data!r}")
            raise
