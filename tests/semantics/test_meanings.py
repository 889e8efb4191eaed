"""The bundled lexicons on given analyses, and on every type."""

import random
import re
from copy import deepcopy

import pytest
from given_analyses import dutch, english, french
from nltk.sem.logic import Expression
from semantics.solving import entails

from lambent.checking import check_record
from lambent.logic.notation import read_type
from lambent.logic.types import Arrow, Product
from lambent.record import Token
from lambent.semantics.entry_types import check_formula
from lambent.semantics.formulas import Constant, replaced
from lambent.semantics.lexemes import keys_of
from lambent.semantics.lexicon import bundled_lexicons, load_lexicon
from lambent.semantics.sentences import add_meanings

IV, TV = r"VBZ|S[dcl]\NP", r"VBZ|(S[dcl]\NP)/NP"
NE = r"ne|ADV|(np\s)/(np\s)"
ANALYSES = {"en": english, "fr": french, "nl": dutch}


def does(verb, subject, rest=""):
    return f"exists e.({verb}(e) & {rest}Subject(e,{subject}))"


def says(content):
    return f"(Holds(p) <-> {content})"


CASES = [
    ("en", rf"every|DT|NP/N dog|NN|N that|WDT|(NP\NP)/(S[dcl]\NP) barks|{IV} bites|{IV}",
     f"all x.((dog(x) & {does('barks', 'x')}) -> {does('bites', 'x')})"),
    ("en", r"some|DT|NP/N dog|NN|N does|VBZ|(S[dcl]\NP)/(S[b]\NP) not|RB|(S\NP)\(S\NP) bark|VB|S[b]\NP or|CC|conj "
     r"bite|VB|S[b]\NP", f"exists x.(dog(x) & -({does('bark', 'x')} | {does('bite', 'x')}))"),
    ("en", f"no|DT|NP/N dog|NN|N barks|{IV} and|CC|conj bites|{IV}",
     f"-exists x.(dog(x) & {does('barks', 'x')} & {does('bites', 'x')})"),
    ("en", rf"every|DT|NP/N dog|NN|N and|CC|(N\N)/N cat|NN|N eats|{IV}",
     f"all x.(dog(x) -> {does('eats', 'x')}) & all x.(cat(x) -> {does('eats', 'x')})"),
    ("en", rf"no|DT|NP/N dog|NN|N ,|,|(N\N)/N cat|NN|N or|CC|(N\N)/N cow|NN|N sings|{IV}",
     f"-exists x.((dog(x) | cat(x) | cow(x)) & {does('sings', 'x')})"),
    ("en", f"Ada|NNP|N or|CC|conj Bo|NNP|N sings|{IV}", f"{does('sings', 'ada')} | {does('sings', 'bo')}"),
    ("en", rf"Ada|NNP|N sings|{IV} without|IN|((S\NP)\(S\NP))/NP Bo|NNP|N",
     "exists e.(sings(e) & Subject(e,ada) & -with(e,bo))"),
    ("en", f"everyone|NN|N sees|{TV} nothing|NN|N",
     f"all x.(Person(x) -> -exists y.{does('sees', 'x', 'Object(e,y) & ')})"),
    ("en", f"Ada|NNP|N and|CC|conj Bo|NNP|N meet|{IV}", does("meet", "ada", "Subject(e,bo) & ")),
    ("en", f"Ada|NNP|N/N Lovelace|NNP|N is|{TV} a|DT|NP/N famous|JJ|N/N writer|NN|N",
     "writer(ada_lovelace) & famous(ada_lovelace)"),
    ("en", r"Ada|NNP|N talks|VBZ|(S[dcl]\NP)/PP to|TO|PP/NP no|DT|NP/N dog|NN|N",
     f"-exists x.(dog(x) & {does('talks', 'ada', 'to(e,x) & ')})"),
    ("en", r"Ada|NNP|N was|VBD|(S[dcl]\NP)/(S[pss]\NP) seen|VBN|S[pss]\NP today|NN|(S\NP)\(S\NP)",
     "exists e x.(seen(e) & Object(e,ada) & today(x) & Time(e,x))"),
    ("en", r"seen|VBN|S[pss]\NP by|IN|((S\NP)\(S\NP))/NP Bo|NNP|N",
     does("seen", "bo")),
    ("en", r"sit|VB|S[b]\NP by|IN|((S\NP)\(S\NP))/NP Bo|NNP|N",
     f"exists p.(Command(p) & {says(does('sit', 'hearer', 'by(e,bo) & '))})"),
    ("en", r"Ada|NNP|N gives|VBZ|((S[dcl]\NP)/NP)/NP Bo|NNP|N a|DT|NP/N book|NN|N",
     f"exists x.(book(x) & {does('gives', 'ada', 'Recipient(e,bo) & Object(e,x) & ')})"),
    ("en", r"Ada|NNP|N asks|VBZ|((S[dcl]\NP)/(S[to]\NP))/NP Bo|NNP|N to|TO|(S[to]\NP)/(S[b]\NP) sing|VB|S[b]\NP",
     f"exists p.({does('asks', 'ada', 'Object(e,bo) & Complement(e,p) & ')} & {says(does('sing', 'bo'))})"),
    ("en", rf"every|DT|NP/N book|NN|N Ada|NNP|N reads|{TV} is|VBZ|(S[dcl]\NP)/(S[adj]\NP) good|JJ|S[adj]\NP",
     f"all x.((book(x) & {does('reads', 'ada', 'Object(e,x) & ')}) -> good(x))"),
    ("en", r"there|EX|NP[thr] is|VBZ|(S[dcl]\NP[thr])/NP no|DT|NP/N dog|NN|N", "-exists x.dog(x)"),
    ("en", f"Ada|NNP|N is|{TV} a|DT|NP/N former|JJ|N/N spy|NN|N", f"exists p.(former(p) & {says('spy(ada)')})"),
    ("en", rf"each|DT|NP of|IN|(NP\NP)/NP the|DT|NP/N dogs|NNS|N barks|{IV}",
     f"all x.(dogs(x) -> {does('barks', 'x')})"),
    ("en", rf"Bo|NNP|N no|RB|((S\NP)/(S\NP))/((S\NP)/(S\NP)) longer|RB|(S\NP)/(S\NP) sings|{IV}",
     f"-{does('sings', 'bo')}"),
    ("en", f"Bo|NNP|NP ,|,|, a|DT|NP/N spy|NN|N sings|{IV}", f"spy(bo) & {does('sings', 'bo')}"),
    ("en", f"only|RB|N/N spies|NNS|N sing|{IV}",
     f"exists x.(spies(x) & {does('sing', 'x')}) & -exists x.(-spies(x) & {does('sing', 'x')})"),
    ("en", r"Bo|NNP|N is|VBZ|(S[dcl]\NP)/(S[adj]\NP) older|JJR|S[adj]\NP than|IN|((S[adj]\NP)\(S[adj]\NP))/NP "
     "Ada|NNP|N", "More_older_than(bo,ada)"),
    ("en", rf"they|PRP|NP all|DT|(S\NP)/(S\NP) sing|{IV}", f"exists x.{does('sing', 'x')}"),
    ("en", rf"Ada|NNP|N and|CC|conj Bo|NNP|N both|DT|(S\NP)/(S\NP) sing|{IV}",
     f"{does('sing', 'ada')} & {does('sing', 'bo')}"),
    ("fr", r"tout|ADJ|np/np le|DET|np/n monde|NC|n dort|V|np\s", f"all x.(Person(x) -> {does('dort', 'x')})"),
    ("fr", r"Ada|NPP|np dort|V|np\s plus|ADV|s\1s", "exists e.(dort(e) & Subject(e,ada) & More(e))"),
    ("fr", rf"Ada|NPP|np {NE} dort|V|np\s plus|ADV|s\1s", f"-{does('dort', 'ada')}"),
    ("fr", rf"personne|PRO|np {NE} voit|V|(np\s)/np rien|PRO|np",
     f"-exists x y.{does('voit', 'x', 'Person(x) & Object(e,y) & ')}"),
    ("fr", rf"une|DET|np/n personne|NC|n {NE} voit|V|(np\s)/np rien|PRO|np",
     f"exists x.(personne(x) & -exists y.{does('voit', 'x', 'Object(e,y) & ')})"),
    ("fr", rf"rien|PRO|np {NE} dort|V|np\s et|CC|(s\s)/s rien|PRO|np {NE} va|V|np\s",
     f"-exists x.{does('dort', 'x')} & -exists x.{does('va', 'x')}"),
    ("nl", "smain(su:Ada/n hd:bellen/ww obj1:Bo/n svp:op/vz)", does("opbellen", "ada", "Object(e,bo) & ")),
    ("nl", "smain(su:Ada/n#1 hd:zijn/ww vc:ppart(su:#1 hd:komen/ww))", does("komen", "ada")),
    ("fr", r"un|DET|np/n chien|NC|n ne|ADV|(np\s)/(np\s) dort|V|np\s pas|ADV|s\1s .|PONCT|s\txt",
     f"exists x.(chien(x) & -{does('dort', 'x')})"),
    ("fr", r"Ada|NPP|np le|CLO|(np\s)/((np\s)/<1>[1]np) a|V|(np\s)/(np\s_ppart) vu|VPP|(np\s_ppart)/np",
     f"exists x.{does('vu', 'ada', 'Masculine(x) & Object(e,x) & ')}"),
    ("fr", r"chaque|DET|np/n livre|NC|n que|PROREL|(n\n)/(s/<1>[1]np) Ada|NPP|np lit|V|(np\s)/np "
     r"est|V|(np\s)/(n\n) bon|ADJ|n\n", f"all x.((livre(x) & {does('lit', 'ada', 'Object(e,x) & ')}) -> bon(x))"),
    ("fr", r"un|DET|np/n livre|NC|n écrit|VPP|(n\n)/pp_par par|P|pp_par/np Ada|NPP|np",
     "exists x.(livre(x) & exists e.(écrit(e) & Subject(e,ada) & Object(e,x)) & Mentioned(x))"),
    ("fr", r"il|CLS|np y|CLO|cl_y a|V|(cl_y\(np\s))/np un|DET|np/n chien|NC|n",
     "exists x e.(chien(x) & _a(e) & Object(e,x))"),
    ("nl", "smain(su:np(det:sommige/vnw mod:groot/adj hd:hond/n) hd:blaffen/ww mod:niet/bw)",
     f"exists x.(hond(x) & groot(x) & -{does('blaffen', 'x')})"),
    ("nl", "smain(su:np(det:elke/vnw hd:hond/n mod:rel(rhd:die/vnw#1 body:ssub(su:#1 hd:blaffen/ww))) hd:bijten/ww)",
     f"all x.((hond(x) & {does('blaffen', 'x')}) -> {does('bijten', 'x')})"),
    ("nl", "smain(su:Bo/n#1 hd:worden/ww vc:ppart(obj1:#1 mod:pp(hd:door/vz obj1:Ada/n) hd:zien/ww))",
     "exists e.(zien(e) & Subject(e,ada) & Object(e,bo))"),
    ("nl", "smain(su:mwu(mwp:Den/spec mwp:Haag/spec) hd:zijn/ww predc:np(det:geen/vnw hd:dorp/n))", "-dorp(den_haag)"),
    ("nl", "smain(su:conj(cnj:Ada/n cnj:Bo/n crd:of/vg cnj:Cas/n) hd:zingen/ww)",
     " | ".join(does("zingen", name) for name in ("ada", "bo", "cas"))),
    ("nl", "smain(su:conj(crd:zowel/bw cnj:Ada/n crd:als/vg cnj:Bo/n) hd:zingen/ww)",
     does("zingen", "ada", "Subject(e,bo) & ")),
    ("nl", "conj(cnj:smain(su:Ada/n hd:zien/ww#1 obj1:Bo/n) crd:en/vg cnj:smain(su:Bo/n hd:#1 obj1:Cas/n))",
     f"{does('zien', 'ada', 'Object(e,bo) & ')} & {does('zien', 'bo', 'Object(e,cas) & ')}"),
]  # fmt: skip


