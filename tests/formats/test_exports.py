"""Each format against its consumer. Those that are not installed are skipped."""

import json
import shutil
import subprocess
from importlib.util import find_spec
from xml.etree import ElementTree

import pytest
from formats import consumers, modal_logic
from given_analyses import dutch, english, french
from msgspec.structs import replace
from pictures.analyses import coordination, eggs, extraction

import lambent
from lambent.bank import encode_record
from lambent.calculi import CCG
from lambent.corpora.conllu import read_sentences
from lambent.corpora.sources import read_trees
from lambent.formats import grail_prolog
from lambent.formats.derivations import ccg_derivation
from lambent.formats.registry import FORMATS, entry, format_for, write
from lambent.logic.reduction import normalise
from lambent.logic.terms import App, Lam, Var, free_variables, map_parts, show_term
from lambent.record import Record, Token

IV, TV = r"VBZ|S[dcl]\NP", r"VBZ|(S[dcl]\NP)/NP"
ENGLISH = [
    rf"Ada|NNP|N ,|,|, who|WP|(NP\NP)/(S[dcl]/NP) Bo|NNP|N likes|{TV} ,|,|, sings|{IV} .|.|.",
    rf"Ada|NNP|N is|{TV} not|RB|(S\NP)\(S\NP) a|DT|NP[nb]/N dog|NN|N ,|,|, cat|NN|N or|CC|conj cow|NN|N",
    rf"l'été|NNP|N \o/|{TV} <b>&\"x\"</b>|JJ|N/N --%|JJ|N/N 😀|NN|N",
]
FRENCH = [
    r"Ada|NPP|np ne|ADV|(np\s)/(np\s) lit|V|(np\s)/np pas|ADV|s\1s le|DET|np/n livre|NC|n .|PONCT|s\txt",
    r"livre|NC|n que|PROREL|(n\n)/(s/<1>[1]np) Ada|NPP|np donne|V|((np\s)/pp_a)/np à|P|pp_a/np Bo|NPP|np",
    r"Ada|NPP|np le|CLO|(np\s)/((np\s)/<1>[1]np) a|V|(np\s)/(np\s_ppart) vu|VPP|(np\s_ppart)/np hier|ADV|s\1s",
]
EMPTY = Record(id="e", text=" ", calculus="ccg", status="empty")
REFUSED = Record(id="r", text="too\rlong */", calculus="ccg", status="refused", reason='a "reason"\n-- <&>')
NEEDS = {"lambeq": "lambeq", "auto": "depccg", "candc": "depccg", "jigg": "depccg", "conllu": "conllu"}
# Lines of the kinds that have broken other parsers. The second and the last but one are blank.
AWKWARD = [
    "Dit is een gewone zin.",
    "",
    "#taal is geen commentaar",
    "?!",
    "Twee  spaties\u00a0en een harde 👍🏽",
    "Haakjes (ja) [nee] {zo} a|b en/of c\\d",
    "50% & $3 <b>vet</b> ~x^2_y",
    "'s Avonds zei hij: “z'n cafe\u0301 is dicht”",
    "Zie https://example.org/a?b=1&c=2 " + "x" * 300,
    " \t ",
    "de van loopt en omdat groene het ,",
]


@pytest.fixture(scope="module")
def directional():
    return [*map(english, ENGLISH), coordination(), *map(french, FRENCH)]


def written(tmp_path, records, name):
    (path := tmp_path / f"out{FORMATS[name].suffix}").write_bytes(b"".join(write(records, name)))
    return path


def loaded(path, name):
    if name == "prolog" and not shutil.which("swipl"):
        pytest.skip("SWI-Prolog is not installed")
    if name in NEEDS and not find_spec(NEEDS[name]):
        pytest.skip(f"{NEEDS[name]} is not installed")
    return getattr(modal_logic if name == "aethel" else consumers, name)(path)


@pytest.mark.parametrize("name", ["conllu", "auto", "candc", "jigg", "prolog", "lambeq"])
def test_consumers_read_the_words_of_directional_proofs(name, directional, tmp_path):
    trees = loaded(written(tmp_path, [EMPTY, *directional, REFUSED], name), name)
    expected = [record.words for record in directional]
    if name == "auto":  # depccg drops backslashes
        expected = [[word.replace("\\", "") for word in words] for words in expected]
    if name == "lambeq":  # a diagram has no idle punctuation
        typed = (zip(record.words, record.readings[0].types, strict=True) for record in directional)
        expected = [[word for word, type_ in pairs if type_] for pairs in typed]
    assert trees == ([None, *expected, None] if name in ("conllu", "candc", "lambeq") else expected)


