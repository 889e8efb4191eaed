r"""The extraction of a multimodal type-logical grammar from the French Treebank (Moot 2010), in three versions.

`raw` reads the formulas off the trees, `cleaned` first applies the corrections, and `compact` also has non-logical
rules for bare nouns and for participles that are used as adjectives.

>>> from lambent.corpora.french.treebank import read
>>> tree = read(("example.mrg", 1, "(SENT (VN (CLS-SUJ Il) (V lit)) (ADV peu) (NP-OBJ (DET la) (NC presse)))"))
>>> [extract(tree, Settings(grammar=name)).readings[0].types[2] for name in ("raw", "cleaned")]
[((np\s)/np)\((np\s)/np), s\1s]
"""

from typing import cast, get_args

from lambent.corpora.graph import Tree
from lambent.extraction.lambek.walk import prove_analysis
from lambent.extraction.settings import Settings
from lambent.languages.fr.treebank.analysis import Grammar, analyse
from lambent.logic.errors import LambentError
from lambent.logic.postulates import find_logic
from lambent.record import Record


def extract(tree: Tree, settings: Settings) -> Record:
    grammar = cast(Grammar, (settings.grammar or "cleaned").lower())
    if grammar not in get_args(Grammar):
        raise LambentError(f"the French grammars are {', '.join(get_args(Grammar))}; there is no {grammar}")
    logic = find_logic("french-compact" if grammar == "compact" else "french")
    return prove_analysis(tree, analyse(tree.root, grammar), logic)
