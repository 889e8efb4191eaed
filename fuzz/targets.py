"""Each reader, with its seeds and with the first use that the commands make of what it reads.

Reading may raise only a `LambentError` with a position. Using may raise any `LambentError`, and nothing else.
"""

import io
import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lambent import grammars, learning, lfg, load
from lambent.bank import decode_record, encode_record, read_bank
from lambent.calculi import CALCULI
from lambent.checking import check_record
from lambent.corpora import prolog, sources
from lambent.evaluation.suspects import find_suspects, lexicon_of
from lambent.extraction.extractors import calculi_of, extract_tree
from lambent.extraction.linear.tables import tables_of
from lambent.extraction.settings import Settings
from lambent.files import decode_lines
from lambent.formats import lfg as lfg_formats
from lambent.formats.registry import FORMATS, write
from lambent.lfg.gluing.conversion import UNIVERSAL, read_conversion
from lambent.lfg.xle import read_xle_text
from lambent.logic.errors import LambentError, LimitError
from lambent.logic.notation import read_type, show_type
from lambent.logic.postulates import read_logic, read_structure
from lambent.parsing.banks import extract_piece
from lambent.prover.sequents import read_sequent
from lambent.record import Record
from lambent.search.index import open_index
from lambent.search.matches import search
from lambent.search.query import FIELDS, read_query
from lambent.semantics.lexicon import read_lexicon
from lambent.semantics.notation import read_formula, show_formula
from lambent.semantics.sentences import add_meanings
from lambent.text.sentences import split_sentences
from lambent.text.tokeniser import Tokeniser
from lambent.training.targets import from_bank, manifest_for

SEEDS = Path(__file__).parent / "seeds"
TESTS = Path(__file__).parent.parent / "tests"
BANK = TESTS / "format1" / "bank.jsonl"
NAME = "input"
SENTENCE = "every cat sees Ada"
BUDGET = 2000
_SCRATCH = TemporaryDirectory()


class Target(NamedTuple):
    read: Callable
    use: Callable
    seeds: list[bytes]


def attempt(target, data):
    """Whether the reader took `data`. A fault of lambent's is raised."""
    try:
        value = target.read(data)
    except LambentError as error:
        # A limit that a whole line or text is past has no place within it.
        assert error.file or error.line or error.column or isinstance(error, LimitError), f"no position: {error}"
        str(error).encode()
        return False
    with suppress(LambentError):
        target.use(value)
    return True


def text(data):
    return "\n".join(decode_lines(io.BytesIO(data), NAME))


def saved(data):
    path = Path(_SCRATCH.name, NAME)
    path.write_bytes(data)
    return path


def files(*names):
    return [(SEEDS / name).read_bytes() for name in names]


def lines(name):
    return (SEEDS / name).read_bytes().splitlines()


def all_or_first_error(items):
    found = list(items)
    for error in (item for item in found if isinstance(item, LambentError)):
        raise error
    return found


def read_types(data):
    found = {}
    for calculus in CALCULI:
        try:
            found[calculus] = read_type(text(data), calculus)
        except LambentError as error:
            found[calculus] = error
    types = {calculus: type_ for calculus, type_ in found.items() if not isinstance(type_, LambentError)}
    return types or all_or_first_error(found.values())


def print_types(types):
    for calculus, type_ in types.items():
        for unicode in (False, True):
            with suppress(LimitError):
                assert read_type(show_type(type_, calculus, unicode), calculus) is type_, "it reads back as another"


def print_formula(formula):
    assert read_formula(show_formula(formula)) == formula, "it reads back as another"


def read_treebank(data):
    return [(piece, sources.read_piece(piece)) for piece in sources.pieces([saved(data)])]


def extract(trees):
    for piece, tree in trees:
        for calculus in [None] if isinstance(tree, Record) else [each.name for each in calculi_of(tree.scheme)]:
            certified(extract_piece(piece, Settings(calculus)))


def certified(record):
    """What lambent wrote must be read back, and pass."""
    try:
        check_record(decode_record(encode_record(record)))
    except LambentError as error:
        raise AssertionError(f"its own record is rejected: {error}") from error


def read_tables(data):
    try:
        tables_of("alpino", text(data))
    except LambentError as error:
        raise error.at(NAME) from None
    return Settings(tables=text(data))


def extract_with(settings):
    for tree in sources.read_trees(SEEDS / "alpino.xml"):
        certified(extract_tree(tree, settings))


def read_records(data):
    return list(read_bank(saved(data)))


def use_records(records):
    """`suspects`, `train` and `search` take records as they are; `convert` checks their proofs first."""
    with suppress(LambentError):
        list(find_suspects(lexicon_of(records)))
    with suppress(LambentError):
        if learnable := [record for record in records if record.readings or record.status == "tagged"]:
            from_bank(learnable, manifest_for(learnable, "und", None))
    with suppress(LambentError):
        bank = saved(b"\n".join(map(encode_record, records)))
        bank.with_suffix(".index").unlink(missing_ok=True)
        with closing(open_index(bank)) as index:
            look_at(search(index, "type:?a"))
    for record in records:
        check_record(record)
        for name in FORMATS:
            with suppress(LambentError):
                b"".join(write([record], name))
        add_meanings([record], {"linear": "nl", "lambek": "fr", "ccg": "en"}[record.calculus])