def timeless(formula):
    """Tense, number and the titles of propositions are left to `test_entailments.py`."""
    return Expression.fromstring(re.sub(r" & (Present|Past|Plural|Proposition)\([\w,]+\)", "", formula))


@pytest.mark.parametrize(("language", "analysis", "expected"), CASES)
def test_formula(language, analysis, expected):
    record = ANALYSES[language](analysis)
    add_meanings([record], language)
    found, wanted = timeless(record.readings[0].meaning), Expression.fromstring(expected)
    assert entails([found], wanted) and entails([wanted], found), record.readings[0].meaning
    check_record(record)


@pytest.mark.parametrize("name", bundled_lexicons())
def test_every_bundled_entry_has_the_type_of_its_pattern(name):
    lexicon = load_lexicon(name)
    assert f"{name}.meanings" in {rule.line.file for rules in lexicon.rules.values() for rule in rules}
    lexicon.check([f"{name}.meanings"])


def test_every_dutch_construction_has_a_closed_formula(dutch_bank):
    records = deepcopy(list(dutch_bank.values()))
    add_meanings(records, "nl")
    for record in records:
        formula = Expression.fromstring(record.readings[0].meaning)
        assert not formula.free() and "\\" not in str(formula), record.id


def test_any_word_is_a_constant_to_nltk():
    record = english(rf"x|NNP|N \|NN|(NP\NP)/NP all|NN|N e1|{TV} <b>&amp;|NN|N/N 3.5|CD|N/N -|NN|N")
    add_meanings([record], "en")
    formula = Expression.fromstring(record.readings[0].meaning)
    assert not formula.free() and all(symbol.name.isidentifier() for symbol in formula.predicates())
    assert {"_x", "_5c", "_e1", "_b__amp_", "_2d"} <= {
        symbol.name for symbol in formula.predicates() | formula.constants()
    }


