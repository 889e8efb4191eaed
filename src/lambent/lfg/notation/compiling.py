"""A grammar in XLE's notation: its configuration, its rules as regular expressions, and its lexicon.

>>> grammar = read_grammar('''
... TOY ENGLISH CONFIG (1.0) ROOTCAT S. GOVERNABLERELATIONS SUBJ OBL?+. ----
... TOY ENGLISH RULES (1.0) S --> N: (^ SUBJ)=!; V (PP). ----
... TOY ENGLISH LEXICON (1.0) Ada N * (^ PRED)='Ada'. sings V * (^ PRED)='sing<(^ SUBJ)>'. ----''')
>>> grammar.root, list(grammar.rules), sorted(grammar.governable), grammar.warnings
('S', ['S'], ['SUBJ'], ('line 3: the category PP has no rule and no word',))
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fnmatch import translate
from functools import cached_property, lru_cache
from pathlib import Path as FileName

from lambent.files import FilePath
from lambent.lfg.notation import regular, schemata
from lambent.lfg.notation.complex_categories import parts
from lambent.lfg.notation.configuration import Configuration, configure_file, configure_text
from lambent.lfg.notation.faults import Faults
from lambent.lfg.notation.headwords import Headwords, Subentry, read_lexicon
from lambent.lfg.notation.marks import Ranking, read_older_ranking, read_ranking
from lambent.lfg.notation.morphology_section import Transducers, bundled_language, read_transducers
from lambent.lfg.notation.regular import Regex, Symbol
from lambent.lfg.notation.reviewing import review_features, review_rules
from lambent.lfg.notation.rule_sections import RuleBook
from lambent.lfg.notation.schemata import (
    DOWN,
    Computed,
    Equation,
    Form,
    Path,
    Schema,
    Schemata,
    Sharing,
    Uncertain,
)
from lambent.lfg.notation.sections import XleToken
from lambent.logic.errors import LambentError

BASE = "_BASE"  # after the category of a stem or a tag
_USUAL_FUNCTIONS = ("SUBJ", "OBJ", "OBJ?+", "OBL", "OBL?+", "COMP", "XCOMP", "XCOMP-PRED", "PREDLINK")
_FIRST = Equation(Path("^", ("FIRST",)), Path(DOWN))


@dataclass(frozen=True, eq=False, repr=False)
class LfgGrammar:
    """`pieces` are the categories that may be fragments, each with an annotation that makes it the FIRST.

    Coherence is `local` if only its own PRED can govern the functions of an f-structure. A grammar `sees_tree` if its
    definitions use the c-structure. `places` has the lines of each rule's schemata, and under None its own.
    """

    root: str
    rules: dict[str, Regex]
    headwords: Headwords
    pieces: tuple[Symbol, ...]
    asks_for_fragments: bool
    epsilon: str
    attributes: frozenset[str]
    governable: frozenset[str]
    nondistributive: frozenset[str]
    local: bool
    sees_tree: bool
    ranking: Ranking
    language: str | None
    transducers: Transducers
    places: Mapping[str, Mapping[Schema | None, XleToken]]
    files: tuple[FileName, ...]
    warnings: tuple[str, ...]

    def __repr__(self) -> str:
        return f"<LFG grammar of {self.root}: {len(self.rules):,} rules, {len(self.lexicon):,} headwords>"

    @property
    def lexicon(self) -> dict[str, list[Subentry]]:
        return self.headwords.entries

    @cached_property
    def categories(self) -> list[str]:
        return list(dict.fromkeys([*self.rules, *(own.category for all_ in self.lexicon.values() for own in all_)]))


def load_grammar(path: FilePath, included: Iterable[FilePath] = (), analyser: FilePath | None = None) -> LfgGrammar:
    """The grammar in a file and in those that it names, for which copies may be `included`.

    An `analyser` is a transducer that takes the place of those in the MORPHOLOGY section.
    """
    return _compile(configure_file(path, Faults(), included), analyser)


def read_grammar(text: str, name: str | None = None) -> LfgGrammar:
    """The grammar in `text`. This opens no file."""
    return _compile(configure_text(text, name, Faults()))


@lru_cache(maxsize=1 << 10)
def is_sublexical(category: str | None) -> bool:
    return parts(category or "")[0].endswith(BASE)


def _compile(configuration: Configuration, analyser: FilePath | None = None) -> LfgGrammar:
    names, settings, faults = configuration.names, configuration.settings, configuration.faults
    if not names("ROOTCAT"):
        raise LambentError("the configuration names no ROOTCAT", configuration.name)
    root, reparse, epsilon = names("ROOTCAT")[0], "".join(names("REPARSECAT")[:1]), (names("EPSILON") or ["e"])[0]
    book = RuleBook(configuration)
    headwords = read_lexicon(configuration.chosen("LEXICON"), book.definitions, faults.warnings)
    book.compile([root, reparse], (own.place for all_ in headwords.entries.values() for own in all_ if own.place.inner))
    rules = book.rules
    _mark_sublexical(headwords.entries, {name for regex in rules.values() for name in regular.mentioned(regex)})
    entries = [entry for own in headwords.entries.values() for entry in own]
    language = bundled_language(configuration)
    transducers = Transducers() if language else read_transducers(configuration)
    review_rules(book, root, reparse, {epsilon, *(entry.category for entry in entries)})
    review_features(book, entries)
    warnings = faults.settle()

    pieces = _pieces(rules, reparse, root)
    symbols = [*pieces, *(symbol for regex in rules.values() for symbol in regular.symbols(regex))]
    described = dict.fromkeys([*(symbol.schemata for symbol in symbols), *(entry.schemata for entry in entries)])
    every = tuple(dict.fromkeys(schema for own in described for schema in schemata.flattened(own)))
    attributes = _attributes(every)
    if "OPTIMALITYRANKING" in settings:
        ranking = read_older_ranking(settings["OPTIMALITYRANKING"][1:])
    else:
        ranking = read_ranking(settings.get("OPTIMALITYORDER", [])[1:])
    functions = names("GOVERNABLERELATIONS") if "GOVERNABLERELATIONS" in settings else _USUAL_FUNCTIONS
    return LfgGrammar(
        root=root,
        rules=rules,
        headwords=headwords,
        pieces=pieces,
        asks_for_fragments=bool(reparse),
        epsilon=epsilon,
        attributes=attributes,
        governable=_matching(functions, attributes),
        nondistributive=_matching(names("NONDISTRIBUTIVES"), attributes),
        local=not any(map(_governs_afar, every)),
        sees_tree=any(schemata.asks_about_tree(own) for own in every if not isinstance(own, schemata.Constraint)),
        ranking=ranking,
        language=language,
        transducers=transducers._replace(first=((FileName(analyser),),), every=()) if analyser else transducers,
        places=book.places,
        files=tuple(dict.fromkeys(configuration.opened)),
        warnings=warnings,
    )


def _mark_sublexical(lexicon: dict[str, list[Subentry]], daughters: set[str]) -> None:
    """An entry for a stem has the category with _BASE, if a sublexical rule wants that. Otherwise it is a word."""
    for entries in lexicon.values():
        for place, entry in enumerate(entries):
            base = parts(entry.category)[0]
            if entry.stem and (sublexical := base + BASE + entry.category[len(base) :]) in daughters:
                entries[place] = entry._replace(category=sublexical)


def _pieces(rules: dict[str, Regex], reparse: str, root: str) -> tuple[Symbol, ...]:
    """The daughters of the REPARSECAT, whose own rule is then dropped unless the ROOTCAT needs it."""
    if reparse not in rules:
        return tuple(Symbol(category, (_FIRST,)) for category in rules)
    daughters = [symbol for symbol in regular.symbols(rules[reparse]) if symbol.name not in ("TOKEN", reparse)]
    firsts = [symbol for symbol in daughters if _FIRST in schemata.flattened(symbol.schemata)]
    if reparse != root and all(reparse not in regular.mentioned(own) for name, own in rules.items() if name != reparse):
        del rules[reparse]
    return tuple(dict.fromkeys(firsts or (Symbol(symbol.name, (_FIRST,)) for symbol in daughters)))


def _governs_afar(schema: Schema) -> bool:
    forms = (designator for designator in schemata.designators((schema,)) if isinstance(designator, Form))
    is_far = any(own.base or len(own.attributes) > 1 for form in forms for own in form.arguments)
    return isinstance(schema, Sharing) or (isinstance(schema, Equation) and is_far)


def _attributes(every: Schemata) -> frozenset[str]:
    """Where attributes are computed, any symbol may be one."""
    found, symbols, computes = set[str](), set[str](), False
    for designator in schemata.designators(every):
        if isinstance(designator, Path):
            found.update(designator.attributes)
        elif isinstance(designator, Uncertain):
            found.update(regular.mentioned(designator.path))
            computes |= any(isinstance(step, Computed) for step in regular.symbols(designator.path))
        elif isinstance(designator, Form):
            found.update(name for argument in designator.arguments for name in argument.attributes)
        elif isinstance(designator, str):
            symbols.add(designator)
    return frozenset(found | symbols if computes else found)


def _matching(patterns: Iterable[str], attributes: frozenset[str]) -> frozenset[str]:
    """The attributes that fit a pattern such as `OBL-?+`, in which `?` is any character."""
    wildcards = [re.compile(translate(pattern.replace("?*", "*").replace("?+", "?*"))) for pattern in patterns]
    return frozenset(name for name in attributes if any(wildcard.match(name) for wildcard in wildcards))