@pytest.mark.parametrize("name", ["conllu", "prolog", "aethel"])
def test_consumers_read_the_words_of_linear_proofs(name, dutch_bank, tmp_path):
    records = [*dutch_bank.values(), eggs(3)]
    assert loaded(written(tmp_path, records, name), name) == [record.words for record in records]


@pytest.mark.parametrize("language", ["nl", "fr", "en"])
@pytest.mark.parametrize("name", ["conllu", "auto", "candc", "jigg", "prolog", "lambeq", "aethel"])
def test_three_readings_of_awkward_lines_load(name, language, awkward, tmp_path):
    records = awkward[language]
    entries = [entry(record, number, name) for number, record in enumerate(records, 1)]
    whole = [record for record, (_, reasons) in zip(records, entries, strict=True) if not reasons]
    trees = [tree for tree in loaded(written(tmp_path, records, name), name) if tree is not None]
    assert sum(len(record.readings) for record in whole) <= len(trees) <= sum(len(r.readings) for r in records)
    holds = name in ("conllu", "prolog") or (name == "aethel") == (language == "nl")
    assert len(whole) >= 6 if holds else not trees


@pytest.fixture(scope="module")
def awkward():
    return {code: list(lambent.load(code).pipe(AWKWARD, nbest=3)) for code in ("nl", "fr", "en")}


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_three_readings_of_awkward_lines_compile_in_latex(awkward, tmp_path):
    path = written(tmp_path, [record for records in awkward.values() for record in records], "latex")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-draftmode", path.name]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True, timeout=300).returncode == 0


@pytest.mark.parametrize("name", ["lambeq", "aethel", "grail"])
def test_a_line_for_each_sentence_whatever_it_is(name, directional):
    records = [EMPTY, directional[0], eggs(), REFUSED, directional[-1]]
    lines = b"".join(write(records, name)).decode().split("\n")[:-1]
    held = {"lambeq": [1, 4], "aethel": [2], "grail": [4]}[name]
    assert [place for place, line in enumerate(lines) if line not in ("", "null")] == held and len(lines) == 5
    assert [place for place, record in enumerate(records) if not entry(record, 1, name)[1]] == held


def test_jigg_spans_are_unique_and_cover_their_tokens(directional):
    twice = replace(directional[3], readings=directional[3].readings * 2)
    first, second = ElementTree.fromstring(b"".join(write([REFUSED, twice], "jigg"))).iter("sentence")
    assert not len(first) and first.get("reason") == 'refused: a "reason" -- <&>'
    spans = {span.get("id"): span for span in second.iter("span")}
    assert len(spans) == len([*second.iter("span")]) and len(second.findall("ccg")) == 2
    for tree in second.iter("ccg"):
        root = spans[tree.get("root")]
        assert [root.get(key) for key in ("root", "begin", "end", "category")] == ["true", "0", "6", "S[dcl=true]"]
    assert {span.get("terminal") for span in spans.values()} - {None} == {it.get("id") for it in second.iter("token")}


def test_auto_is_read_back_as_the_same_derivation(directional, tmp_path):
    again = [record.readings[0].term for record in read_trees(written(tmp_path, directional[:2], "auto"))]
    assert again == [record.readings[0].term for record in directional[:2]]


def shortened(term):
    """η-normal form."""
    match term := map_parts(shortened, term):
        case Lam(index, _, App(function, Var(used))) if used == index and index not in free_variables(function):
            return function
    return term


@pytest.mark.parametrize("line", FRENCH)
def test_the_ccg_derivation_of_a_lambek_proof_has_its_term(line):
    record = french(line)
    derivation = ccg_derivation(record, record.readings[0])
    assert len(CCG.check(derivation)) == len(record.tokens)
    terms = CCG.term(derivation), record.readings[0].term
    assert len({show_term(normalise(shortened(normalise(term)))) for term in terms}) == 1


def test_lambeq_draws_a_relative_clause_whose_gap_is_not_last(tmp_path):
    record = english(r"books|NNS|N Ada|NNP|N gives|VBZ|((S[dcl]\NP)/PP)/NP to|IN|PP/NP Bo|NNP|N")
    path = written(tmp_path, [record], "lambeq")
    assert '"BX"' in path.read_text() and '"BTR"' not in path.read_text()
    assert loaded(path, "lambeq") == [record.words]


def test_a_lambek_proof_that_ccg_lacks_is_left_out():
    assert entry(extraction(), 1, "lambeq") == (
        b"null\n",
        ("this Lambek proof has a product, a non-logical rule or a missing functor, which CCG lacks",),
    )


