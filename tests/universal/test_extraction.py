"""Sentences are written as words `form/UPOS/head/relation`, with features after `|` and enhanced edges after `+`."""

import random

import pytest
from readings import graph_reading

from lambent.bank import decode_record, encode_record
from lambent.checking import check_record
from lambent.corpora.conllu import read_sentences
from lambent.corpora.graph import spaced_tokens
from lambent.corpora.sources import read_trees
from lambent.extraction.ancestry import crossing_words, lineage
from lambent.extraction.extractors import extract_tree
from lambent.extraction.linear.scheme import find_scheme
from lambent.extraction.linear.tables import tables_of
from lambent.extraction.settings import Settings
from lambent.logic.terms import show_term
from lambent.parsing.chart import Chart
from lambent.parsing.lambek.rules import LambekRules
from lambent.parsing.scores import Scores
from lambent.record import Arcs, Record

FEATURES = {"fin": "VerbForm=Fin", "inf": "VerbForm=Inf", "part": "VerbForm=Part", "rel": "PronType=Rel", "": "_"}
RELATIVE = "eggs/NOUN/0/root that/PRON/4/obj|rel hens/NOUN/4/nsubj lay/VERB/1/acl:relcl|fin"
PIED_PIPING = "barns/NOUN/0/root in/ADP/3/case which/PRON/5/obl|rel hens/NOUN/5/nsubj sleep/VERB/1/acl:relcl|fin"
AUXILIARY = "Ada/PROPN/3/nsubj has/AUX/3/aux|fin slept/VERB/0/root|part in/ADP/6/case a/DET/6/det barn/NOUN/3/obl"
COPULA = "Ada/PROPN/3/nsubj is/AUX/3/cop|fin rich/ADJ/0/root and/CCONJ/5/cc famous/ADJ/3/conj"
SHARED_SUBJECT = "Ada/PROPN/2/nsubj reads/VERB/0/root|fin and/CCONJ/4/cc laughs/VERB/2/conj|fin"
SHARED_OBJECT = "I/PRON/2/nsubj+4:nsubj buy/VERB/0/root|fin and/CCONJ/4/cc eat/VERB/2/conj|fin eggs/NOUN/2/obj+4:obj"
COMMA = "hens/NOUN/0/root ,/PUNCT/3/punct eggs/NOUN/1/conj"
CONTROL = "Ada/PROPN/2/nsubj+4:nsubj:xsubj wants/VERB/0/root|fin to/PART/4/mark sleep/VERB/2/xcomp|inf"
EXTRAPOSED = "a/DET/2/det hen/NOUN/3/nsubj came/VERB/0/root|fin with/ADP/5/case spots/NOUN/2/nmod"
CROSSING = "what/PRON/4/obj I/PRON/3/nsubj say/VERB/0/root|fin lays/VERB/3/ccomp|fin"
VERB_LAST = "dat/SCONJ/4/mark Ada/PROPN/4/nsubj vis/NOUN/4/obj gegeten/VERB/0/root|part heeft/AUX/4/aux|fin"


def tree(words):
    rows = []
    for number, word in enumerate(words.split(), 1):
        word, *edges = word.split("+")
        word, _, features = word.partition("|")
        form, upos, head, relation = word.split("/")
        enhanced = "|".join([f"{head}:{relation}", *edges]) if "+" in words else "_"
        rows.append(f"{number} {form} _ {upos} _ {FEATURES[features]} {head} {relation} {enhanced} _")
    return next(read_sentences(rows, "test.conllu"))


def extracted(source, calculus="linear", **settings):
    record = extract_tree(tree(source) if isinstance(source, str) else source, Settings(calculus, **settings))
    check_record(decode_record(encode_record(record)))
    return record


def basic_arcs(arcs):
    pairs = enumerate(zip(arcs.heads, arcs.labels, strict=True))
    return {(head, label, word) for word, (head, label) in pairs if head >= 0 and label != "punct"}


