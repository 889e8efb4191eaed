r"""CCG derivations from Penn brackets and from Universal Dependencies, in the conventions of CCGbank.

>>> from lambent.corpora.penn import read_trees
>>> [tree] = read_trees(["(S (NP-SBJ (DT The) (NN hen)) (VP (VBD was) (VP (VBN fed))) (. .))"], "example")
>>> extract(tree).readings[0].types
[NP[nb]/N, N, (S[dcl]\NP)/(S[pss]\NP), S[pss]\NP, None]
"""

from lambent.bundle import language_module, language_of
from lambent.calculi import CCG
from lambent.calculi.ccg.derivations import punctuate, word_heads
from lambent.calculi.ccg.notation import mark_category
from lambent.certify import Claim, certify
from lambent.corpora import penn
from lambent.corpora.conllu import Sentence
from lambent.corpora.graph import Tree
from lambent.corpora.penn_tags import UPOS_OF_TAG
from lambent.extraction.ccg.binarising import binarise
from lambent.extraction.ccg.binding import bind_gaps
from lambent.extraction.ccg.fronting import front_phrases, lift_crossing_arcs
from lambent.extraction.ccg.nodes import ROOT, Node, rewritten
from lambent.extraction.ccg.plans import realise
from lambent.extraction.ccg.sharing import rebuild_gapping, share_arguments
from lambent.extraction.ccg.universal import Conventions, from_dependencies
from lambent.extraction.extractors import blank_record
from lambent.extraction.settings import Settings
from lambent.logic.errors import ProofError
from lambent.logic.proofs import Proof, word
from lambent.record import Arcs, Record, is_word
from lambent.text.classes import classify


def extract(tree: Tree | Sentence, settings: Settings | None = None) -> Record:
    """The record of a tree: proved, or failed with the reason."""
    record = blank_record(tree, CCG)
    try:
        derivation = _derivation(tree, record.words)
    except ProofError as error:
        record.status, record.reason = "failed", error.cause
        return record
    if certify(record, [Claim(derivation)], CCG).readings:
        record.graph = Arcs(word_heads(derivation, len(tree.tokens)))
    return record


def _derivation(tree: Tree | Sentence, forms: list[str]) -> Proof:
    if not any(map(is_word, forms)):
        return punctuate(word(0, mark_category(forms[0])), forms)
    root = _function_words_first(tree)
    root = lift_crossing_arcs(bind_gaps(front_phrases(share_arguments(rewritten(root, [rebuild_gapping])))))
    idle = set(range(len(forms))) - {int(word.position) for word in root.walk() if not word.is_gap}
    if any(is_word(forms[position]) for position in idle) or len(root.dependents) != 1:
        raise ProofError("a word has no place in the tree")
    [top] = root.dependents
    return punctuate(realise(binarise(top, forms, idle), top.phrase_category), forms)


def _function_words_first(tree: Tree | Sentence) -> Node:
    """The tree with CCGbank's heads and arguments. A sentence with Penn tags is of that treebank's language."""
    if isinstance(tree, Sentence) and not all(row.xpos in UPOS_OF_TAG for row in tree.words):
        return Conventions().rewrite(ROOT.plus(from_dependencies(tree, Conventions())))
    language = language_of(penn.SCHEME) or ""
    classify(tree.tokens, language)
    treebank = language_module(language, "treebank")
    conventions: Conventions = treebank.CONVENTIONS
    top = from_dependencies(tree, conventions) if isinstance(tree, Sentence) else treebank.from_brackets(tree.root)
    return conventions.rewrite(ROOT.plus(top))
