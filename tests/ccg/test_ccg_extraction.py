import random
from itertools import islice

import pytest

from lambent.bank import decode_record, encode_record
from lambent.calculi.ccg.notation import category
from lambent.checking import check_record
from lambent.corpora import penn
from lambent.corpora.conllu import read_sentences
from lambent.corpora.penn_tags import UPOS_OF_TAG, universal_tag
from lambent.corpora.sources import read_trees
from lambent.extraction.ccg import extract

SHORT = {"ADV": r"(S\NP)\(S\NP)", "VP": r"S[dcl]\NP", "TV": r"(S[dcl]\NP)/NP", "DET": "NP[nb]/N"}

# Brackets; the head (from 1) and relation of each word; and the categories that CCGbank gives.
CONSTRUCTIONS = {
    "selected and adverbial prepositions": (
        "(S (NP-SBJ (NNS Hens))"
        " (VP (VBP depend) (PP (IN on) (NP (PRP$ our) (NN corn))) (PP-TMP (IN in) (NP (NN winter)))))",
        "2nsubj 0root 5case 5nmod:poss 2obl 7case 2obl",
        r"N (S[dcl]\NP)/PP PP/NP DET N ((S\NP)\(S\NP))/NP N",
    ),
    "flat compounds, possessives and noun modifiers": (
        "(NP (NP (NP (NNP Ada) (POS 's)) (NML (NN hen) (NN house)) (NN door)) (PP (IN of) (NP (NN oak))))",
        "5nmod:poss 1case 4compound 5compound 0root 7case 5nmod",
        r"N (NP[nb]/N)\NP N/N N/N N (NP\NP)/NP N",
    ),
    "perfect, passive and adverbs": (
        "(S (NP-SBJ-1 (PRP It)) (VP (VBZ has) (RB not) (VP (VBN been) (ADVP (RB widely))"
        " (VP (VBN read) (NP (-NONE- *-1))))))",
        "6nsubj:pass 6aux 6advmod 6aux:pass 6advmod 0root",
        r"NP (S[dcl]\NP)/(S[pt]\NP) ADV (S[pt]\NP)/(S[pss]\NP) (S\NP)/(S\NP) S[pss]\NP",
    ),
    "object control": (
        "(S (NP-SBJ (PRP We)) (VP (VBP want) (S (NP-SBJ (PRP her)) (VP (TO to) (VP (VB sing))))))",
        "2nsubj 0root 2obj 5mark 2xcomp",
        r"NP ((S[dcl]\NP)/(S[to]\NP))/NP NP (S[to]\NP)/(S[b]\NP) S[b]\NP",
    ),
    "adjective with an infinitive": (
        "(S (NP-SBJ (PRP We)) (VP (VBP are) (ADJP-PRD (JJ able) (S (NP-SBJ (-NONE- *)) (VP (TO to) (VP (VB sing)))))))",
        "3nsubj 3cop 0root 5mark 3xcomp",
        r"NP (S[dcl]\NP)/(S[adj]\NP) (S[adj]\NP)/(S[to]\NP) (S[to]\NP)/(S[b]\NP) S[b]\NP",
    ),
    "complement clause and existential": (
        "(S (NP-SBJ (PRP I)) (VP (VBP know) (SBAR (IN that) (S (NP-SBJ (EX there))"
        " (VP (VBP are) (NP-PRD (NNS hens)))))))",
        "2nsubj 0root 5mark 5expl 2ccomp 5nsubj",
        r"NP (S[dcl]\NP)/S[em] S[em]/S[dcl] NP[thr] (S[dcl]\NP[thr])/NP N",
    ),
    "extraposition": (
        "(S (NP-SBJ (NP (PRP It)) (S (-NONE- *EXP*-1))) (VP (VBZ is) (ADJP-PRD (JJ hard)) (S-1 (VP (TO to)"
        " (VP (VB sing))))))",
        "3expl 3cop 0root 5mark 3csubj",
        r"NP[expl] ((S[dcl]\NP[expl])/(S[to]\NP))/(S[adj]\NP) S[adj]\NP (S[to]\NP)/(S[b]\NP) S[b]\NP",
    ),
    "coordinated verbs and a list": (
        "(S (NP-SBJ (PRP I))"
        " (VP (VBP buy) (CC and) (VBP sell) (NP (NNS hens) (, ,) (NNS geese) (CC or) (NNS ducks))) (. .))",
        "2nsubj 0root 4cc 2conj 2obj 7punct 5conj 9cc 5conj 2punct",
        "NP TV conj TV N , N conj N -",
    ),
    "subject relative": (
        "(NP (NP (NNS hens)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (-NONE- *T*-1)) (VP (VBP lay)))))",
        "0root 3nsubj 1acl:relcl",
        r"N (NP\NP)/(S[dcl]\NP) VP",
    ),
    "object relative with a trace": (
        "(NP (NP (NNS eggs)) (SBAR (WHNP-1 (WDT that)) (S (NP-SBJ (NNS hens)) (VP (MD can)"
        " (VP (VB lay) (NP (-NONE- *T*-1)))))))",
        "0root 5obj 5nsubj 5aux 1acl:relcl",
        r"N (NP\NP)/(S[dcl]/NP) N (S[dcl]\NP)/(S[b]\NP) (S[b]\NP)/NP",
    ),
    "object relative without a trace": (
        "(NP (NP (NNS eggs)) (SBAR (WHNP (WDT that)) (S (NP (NNS hens)) (VP (VBP lay) (ADVP (RB daily))))))",
        "0root 4obj 4nsubj 1acl:relcl 4advmod",
        r"N (NP\NP)/(S[dcl]/NP) N TV ADV",
    ),
    "relative without a pronoun or a trace": (
        "(NP (NP (NNS eggs)) (SBAR (S (NP-SBJ (NNS hens)) (VP (VBP lay)))))",
        "0root 3nsubj 1acl:relcl",
        "N N TV",
    ),
    "pied-piping": (
        "(NP (NP (NNS huts)) (SBAR (WHPP (IN in) (WHNP (WDT which))) (S (NP-SBJ (NNS hens)) (VP (VBP sleep)))))",
        "0root 3case 5obl 5nsubj 1acl:relcl",
        r"N (NP\NP)/NP ((NP\NP)/S[dcl])\((NP\NP)/NP) N VP",
    ),
    "copular question": (
        "(SBARQ (WHNP-1 (WP What)) (SQ (VBZ is) (NP-SBJ (NN corn)) (NP-PRD (-NONE- *T*-1))) (. ?))",
        "0root 1cop 1nsubj 1punct",
        "S[wq]/(S[q]/NP) (S[q]/NP)/NP N -",
    ),
    "stranded preposition": (
        "(SBARQ (WHNP (WDT Which) (NN hen)) (SQ (VBD did) (NP-SBJ (PRP you)) (VP (VB talk) (PP (IN to)))))",
        "2det 5obl 5aux 5nsubj 0root 2case",
        r"(S[wq]/(S[q]/NP))/N N (S[q]/(S[b]\NP))/NP NP (S[b]\NP)/PP PP/NP",
    ),
    "how many": (
        "(SBARQ (WHNP (WHADJP (WRB How) (JJ many)) (NNS hens)) (SQ (VP (VBP lay))))",
        "2advmod 3amod 4nsubj 0root",
        r"((S[wq]/(S[dcl]\NP))/N)/(NP/N) NP/N N VP",
    ),
    "fixed expression and amount": (
        "(S (NP-SBJ (PRP I)) (VP (VBD left) (PP-PRP (IN because) (IN of) (NP ($ $) (CD 5)))))",
        "2nsubj 0root 5case 3fixed 2obl 5nummod",
        r"NP VP ((S\NP)\(S\NP))/PP PP/NP N/N[num] N[num]",
    ),
    "parenthesis": (
        "(NP (NP (NN corn)) (PRN (-LRB- -LRB-) (NP (NN maize)) (-RRB- -RRB-)))",
        "0root 3punct 1appos 3punct",
        r"N (NP\NP)/NP N -",
    ),
}