@pytest.mark.parametrize(
    ("words", "term", "form", "type_", "further"),
    [
        (RELATIVE, "that (λx1.lay x1 hens) eggs", "that", "(np -obj-> s) -invref-> np -acl:relcl-> np", []),
        (PIED_PIPING, "which (λx1.in x1 (sleep hens)) barns", "in", "np -invcase-> s -obl-> s", []),
        (AUXILIARY, "has (in (a barn) (slept Ada))", "has", "part -invaux-> s", []),
        (COPULA, "is (and rich famous) Ada", "is", "adj -invcop-> np -nsubj-> s", []),
        (SHARED_SUBJECT, "and reads laughs Ada", "laughs", "np -nsubj-> s", [(3, "nsubj", 0)]),
        (SHARED_OBJECT, "and buy eat eggs I", "eat", "np -obj-> np -nsubj-> s", [(3, "nsubj", 0), (3, "obj", 4)]),
        (COMMA, ", hens eggs", ",", "np -conj-> np -conj-> np", []),
        ("hens/NOUN/0/root eggs/NOUN/1/conj", "eggs hens", "eggs", "np -invconj-> np", []),
        (CONTROL, "wants (λx1.to (sleep x1)) Ada", "sleep", "np -nsubj:xsubj-> inf", [(3, "nsubj:xsubj", 0)]),
        (
            "eggs/NOUN/0/root+3:obj hens/NOUN/3/nsubj lay/VERB/1/acl:relcl|fin",
            "eggs (λx1.lay x1 hens)",
            "eggs",
            "(np -obj-> s) -acl:relcl-> np",
            [(2, "obj", 0)],
        ),
        (
            "old/ADJ/2/amod+4:amod hens/NOUN/0/root and/CCONJ/4/cc eggs/NOUN/2/conj",
            "old (and hens eggs)",
            "old",
            "np -amod-> np",
            [(3, "amod", 0)],
        ),
        (
            "Ada/X/2/nsubj eats/VERB/0/root|fin fish/X/2/obj and/CCONJ/5/cc Bo/X/2/conj eggs/X/5/orphan",
            "and (eats fish Ada) (Bo eggs)",
            "and",
            "s -conj-> s -conj-> s",
            [],
        ),
        ("upadek/NOUN/0/root miasta/NOUN/1/obl:arg", "upadek miasta", "upadek", "obl -obl:arg-> np", []),
        ("Den/PROPN/0/root Haag/PROPN/1/flat:name", "Den Haag", "Haag", "mwp", []),
        (EXTRAPOSED, "came (a (with spots hen))", "with", "np -invcase-> n -nmod-> n", []),
        (CROSSING, "say (lays what) I", "say", "s -ccomp-> np -nsubj-> s", []),
        ("!/PUNCT/0/root !/PUNCT/1/punct", "!", "!", "punct", []),
    ],
)
def test_a_linear_proof_gives_back_the_arcs(words, term, form, type_, further):
    record = extracted(words)
    (reading,) = record.readings
    assert show_term(reading.term, record.words) == term
    assert str(reading.types[record.words.index(form)]) == type_
    assert set(reading.dependencies) == basic_arcs(record.graph) | set(further)
    assert record.graph.extra == further


def test_a_controller_may_itself_be_understood():
    words = (
        "I/PRON/2/nsubj make/VERB/0/root|fin Bo/X/2/obj+4:nsubj+5:nsubj try/VERB/2/xcomp|inf singing/VERB/4/xcomp|inf"
    )
    assert extracted(words).graph.extra == [(3, "nsubj", 2), (4, "nsubj", 2)]


def test_tables_can_make_a_modifier_an_argument():
    record = extracted(AUXILIARY, tables='modifiers = ["amod"]')
    assert str(record.readings[0].types[2]) == "pp -obl-> np -nsubj-> part"


@pytest.mark.parametrize(
    ("words", "types"),
    [
        (RELATIVE, r"np (np\np)/(s/<1>[1]np) np (np\s)/np"),
        (PIED_PIPING, r"np ((np\np)/s)/np np np np\s"),
        (AUXILIARY, r"np (np\s)/(np\s_ppart) np\s_ppart (s\1s)/np np/n n"),
        (COPULA, r"np (np\s)/ap ap (ap\ap)/ap ap"),
        (SHARED_SUBJECT, r"np np\s ((np\s)\(np\s))/(np\s) np\s"),
        (SHARED_OBJECT, r"np (np\s)/np (((np\s)/np)\((np\s)/np))/((np\s)/np) (np\s)/np np"),
        (COMMA, r"np (np\np)/np np"),
        (EXTRAPOSED, r"np/n n np\s (s\1s)/np np"),
        (VERB_LAST, r"s/s np np np\(np\s_ppart) (np\s_ppart)\(np\s)"),
    ],
)
def test_lambek_formulas_follow_word_order_and_the_chart_can_use_them(words, types):
    record = extracted(words, "lambek")
    supertags = [token.supertags[0][0] for token in record.tokens]
    assert " ".join(map(str, supertags)) == types
    assert list(Chart(LambekRules()).search(Scores.given(supertags)))