@pytest.mark.parametrize("sequent", [r"np\s, np => s", "a*b => b*a", "a -> b, a => b", r"?x => ?x"])
def test_a_sequent_has_an_entry_in_every_format_and_a_reason_if_that_is_empty(sequent, caplog):
    record = lambent.prove(sequent, "LP")
    for name in ("conllu", "auto", "lambeq", "jigg", "candc", "prolog", "aethel", "grail"):
        caplog.clear()
        assert b"".join(write([record], name))
        assert len(caplog.messages) == len(entry(record, 1, name)[1])


def test_langpro_gets_a_unit_as_one_phrase_and_tokens_that_agree(dutch_bank):
    assert (
        b"(t(1, np~>smain) @ t(0, np)),\n [['Den', 'Haag'], ['groeit']])." in entry(dutch_bank["unit"], 1, "prolog")[0]
    )
    tokens = json.loads(b"".join(write([dutch_bank["unit"], EMPTY], "prolog-tokens")))
    assert [[token["t"] for token in listed] for listed in tokens.values()] == [["Den", "Haag", "groeit"], []]
    assert list(tokens) == ["1", "2"] and json.loads(b"".join(write([], "prolog-tokens"))) == {}


def test_aethel_gets_its_own_types_for_gaps():
    def pronoun(body):
        record = dutch(f"np(hd:eieren/n mod:rel(rhd:die/vnw#1 body:{body}))")
        return json.loads(entry(record, 1, "aethel")[0])["phrases"][1]["type"]

    assert pronoun("ssub(su:#1 hd:rollen/ww)") == "⟶ ◇relcl ⟶ ◇su NP SSUB □mod ⟶ NP NP"
    assert pronoun("ssub(su:Bo/n vc:inf(obj1:#1 hd:eten/ww) hd:wil/ww)").startswith("⟶ ◇relcl ⟶ ◇x □x ◇obj1 NP SSUB")


def test_conllu_keeps_written_tokens_spacing_and_types():
    record = french(r"prix|NC|n de|P|(n\n)/np le|DET|np/n pain|NC|n .|PONCT|n\txt")
    places = [(0, 4, None), (5, 7, "du"), (5, 7, "du"), (8, 12, None), (12, 13, None)]
    tokens = [Token(form, *place[:2], surface=place[2]) for form, place in zip(record.words, places, strict=True)]
    text = entry(replace(record, text="prix du pain.", tokens=tokens), 1, "conllu")[0].decode()
    [sentence] = read_sentences(text.splitlines(), "out.conllu")
    assert [(token.start, token.end, token.surface) for token in sentence.tokens] == places
    assert [(word.head, word.relation) for word in sentence.words] == [
        (-1, "root"),
        (0, "mod"),
        (3, "det"),
        (1, "arg2"),
        (0, "punct"),
    ]
    assert "\tSpaceAfter=No|Type=n\n" in text


def test_conllu_of_a_further_reading_is_a_tree_of_that_reading(dutch_bank):
    record = dutch_bank["transitive"]
    text = entry(replace(record, readings=record.readings * 2), 1, "conllu")[0].decode()
    first, second = read_sentences(text.splitlines(), "out.conllu")
    assert first.words == second.words and (first.id, second.id) == ("transitive", "transitive-reading2")


def test_conllu_has_the_plain_relations_of_a_dutch_graph():
    record = dutch("conj(cnj:smain(su:Ada/n hd:eet/ww#1 obj1:vis/n) crd:en/vg cnj:smain(su:Bo/n hd:#1 obj1:ei/n))")
    [sentence] = read_sentences(entry(record, 1, "conllu")[0].decode().splitlines(), "out.conllu")
    assert [word.relation for word in sentence.words] == ["su", "cnj", "obj1", "root", "su", "obj1"]


def bank_of(records):
    return b"".join(encode_record(record) + b"\n" for record in records)


@pytest.mark.parametrize("name", FORMATS)
def test_convert_writes_every_format_as_the_api_does(name, directional, command):
    records = [directional[0], EMPTY, eggs(), directional[-1]]
    result = command("convert", "-f", name, stdin=bank_of(records))
    if name.partition("-")[0] in ("xle", "fstructure", "cstructure", "fragments", "meanings", "glue"):
        assert (result.exit_code, result.stdout) == (1, "") and f"{name} is for LFG analyses" in result.stderr
    else:
        assert (result.exit_code, result.stdout_bytes) == (0, b"".join(write(records, name)))


def test_convert_says_what_it_leaves_out_and_goes_on(directional, command, tmp_path):
    forged = encode_record(directional[0]).replace(b'"rule":"ba"', b'"rule":"fa"')
    (bank := tmp_path / "bank.jsonl").write_bytes(
        bank_of([eggs()]) + forged + b"\n{broken\n" + bank_of(directional[:1])
    )
    result = command("convert", bank, "-f", "lambeq")
    assert [line and line["sentence"] for line in map(json.loads, result.stdout.splitlines())] == [None, None, None, 4]
    assert "sentence 1 is left out of lambeq: this format holds CCG" in result.stderr
    assert f"{bank}, line 2: the rule fa does not give" in result.stderr and f"{bank}, line 3" in result.stderr