def from_brackets(text):
    return next(penn.read_trees([text], "test"))


def from_rows(rows):
    lines = [
        f"{n}\t{form}\t_\t{upos}\t{tag}\t{feats}\t{head}\t{rel}\t_\t_"
        for n, (form, upos, tag, feats, head, rel) in enumerate(rows, 1)
    ]
    return next(read_sentences(lines, "test"))


def types_of(tree):
    record = extract(tree)
    check_record(decode_record(encode_record(record)))
    return record.readings[0].types if record.readings else record.reason


def spelled(text):
    return [None if item == "-" else category(SHORT.get(item, item)) for item in text.split()]


@pytest.mark.parametrize(("brackets", "arcs", "expected"), CONSTRUCTIONS.values(), ids=CONSTRUCTIONS)
def test_both_sources_give_the_categories_of_ccgbank(brackets, arcs, expected):
    tree = from_brackets(brackets)
    rows = [
        (token.form, token.pos, token.tag, "_", arc[0], arc[1:])
        for token, arc in zip(tree.tokens, arcs.split(), strict=True)
    ]
    assert types_of(tree) == spelled(expected)
    assert types_of(from_rows(rows)) == spelled(expected)


def test_another_language_needs_only_universal_tags_and_relations():
    rows = [
        ("kura", "NOUN", "_", "_", 0, "root"),
        ("którą", "PRON", "_", "PronType=Rel", 4, "obj"),
        ("Ada", "PROPN", "_", "_", 4, "nsubj"),
        ("karmi", "VERB", "_", "VerbForm=Fin", 1, "acl:relcl"),
        ("w", "ADP", "_", "_", 6, "case"),
        ("domu", "NOUN", "_", "_", 4, "obl"),
    ]
    assert types_of(from_rows(rows)) == spelled(r"N (NP\NP)/(S[dcl]/NP) N TV ((S\NP)\(S\NP))/NP N")


