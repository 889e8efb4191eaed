r"""CCG derivations from Penn brackets and from Universal Dependencies, in the conventions of CCGbank.

>>> from lambent.corpora.penn import read_trees
>>> [tree] = read_trees(["(S (NP-SBJ (DT The) (NN hen)) (VP (VBD was) (VP (VBN fed))) (. .))"], "example")
>>> extract(tree).readings[0].types
[NP[nb]/N, N, (S[dcl]\NP)/(S[pss]\NP), S[pss]\NP, None]
"""

from lambent.calculi import CCG
from lambent.calculi.ccg.derivations import punctuate, word_heads
from lambent.calculi.ccg.notation import mark_category
from lambent.certify import Claim, certify
from lambent.corpora.conllu import Sentence
from lambent.corpora.graph import Tree
from lambent.corpora.penn_tags import UPOS_OF_TAG
from lambent.extraction.ccg.binarising import binarise
from lambent.extraction.ccg.constituents import from_constituents
from lambent.extraction.ccg.crossing import lift_crossing_arcs
from lambent.extraction.ccg.dependencies import from_dependencies
from lambent.extraction.ccg.english import STEPS, unfix_expression
from lambent.extraction.ccg.fronting import bind_gaps
from lambent.extraction.ccg.phrases import category_of
from lambent.extraction.ccg.plans import realise
from lambent.extraction.ccg.sharing import rebuild_gapping, share_arguments
from lambent.extraction.ccg.words import Word
from lambent.extraction.extractors import blank_record
from lambent.extraction.settings import Settings
from lambent.logic.errors import ProofError
from lambent.logic.proofs import Proof, word
from lambent.record import Arcs, Record, is_word
from lambent.text.classes import classify


def extract(tree: Tree | Sentence, settings: Settings | None = None) -> Record:
    """The record of a tree: proved, or failed with the reason."""
    record = blank_record(tree, CCG)
    if all(token.tag in UPOS_OF_TAG for token in tree.tokens):
        classify(record.tokens, "en")
    try:
        derivation = _derivation(tree, record.words)
    except ProofError as error:
        record.status, record.reason = "failed", error.cause
        return record
    if certify(record, [Claim(derivation)], CCG).readings:
        record.graph = Arcs(word_heads(derivation, len(tree.tokens)))
    return record


def _derivation(tree: Tree | Sentence, forms: list[str]) -> Proof:
    root = word_tree(tree)
    idle = set(range(len(forms))) - {int(word.position) for word in root.walk() if not word.is_gap}
    if not any(map(is_word, forms)):
        return punctuate(word(0, mark_category(forms[0])), forms)
    if any(is_word(forms[position]) for position in idle) or len(root.dependents) != 1:
        raise ProofError("a word has no place in the tree")
    [top] = root.dependents
    return punctuate(realise(binarise(top, forms, idle), category_of(top)), forms)


def word_tree(tree: Tree | Sentence) -> Word:
    """The tree with CCGbank's heads, arguments and gaps. English is known by its Penn tags."""
    english = True
    if isinstance(tree, Sentence):
        english = all(row.xpos in UPOS_OF_TAG for row in tree.words)
        root = from_dependencies(tree, english)
    else:
        root = from_constituents(tree.root)
    for step in STEPS if english else (unfix_expression,):
        for each in root.walk()[1:]:
            step(each)
    for each in root.walk()[1:]:
        rebuild_gapping(each)
    bind_gaps(root, share_arguments(root))
    lift_crossing_arcs(root)
    return root
