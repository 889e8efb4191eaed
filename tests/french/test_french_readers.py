"""Grail's formulas, TLGbank's supertags and proofs, and the French Treebank's XML and brackets."""

from unicodedata import normalize

import pytest

from lambent.checking import check_record
from lambent.corpora.french import proofs, supertags
from lambent.corpora.french.grail import read_formula, show_formula
from lambent.corpora.prolog import Compound, read_clauses
from lambent.corpora.sources import pieces, read_trees
from lambent.extraction.settings import Settings
from lambent.logic.errors import LambentError
from lambent.logic.notation import read_type
from lambent.logic.reduction import normalise
from lambent.logic.terms import App, Lam, Var, Word, subterms
from lambent.parsing.banks import extract_piece
from lambent.text.tokeniser import Tokeniser

LINE = "Le|DET-DET:ART|dr(0,np,n)|O chat|NC-NOM|n ,|PONCT-PUN|let|O dort|V-VER:pres|dl(0,np,s)|O"
BRACKETS = """( (SENT (ADV En_effet) (VN (CLS-SUJ il) (CLO-A_OBJ lui) (V parle))
  (PP-DE_OBJ (P+D du) (NP (NC film))) (ADV aujourd'_hui) (PONCT .)))"""
XML = """<?xml version="1.0" encoding="ISO-8859-1"?>
<text><SENT nb="9">
  <w cat="ADV" compound="yes"><w catint="">En</w> <w catint="">effet</w></w>
  <VN fct="SUJ/A-OBJ"><w cat="CL" subcat="suj">il</w><w cat="CL" subcat="obj">lui</w>
    <w cat="V" mph="P3s" lemma="parler">parle</w></VN>
  <PP fct="DE-OBJ"><w cat="P">du</w><NP><w cat="D" subcat="def"/><w cat="N" subcat="C">film</w></NP></PP>
  <w cat="ADV" compound="yes"><w catint="">aujourd'</w><w catint="">hui</w></w>
  <w cat="PONCT">.</w>
</SENT></text>"""


def extracted(*paths):
    return [extract_piece(piece, Settings()) for piece in pieces(paths)]


def saved(tmp_path, text, name="bank.txt"):
    (tmp_path / name).write_bytes(text.encode())
    return tmp_path / name


@pytest.mark.parametrize(
    ("grail", "lambek"),
    [("dl(1,s,s)", r"s\1s"), ("p(0,np,dia(0,box(0,pp_a)))", "np*<0>[0]pp_a"), ("dr(0,dl(0,np,s),np)", r"(np\s)/np")],
)
def test_formulas_are_read_and_written(grail, lambek):
    assert read_formula(grail) is read_type(lambek, "lambek")
    assert show_formula(read_formula(grail)) == grail


def test_a_broken_formula_gets_line_column_and_caret(tmp_path):
    good, broken, again = extracted(saved(tmp_path, f"{LINE}\nIl|CLS|np dort|V|dl(0,np;s)\n{LINE}\n"))
    assert (good.status, broken.status, again.status) == ("proved", "error", "proved")
    assert broken.calculus == "lambek"
    place, excerpt, caret = broken.reason.splitlines()
    assert place.endswith("line 2, column 25: expected ','")
    assert excerpt[caret.index("^")] == ";"


def test_supertags_as_people_save_them(tmp_path):
    [clean] = extracted(saved(tmp_path, LINE))
    [messy] = extracted(saved(tmp_path, f"\ufeffMy bank\r\n\r\n  {LINE.replace(' ', chr(9))} \r\n# the end\r\n"))
    assert (messy.tokens, messy.readings) == (clean.tokens, clean.readings)


def test_what_grail_light_reads_is_read_back(tmp_path):
    [record] = extracted(saved(tmp_path, LINE))
    record.tokens[1].supertags.append((read_formula("np"), 1e-05))
    line = supertags.show_line(record)
    assert "chat|NC-NOM|2|n|1.0|np|0.00001 ,|PONCT-PUN|1|let|1.0" in line
    assert extracted(saved(tmp_path, line))[0].tokens == record.tokens


def test_formulas_without_a_proof_keep_their_supertags(tmp_path):
    [record] = extracted(saved(tmp_path, "Il|CLS|np il|CLS|np"))
    assert (record.status, record.tokens[0].supertags) == ("failed", [(read_formula("np"), 1.0)])


def test_xml_and_brackets_give_the_same_tree(tmp_path):
    first, second = read_trees(saved(tmp_path, BRACKETS, "a.mrg"), saved(tmp_path, XML, "a.xml"))
    assert first.text == second.text == "En effet il lui parle du film aujourd'hui ."
    assert str(first.root) == str(second.root)
    assert (second.id, second.tokens[4].lemma) == ("9", "parler")


def test_brackets_with_features_and_compound_nodes(tmp_path):
    text = "( (SENT (ADV+ (P##lem=en## En) (NC effet)) (VN (CLS-suj##lem=il|n=s## il) (V##lem=sous-tendre## pleut))))"
    [tree] = read_trees(saved(tmp_path, text))
    assert str(tree.root) == "SENT(ADV(part:En/P part:effet/NC) VN(SUJ:il/CLS pleut/V))"


def test_accents_as_separate_characters_give_the_same_formulas(tmp_path):
    tree = "( (SENT (VN (CLS-SUJ il) (V est) (VPP arrivé))))"
    composed, decomposed = (extracted(saved(tmp_path, normalize(form, tree)))[0] for form in ("NFC", "NFD"))
    assert decomposed.readings == composed.readings


def test_a_wrong_proof_is_refused():
    text = """proof(1, rule(dl, p(0,a,b), lit(s(main))-appl(word(1),word(0)), [
        rule(axiom, a, lit(n)-word(0), []), rule(axiom, b, dl(0,lit(np),lit(s(main)))-word(1), [])]))."""
    with pytest.raises(LambentError, match=r"bank.pl, line 7: \\E does not lead"):
        proofs.read(("bank.pl", 7, text))


def test_tokens_are_those_of_the_bank():
    tokens = Tokeniser("fr")("Aujourd'hui, l’homme du jour a-t-il jusqu'à 1,5 % ? Dis-le-lui, M. Saint-Just, ex-élu.")
    assert " ".join(token.form for token in tokens) == (
        "Aujourd'hui , l’ homme du jour a -t-il jusqu' à 1,5 % ? Dis -le -lui , M. Saint-Just , ex- élu ."
    )


def stated_term(term):
    match term:
        case Compound("word", (index,)):
            return Word(index)
        case Compound("appl", (function, argument)):
            return App(*map(stated_term, (function, argument)))
        case Compound("lambda", (Compound(_, (index,)), body)):
            return Lam(index, None, stated_term(body))
    return Var(term.args[0])


def test_imported_proofs_have_the_terms_that_the_bank_states(corpora):
    def outline(term):
        return [(type(part), getattr(part, "index", 0)) for part in subterms(normalise(term))]

    found = list(pieces([corpora / "fr/tlgbank/proofs-dev.zip"]))
    for piece in found:
        check_record(record := extract_piece(piece, Settings()))
        [(_, clause)] = read_clauses(piece.content[2])
        stated = stated_term(clause.args[1].args[2].args[1])
        assert outline(record.readings[0].term) == outline(stated)
    assert len(found) > 50


def test_gold_formulas_are_proved(corpora):
    records = extracted(corpora / "fr/tlgbank/dev.txt")
    assert sum(record.status == "proved" for record in records) >= 0.97 * len(records)
