"""One parser serves several threads."""

import sys
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import lambent
from lambent.network import words

FRAMES = {"nl": "De {} ziet een {} in het {}.", "fr": "Le {} voit un {} dans le {}.", "en": "A {} saw {} near the {}."}


@pytest.mark.parametrize("lang", FRAMES)
def test_four_threads_get_what_one_gets(lang, monkeypatch):
    monkeypatch.setattr(words, "_CACHED", 50)
    random, interval = Random(1), sys.getswitchinterval()
    sentences = [FRAMES[lang].format(*("".join(random.choices("aeiklmnorst", k=6)) for _ in "abc")) for _ in range(120)]
    parser = lambent.load(lang)
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            together = list(pool.map(parser, sentences))
    finally:
        sys.setswitchinterval(interval)
    assert together == list(map(parser, sentences))