def test_a_long_chain_of_modifiers_is_refused_with_the_reason():
    rows = [("so", "ADV", "_", "_", head, "advmod" if head else "root") for head in range(300)]
    assert types_of(from_rows(rows)) == "a category would have more than 127 symbols"


def test_a_crossing_argument_is_refused_with_the_reason():
    rows = [("a", "NOUN", "_", "_", 3, "obj"), ("b", "NOUN", "_", "_", 0, "root"), ("c", "VERB", "_", "_", 2, "acl")]
    assert types_of(from_rows(rows)) == "an argument's arc crosses another"


_FORMS = """is have to that of what which how many as well more than there 's and both , ( : $ hens at least"""
FORMS = _FORMS.split()
_RELATIONS = """nsubj csubj obj ccomp xcomp obl nmod det case mark cop aux conj cc fixed flat acl:relcl advcl advmod
appos expl punct nsubj:outer compound nummod"""
RELATIONS = _RELATIONS.split()
_LABELS = """S SBAR SBARQ SQ VP NP NP-SBJ NP-PRD NML PP WHNP WHPP ADJP ADVP PRN CONJP UCP QP FRAG"""
LABELS = _LABELS.split()


def test_any_dependency_tree_gives_a_checked_proof_or_a_reason():
    chance, proved = random.Random(0), 0
    for _ in range(1500):
        order = chance.sample(range(1, (length := chance.randint(1, 8)) + 1), length)
        heads = {number: chance.choice(order[:place]) if place else 0 for place, number in enumerate(order)}
        rows = []
        for number in range(1, length + 1):
            form, tag = chance.choice(FORMS), chance.choice(list(UPOS_OF_TAG))
            relation = chance.choice(RELATIONS) if heads[number] else "root"
            rows.append((form, universal_tag(tag, form), tag, "_", heads[number], relation))
        proved += isinstance(types_of(from_rows(rows)), list)
    assert proved > 1000


def test_any_brackets_give_a_checked_proof_or_a_reason():
    chance, tags = random.Random(0), [tag for tag in UPOS_OF_TAG if tag not in "()"]

    def phrase(depth):
        if depth and chance.random() < 0.6:
            return f"({chance.choice(LABELS)} {' '.join(phrase(depth - 1) for _ in range(chance.randint(1, 4)))})"
        if chance.random() < 0.08:
            return "(NP (-NONE- *T*-1))"
        return f"({chance.choice(tags)} {chance.choice(FORMS).replace('(', '-LRB-')})"

    outcomes = [types_of(from_brackets(f"(S {phrase(3)} (NN end))")) for _ in range(1500)]
    assert sum(isinstance(outcome, list) for outcome in outcomes) > 1200


@pytest.mark.parametrize("item", ["(NN hen)", "(, ,) (NN hen)", "(. .)"])
def test_the_longest_sentence_is_extracted(item):
    assert isinstance(types_of(from_brackets(f"(NP (NN hen) {item * (499 // item.count('('))})")), list)


@pytest.mark.parametrize("source", ["craft/trees.zip", "gum/trees.zip", "ud-ewt/dev.conllu.gz"])
def test_a_sample_of_each_treebank_is_proved(corpora, source):
    assert sum(isinstance(types_of(tree), list) for tree in islice(read_trees(corpora / "en" / source), 200)) >= 194