@pytest.mark.parametrize("calculus", ["lambek", "ccg"])
def test_a_directional_calculus_names_the_arc_that_it_cannot_follow(calculus):
    record = extracted("eggs/NOUN/4/obj I/PRON/3/nsubj see/VERB/0/root|fin hens/NOUN/2/acl", calculus)
    assert (record.status, record.reason) == ("failed", "an argument's arc crosses another")


def test_a_chain_of_modifiers_does_not_explode():
    words = " ".join(f"very/ADV/{number}/advmod" for number in range(100))
    assert max(type_.size for type_ in extracted(words).readings[0].types) < 200
    assert extracted(words, "lambek").status == "refused"


def test_many_large_formulas_are_refused():
    words = " ".join(f"very/ADV/{min(number, 11)}/advmod" for number in range(400))
    assert "limit of 1,000,000 symbols" in extracted(words, "lambek").reason


@pytest.mark.parametrize("calculus", ["lambek", "ccg"])
def test_a_scrambled_tree_is_given_up(calculus):
    order = random.Random(0).sample(range(1, 201), 200)
    heads = dict(zip(order, [0, *order], strict=False))
    assert extracted(" ".join(f"very/ADV/{heads[word]}/advmod" for word in sorted(order)), calculus).reason == (
        "too many arcs cross"
    )


def test_crossing_arcs_are_those_of_the_definition():
    chance = random.Random(2)
    for _ in range(300):
        heads = random_arcs(chance).heads
        crossing = [
            word
            for word, head in enumerate(heads)
            if head >= 0 and any(head not in lineage(heads, other) for other in range(*sorted((word, head))))
        ]
        shortest = min(crossing, key=lambda word: abs(word - heads[word]), default=None)
        assert next(crossing_words(range(len(heads)), heads.__getitem__), None) == shortest


def random_arcs(chance):
    relations = "nsubj obj xcomp ccomp conj conj conj cc case det aux cop mark acl:relcl amod obl punct fixed orphan hd"
    relations = relations.split()
    order = chance.sample(range(length := chance.randint(1, 10)), length)
    heads = [-1] * length
    for place in range(1, length):
        heads[order[place]] = order[chance.randrange(place)]
    extra = [
        (chance.randrange(length), chance.choice(["nsubj", "obj", *relations[:: chance.choice([1, 99])]]), word)
        for word in chance.choices(order, k=chance.choice([0, 3, 12]))
    ]
    categories = chance.choices(["", "", "s", "inf", "rel"], k=length)
    return Arcs(heads, chance.choices(relations, k=length), categories, extra)


def test_whatever_a_parser_predicts_has_a_linear_proof():
    chance = random.Random(0)
    for _ in range(2000):
        arcs = random_arcs(chance)
        text, tokens = spaced_tokens(chance.choices("abcde,", k=len(arcs.heads)))
        for token in tokens:
            token.pos = "PUNCT" if token.form == "," else chance.choice(["NOUN", "VERB", "ADJ", None])
        reading = graph_reading(find_scheme("ud"), arcs, tokens, tables_of("ud"))
        check_record(Record(id="1", text=text, calculus="linear", status="proved", tokens=tokens, readings=[reading]))


def test_any_tree_has_a_lambek_proof_or_a_reason():
    chance, statuses = random.Random(1), set()
    for _ in range(500):
        arcs = random_arcs(chance)
        words = [
            f"{chance.choice('abc,')}/{chance.choice(['NOUN', 'VERB', 'AUX'])}/{head + 1}/{label}"
            f"|{chance.choice(list(FEATURES))}"
            for head, label in zip(arcs.heads, arcs.labels, strict=True)
        ]
        statuses.add(extracted(" ".join(words), "lambek").status)
    assert statuses == {"proved", "failed"}


@pytest.mark.parametrize("name", ["en/ud-ewt", "fr/ud-sequoia", "nl/ud-alpino", "pl/ud-lfg"])
def test_a_treebank_is_proved_and_its_stored_graph_gives_the_same_proof(corpora, name):
    wanted = found = 0
    for _, source in zip(range(300), read_trees(corpora / name / "dev.conllu.gz"), strict=False):
        record = extracted(source)
        assert (
            graph_reading(find_scheme("ud"), record.graph, record.tokens, tables_of("ud")).types
            == record.readings[0].types
        )
        wanted += len(basic_arcs(record.graph))
        found += len(basic_arcs(record.graph).intersection(record.readings[0].dependencies))
    assert found >= 0.999 * wanted
