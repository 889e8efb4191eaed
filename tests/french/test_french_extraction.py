"""The French extraction, on the paper's example and on one sentence for each construction."""

import random
from collections import Counter

import pytest
from click.testing import CliRunner

from lambent.bank import encode_record
from lambent.checking import check_record
from lambent.cli.suspects import suspects
from lambent.corpora.french.treebank import read
from lambent.corpora.sources import read_trees
from lambent.extraction.settings import Settings
from lambent.languages.fr.treebank import extract
from lambent.logic.errors import LambentError
from lambent.logic.terms import show_term

AMENDES = """(NP (DET le) (NC montant) (PP (P+D des) (NP (NC amendes) (Srel (NP-OBJ (PROREL que))
    (NP-SUJ (DET la) (ADJ 11e) (NC chambre)) (VN (V avait) (VPP infligées))
    (PP-A_OBJ (P+D aux) (NP (ADJ autres) (NC prévenus)))))))"""

WORDS = """
COORD:x NP:y VPpart:z AP:w
NC:chat NPP:Ada DET:le ADJ:bon ADV:plus V:a V:dort VPP:lu VINF:lire VPR:lisant P:de P:à P+D:du CC:et CS:que
CLS:il CLO:y CLO:le CLR:se PROREL:que PROREL:dont PROWH:qui PONCT:, PONCT:. PONCT:x P:en_cas_de CS:parce_que
ADV:en_effet V:il_y_a DET:de_la P:à_partir_de CC:ainsi_que PRO:la_plupart P:en_ce_qui_concerne P:½
"""
TREES = 300


def record_of(brackets, grammar="cleaned"):
    record = extract(read(("test.mrg", 1, f"(SENT {brackets})")), Settings(grammar=grammar))
    check_record(record)
    return record


def formulas(brackets, grammar="cleaned"):
    return {token.form: str(token.supertags[0][0]) for token in record_of(brackets, grammar).tokens}


def test_the_example_of_the_paper():
    found = formulas(AMENDES)
    assert [found[word] for word in ("des", "que", "avait", "infligées", "aux")] == [
        r"(n\n)/n",
        r"(n\n)/(s/<1>[1]np)",
        r"(np\s)/(np\s_ppart)",
        r"((np\s_ppart)/pp_a)/np",
        "pp_a/n",
    ]
    record = record_of(AMENDES)
    assert show_term(record.readings[0].term, record.words) == (
        "le (des (que (λx1.avait (infligées x1 (aux (autres prévenus))) (la (11e chambre))) amendes) montant)"
    )
    named = {(record.words[head], slot, record.words[word]) for head, slot, word in record.readings[0].dependencies}
    assert {("infligées", "1", "chambre"), ("infligées", "3", "amendes")} <= named


def test_an_inverted_subject_comes_before_the_gap():
    record = record_of("(NP (NC livres) (Srel (NP-OBJ (PROREL que)) (VN (V lit)) (NP-SUJ (NPP Ada))))")
    assert show_term(record.readings[0].term, record.words) == "que (lit Ada) livres"


