r"""Universal Dependencies to Lambek proofs, in the logic of the French grammar.

Where `linear` follows the arcs alone, this must follow word order too. So relative pronouns leave their places and
crossing arcs are lifted, until every phrase is a span.

>>> from lambent.corpora.graph import spaced_tokens
>>> from lambent.extraction.lambek.walk import derive
>>> arcs = Arcs([-1, 4, 4, 4, 0], ["root", "obj", "nsubj", "aux", "acl:relcl"], ["", "rel", "", "s", "part"])
>>> analysis = analyse(arcs, spaced_tokens("eggs that hens have laid".split())[1], tables_of("ud"))
>>> derive(analysis, 5, find_logic("french"))[1]
[np, (np\np)/(s/<1>[1]np), np, (np\s)/(np\s_ppart), (np\s_ppart)/np]
"""

from collections.abc import Sequence

from lambent.corpora.conllu import Sentence
from lambent.corpora.graph import Phrase
from lambent.extraction.lambek.spans import Analyser, Filler
from lambent.extraction.lambek.walk import prove_analysis
from lambent.extraction.linear.tables import Tables, tables_of
from lambent.extraction.settings import Settings
from lambent.extraction.universal.annotation import arcs_of
from lambent.extraction.universal.crossing import uncross
from lambent.extraction.universal.graphs import graph_of, idle_tokens, relative_pronouns
from lambent.extraction.universal.relations import CLAUSE, RELATIVE, SUBJECTS, VERBAL, base, level
from lambent.logic.postulates import find_logic
from lambent.record import Arcs, Record, Token

_FRONTED = "mark:rel"  # the relation of a relative pronoun, with whatever it brings along, at the edge of its clause
_SEPARATORS = frozenset(",;")


def extract(tree: Sentence, settings: Settings) -> Record:
    """The record of a tree; `ProofError` if word order allows no proof."""
    analysis = analyse(arcs_of(tree), tree.tokens, tables_of(tree.scheme, settings.tables))
    return prove_analysis(tree, analysis, find_logic("french"))


def analyse(arcs: Arcs, tokens: Sequence[Token], tables: Tables) -> Phrase:
    """The analysis that `walk.derive` takes. This changes `arcs` into the tree that the analysis follows."""
    idle = idle_tokens(arcs, tokens)
    shared = [edge for edge in arcs.extra if base(edge[1]) in SUBJECTS and arcs.heads[edge[0]] == arcs.heads[edge[2]]]
    arcs.extra = [edge for edge in shared if arcs.labels[edge[0]] == "conj"]
    fillers = _front_relative_pronouns(arcs, tokens, tables)
    uncross(arcs, [word for word in range(len(tokens)) if word not in idle], lambda name: tables.roles[name].modifies)
    commas = {word: tokens[word].form for word in idle if tokens[word].form in _SEPARATORS}
    root = Analyser(tables, fillers, commas).phrase(graph_of(arcs, tokens))
    return root.of(root.category if root.category in ("np", "pp") else CLAUSE)


def _front_relative_pronouns(arcs: Arcs, tokens: Sequence[Token], tables: Tables) -> dict[int, Filler]:
    """Attach the phrase that opens a relative clause to that clause, and say for its head what the clause lacks."""
    fillers = {}
    for clause, word in relative_pronouns(arcs, tokens).items():
        while word != clause and (head := arcs.heads[word]) < clause and arcs.categories[head] not in VERBAL:
            word = head
        if word >= clause:
            continue
        head, relation = arcs.heads[word], arcs.labels[word]
        if tables.roles[relation].modifies or level(relation):
            fillers[word] = Filler(CLAUSE)
        elif head == clause and base(relation) in SUBJECTS:
            fillers[word] = Filler(r"np\s")
        else:
            fillers[word] = Filler("s/<1>[1]np", head)
        arcs.heads[word], arcs.labels[word] = clause, _FRONTED
    arcs.categories = ["" if category == RELATIVE else category for category in arcs.categories]
    arcs.extra = [edge for edge in arcs.extra if edge[2] not in fillers]
    return fillers