def test_convert_numbers_sentences_across_batches_and_processes(directional, command, tmp_path):
    records = [directional[0], *[EMPTY] * 2400, directional[1]]
    command("convert", "-j", 2, "-o", tmp_path / "out.jigg.xml", stdin=bank_of(records))
    assert (tmp_path / "out.jigg.xml").read_bytes() == b"".join(write(records, "jigg"))


def test_convert_splits_into_whole_files(directional, command, tmp_path):
    command("convert", "-f", "latex", "--width", 0, "--split", tmp_path / "proofs", stdin=bank_of(directional[:2]))
    assert (tmp_path / "proofs/2.tex").read_bytes() == b"".join(write(directional[1:2], "latex", float("inf")))
    assert command("convert", "--split", tmp_path, stdin="").exit_code == 2


def test_convert_names_both_formats_of_a_wrong_file(command):
    assert "expected a bank of JSON records, but this is XML" in command("convert", stdin="<alpino_ds/>").stderr


def test_a_suffix_chooses_the_format():
    names = ["a.CONLLU", "a.pl.gz", "a.candc.xml", "a.jsonl", "a"]
    assert [*map(format_for, names)] == ["conllu", "prolog", "candc", "json", "json"]
    with pytest.raises(lambent.LambentError, match="--format jigg or --format candc"):
        format_for("a.xml")
    with pytest.raises(lambent.LambentError, match="SVG or LaTeX"):
        format_for("proof.PNG", "svg")


def test_ccg2lambda_gets_raised_types_and_commas_as_its_templates_spell_them():
    record = english(
        r"Well|UH|S/S ,|,|, Bo|NNP|N likes|VBZ|(S[dcl]\NP)/NP books|NNS|N "
        r"that|WDT|(NP\NP)/(S[dcl]/NP) Ada|NNP|N reads|VBZ|(S[dcl]\NP)/NP"
    )
    jigg, candc = (ElementTree.fromstring(b"".join(write([record], name))) for name in ("jigg", "candc"))
    assert {span.get("category") for span in jigg.iterfind(".//span[@rule='tr']")} == {r"S[X=true]/(S[X=true]\NP)"}
    assert jigg.find(".//span[@terminal='s0_1']").get("category") == "=true,"
    assert {rule.get("cat") for rule in candc.iterfind(".//rule[@type='tr']")} == {r"S[X]/(S[X]\NP)"}


def test_grail_gets_no_shorthand(tmp_path):
    (bank := tmp_path / "bank.txt").write_text(
        "l’|DET-DET:ART|np est|V-VER:pres|dr(0,dl(0,np,s),pass) vu|VPP-VER:pper|2|pass|0.5|passm|0.25", "utf-8"
    )
    [record] = read_trees(bank)
    line = b"l'|DET-DET:ART|1|np|1.0 est|V-VER:pres|1|dr(0,dl(0,np,s),dl(0,np,s_pass))|1.0 "
    line += b"vu|VPP-VER:pper|1|dl(0,np,s_pass)|0.75\n"
    assert entry(record, 1, "grail")[0] == line


@pytest.mark.skipif(not shutil.which("swipl"), reason="SWI-Prolog is not installed")
def test_prolog_reads_the_clauses_for_grail(awkward, tmp_path):
    (path := tmp_path / "out.pl").write_text(
        grail_prolog.HEADER + "".join(grail_prolog.entry(record, 1).text for record in awkward["fr"]), "utf-8"
    )
    goal = "forall(clause(sent(_, _), prob_parse(Items, _)), (length(Items, N), writeln(N)))"
    done = subprocess.run(["swipl", "-q", "-g", goal, "-t", "halt", path], capture_output=True, text=True, timeout=60)
    assert (done.stdout.split(), done.stderr) == ([str(len(r.tokens)) for r in awkward["fr"] if r.readings], "")


@pytest.mark.parametrize("language", ["nl", "fr", "en"])
def test_all_dependencies_in_conllu_are_reached_from_the_root(awkward, language):
    for sentence in pytest.importorskip("conllu").parse(b"".join(write(awkward[language], "conllu")).decode()):
        words, reached = [word for word in sentence if word["deps"]], {0}
        for _ in words:
            reached |= {word["id"] for word in words if any(head in reached for _, head in word["deps"])}
        assert len(reached) == len(words) + 1
