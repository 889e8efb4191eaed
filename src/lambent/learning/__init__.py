r"""Learning a lexicon from sentences with their λ-terms, by optimal unification (OUTL; Fulop 2002).

>>> lexicon = next(learn(["sings(Mary) : Mary sings", "sings(Susan) : Susan sings"]).lexicons())
>>> lexicon.entries
{'Mary': [?a], 'sings': [?a\s], 'Susan': [?a]}
"""

import os
from collections.abc import Iterable

from lambent.files import FilePath, name_of, read_lines
from lambent.grammars.proving import load_logic
from lambent.learning.learner import DEFAULT_BUDGET, Learner
from lambent.learning.lexicons import Lexicon
from lambent.learning.samples import read_sample
from lambent.logic.structures import Logic

__all__ = ["Learner", "Lexicon", "learn"]


def learn(sample: FilePath | Iterable[str], logic: Logic | FilePath = "NL", budget: int = DEFAULT_BUDGET) -> Learner:
    """The learner for a sample, which is the path of a file or a list of lines."""
    lines, file = (read_lines(sample), name_of(sample)) if isinstance(sample, str | os.PathLike) else (sample, None)
    return Learner(read_sample(lines, file), load_logic(logic), budget, file)