@cache
def index_of_bank():
    return open_index(BANK, Path(_SCRATCH.name, "bank.index"))


def look_at(matches):
    return [(hit.context, hit.type) for hit in matches.hits()], [matches.frequencies(field) for field in FIELDS]


def read_logic_and_prove(logic):
    certified(grammars.prove(r"n, (np\s)/1np, <1>[1]np => s", logic, 3, BUDGET))


def read_sequent_text(data):
    read_sequent(text(data))
    return text(data)


def give_meanings(lexicon):
    add_meanings([record for record in read_bank(BANK) if record.calculus == "ccg"][-3:], lexicon)


def learn(learner):
    for lexicon in islice(learner.lexicons(), 2):
        lexicon.grammar()


def show_analyses(analyses):
    for analysis in analyses:
        lfg_formats.to_json(analysis), lfg_formats.to_prolog(analysis), lfg_formats.draw(analysis).text()


def parse_lfg(grammar, conversion=None):
    show_analyses(
        [lfg.LfgParser(grammar, lfg.Options(nbest=3, budget=BUDGET, fragments=True), None, conversion)(SENTENCE)]
    )


@cache
def tokenisers():
    return [Tokeniser(code) for code in ("nl", "fr", "en", "pl")]


def tokenise(source):
    for tokeniser in tokenisers():
        for sentence in split_sentences(source.split("\n"), tokeniser):
            assert all(token.form and sentence[token.start : token.end] == token.form for token in tokeniser(sentence))


def in_folder(original, name):
    """The target that loads a copy of a model's folder in which one file is replaced."""

    def read(data):
        folder = shutil.copytree(original, Path(_SCRATCH.name, original.name), dirs_exist_ok=True)
        (folder / name).write_bytes(data)
        return load(model=folder)

    def use(parser):
        certified(parser.tag("Ada leest de boeken, en lacht."))
        certified(parser("Ada leest de boeken, en lacht."))

    return Target(read, use, [(original / name).read_bytes()])


def _grammar(*names):
    return Target(
        lambda data: grammars.read_grammar(text(data), NAME, BUDGET),
        lambda parser: certified(parser(SENTENCE)),
        files(*names),
    )


def _treebank(*names):
    return Target(read_treebank, extract, files(*names))


TARGETS = {
    "types": Target(read_types, print_types, lines("types.txt")),
    "structures": Target(lambda data: read_structure(text(data)), repr, lines("structures.txt")),
    "logics": Target(lambda data: read_logic(text(data), NAME), read_logic_and_prove, files("extraction.logic")),
    "sequents": Target(
        read_sequent_text, lambda sequent: certified(grammars.prove(sequent, "L", 3, BUDGET)), lines("sequents.txt")
    ),
    "grammars": _grammar("lambek.grammar", "ccg.grammar", "linear.grammar"),
    "nltk": _grammar("lexicon.nltk"),
    "samples": Target(lambda data: learning.learn(text(data).split("\n"), "NL", BUDGET), learn, files("sample.txt")),
    "formulas": Target(lambda data: read_formula(text(data)), print_formula, lines("formulas.txt")),
    "meanings": Target(lambda data: read_lexicon(text(data), NAME), give_meanings, files("toy.meanings")),
    "queries": Target(
        lambda data: read_query(text(data), "linear"),
        lambda query: look_at(search(index_of_bank(), query)),
        lines("queries.txt"),
    ),
    "prolog": Target(
        lambda data: all_or_first_error(term for _, term in prolog.read_clauses(text(data), NAME)),
        lambda terms: list(map(prolog.show_term, terms)),
        files("terms.pl"),
    ),
    "penn": _treebank("penn.mrg"),
    "french-brackets": _treebank("french.mrg"),
    "french-xml": _treebank("french.xml"),
    "alpino": _treebank("alpino.xml"),
    "conllu": _treebank("sentences.conllu"),
    "auto": _treebank("derivation.auto"),
    "categories": _treebank("categories.txt", "columns.pmb"),
    "grail": _treebank("grail.txt", "grail.pl"),
    "xle-grammars": Target(lambda data: lfg.read_grammar(text(data), NAME), parse_lfg, files("toy.lfg")),
    "xle-prolog": Target(
        lambda data: list(read_xle_text(text(data), NAME)),
        show_analyses,
        [(TESTS / "lfg" / "fragments.pl").read_bytes()],
    ),
    "conversions": Target(lambda data: read_conversion(saved(data)), repr, [UNIVERSAL.read_bytes()]),
    "tables": Target(read_tables, extract_with, files("tables.toml")),
    "records": Target(read_records, use_records, [line for line in BANK.read_bytes().splitlines() if len(line) < 2500]),
    "manifests": in_folder(BANK.with_name("model"), "model.json"),
    "taggers": in_folder(BANK.with_name("tagger"), "tagger.json"),
    "text": Target(text, tokenise, files("text.txt")),
}