@pytest.mark.parametrize(
    ("language", "atoms", "labels"),
    [
        ("en", "N NP PP S[dcl] S[pss] conj ,", ["/", "\\"]),
        ("fr", "n np pp_de s s_ppart cl_r txt", ["/", "\\", "*"]),
        ("nl", "n np vnw pp smain ppart inf ap mwp crd", ["", "su", "obj1", "mod", "cnj", "vc", "dp", "rhd_body"]),
        ("pl", "n np s inf adj pp mwp", ["", "nsubj", "obj", "obl", "conj", "invcase", "invcop", "advcl", "xcomp"]),
    ],
)
def test_every_word_has_a_formula_of_the_right_type_at_any_type(language, atoms, labels):
    """Entries are checked one by one, so this checks how they are put together."""
    lexicon, chance = load_lexicon(language), random.Random(1)

    def any_type(depth):
        if not depth or chance.random() < 0.25:
            return read_type(chance.choice(atoms.split()), lexicon.calculus)
        label, argument = chance.choice(labels), any_type(depth - 1)
        result = argument if chance.random() < 0.3 else any_type(depth - 1)
        if label == "*":
            return Product(argument, result)
        return Arrow(argument, result, "", label) if label in "/\\" else Arrow(argument, result, label)

    words = ["not", "pas", "niet", "or", "ou", "of", "is", "est", "zijn", "if", "si", "als", "qui", "word"]
    for _ in range(150):
        type_, pos = any_type(3), chance.choice(["VERB", "NOUN", "ADP", "PRON", "CCONJ", "PUNCT", "PROPN", None])
        formula = lexicon.formula(keys_of(Token(chance.choice(words), 0, 0, pos=pos)), type_)
        check_formula(replaced(formula, {Constant("@"): Constant("word")}), type_, lexicon.signature, {})