@pytest.mark.parametrize(
    ("brackets", "expected"),
    [
        (
            "(VN (CLS-SUJ il) (ADV ne) (CLO-OBJ la) (V voit)) (ADV pas) (PONCT .)",
            {"ne": r"(np\s)/(np\s)", "la": r"(np\s)/((np\s)/<1>[1]np)", "pas": r"s\1s", ".": r"s\txt"},
        ),
        (
            "(VN (CLS-SUJ il) (CLR s') (V est) (VPP tu))",
            {"s'": "cl_r", "est": r"(cl_r\(np\s))/(cl_r\(np\s_ppart))", "tu": r"cl_r\(np\s_ppart)"},
        ),
        (
            "(VN (CLS-SUJ il) (V est) (VPP lu)) (ADV ici) (PP-P_OBJ (P par) (NP (NPP Ada)))",
            {"est": r"(np\s)/pass", "lu": "pass/pp_par", "ici": "passa"},
        ),
        (
            "(VN (CLS-SUJ il) (V refuse)) (VPinf-OBJ (P de) (VN (VINF dire)) (Ssub-OBJ (CS que) (VN (V va))))",
            {"refuse": r"(np\s)/(np\s_deinf)", "dire": r"(np\s_inf)/s_q", "que": "s_q/s"},
        ),
        ("(VN (CLS-SUJ il) (V rit)) (COORD (CC et) (VN (V part)))", {"et": r"((np\s)\(np\s))/(np\s)"}),
        ("(VN (CLS-SUJ il) (V rit)) (COORD (CC et) (Sint (VN (CLS-SUJ on) (V part))))", {"et": r"(s\s)/s"}),
        (
            "(NP (DET un) (NC vin) (AP (ADJ sec)) (COORD (CC et) (AP (ADJ frais))) (PONCT ,) (NP (DET le) (PRO mien)))",
            {"et": r"((n\n)\(n\n))/(n\n)", ",": r"(np\np)/np"},
        ),
        (
            "(VN (CLS-SUJ il) (V part)) (PP-MOD (P en_cas_de) (NP (NC pluie)))",
            {"en": r"(s\1s)/n", "cas": "n", "de": r"(n\n)/n"},
        ),
        ("(ADV Puis) (VN (V est) (VPP venue)) (NP-SUJ (NPP Ada))", {"est": r"(s/np)/(np\s_ppart)"}),
    ],
)
def test_constructions(brackets, expected):
    assert expected.items() <= formulas(brackets).items()


def test_the_compact_grammar_has_rules_for_participles_and_bare_nouns():
    brackets = "(NP (DET le) (NC risque) (VPpart (VPP lié) (PP (P à) (NP (NC crédit)))))"
    assert (formulas(brackets)["lié"], formulas(brackets)["à"]) == (r"(n\n)/pp_a", "pp_a/n")
    record = record_of(brackets, "compact")
    assert show_term(record.readings[0].term, record.words) == "le (passive[lié (à bare[crédit])] risque)"
    assert record.graph.heads == [1, -1, 1, 2, 3]


def test_a_tower_of_modifiers_is_refused():
    with pytest.raises(LambentError, match="limit of 10,000 symbols"):
        record_of("(AdP " * 40 + "(ADV très)" + " (ADV bien))" * 40)


def random_tree(rng, depth):
    function = rng.choice(["", "", "", "-SUJ", "-OBJ", "-MOD", "-A_OBJ"])
    if depth == 0 or rng.random() < 0.55:
        tag, form = rng.choice(WORDS.split()).split(":")
        return f"({tag}{function if tag.startswith('CL') else ''} {form})"
    category = rng.choice(["NP", "NP", "PP", "VN", "AP", "AdP", "COORD", "Sint", "Ssub", "Srel", "VPinf", "VPpart"])
    return f"({category}{function} {' '.join(random_tree(rng, depth - 1) for _ in range(rng.randint(1, 4)))})"


def test_any_tree_at_all_is_proved():
    rng = random.Random(0)
    for _ in range(TREES):
        brackets = " ".join(random_tree(rng, 3) for _ in range(rng.randint(1, 4)))
        assert record_of(brackets, rng.choice(["raw", "cleaned", "compact"])).status == "proved"


def test_an_unknown_grammar_is_named():
    with pytest.raises(LambentError, match="raw, cleaned, compact"):
        record_of("(NP (NPP Ada))", "tiny")


def test_suspects_are_listed_with_their_sentence(tmp_path):
    records = [record_of("(NP (DET le) (NC chat))")] * 60 + [record_of("(NP (NC chat) (DET le))")]
    (tmp_path / "bank.jsonl").write_bytes(b"\n".join(map(encode_record, records)))
    result = CliRunner().invoke(suspects, [str(tmp_path / "bank.jsonl")])
    assert "word\tle\tDET\tn\\n\t1\t61\ttest:1" in result.stdout.splitlines()
    assert "3 formulas in 3 entries; 1 entries are suspect" in result.stderr


def test_sequoia_is_proved_and_each_grammar_is_smaller_than_the_last(corpora):
    sizes = []
    for grammar in ("raw", "cleaned", "compact"):
        records = [extract(tree, Settings(grammar=grammar)) for tree in read_trees(corpora / "fr/sequoia/dev.mrg")]
        sizes.append(len(Counter(token.supertags[0][0] for record in records for token in record.tokens)))
    assert sizes[0] > sizes[1] > sizes[2]
