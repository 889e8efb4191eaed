"""A grammar in XLE's notation: its configuration, its rules as automata, and its lexicon.

>>> grammar = read_grammar('''
... TOY ENGLISH CONFIG (1.0) ROOTCAT S. GOVERNABLERELATIONS SUBJ OBL?+. ----
... TOY ENGLISH RULES (1.0) S --> N: (^ SUBJ)=!; V. ----
... TOY ENGLISH LEXICON (1.0) Ada N * (^ PRED)='Ada'. sings V * (^ PRED)='sing<(^ SUBJ)>'. ----''')
>>> grammar.root, list(grammar.rules), sorted(grammar.governable)
('S', ['S'], ['SUBJ'])
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import translate
from pathlib import Path as FileName
from typing import NamedTuple

from lambent.bundle import language_files, language_table
from lambent.files import FilePath, name_of, read_text
from lambent.lfg.notation import regular, schemata
from lambent.lfg.notation.cursor import Definitions, Macro, read_macro
from lambent.lfg.notation.descriptions import DescriptionReader
from lambent.lfg.notation.marks import Ranking, read_ranking
from lambent.lfg.notation.regular import Regex, Symbol
from lambent.lfg.notation.schemata import DOWN, HEAD, Equation, Form, Path, Rewrite, Schemata, Uncertain
from lambent.lfg.notation.sections import Section, XleToken, read_sections
from lambent.logic.errors import LambentError, LimitError

MORPHOLOGY = "lfg/morphology.toml"  # the table of a language that brings one
MAX_DISJUNCTS = 256  # that a lexical rule may apply to

_LISTS = {"RULES": "RULES", "TEMPLATES": "TEMPLATES", "LEXICON": "LEXENTRIES"}
_SETTINGS = {
    *_LISTS.values(),
    *("ROOTCAT", "REPARSECAT", "FILES", "EPSILON", "MORPHOLOGY", "OPTIMALITYORDER"),
    *("GOVERNABLERELATIONS", "NONDISTRIBUTIVES"),
    # These change nothing in parsing.
    *("SEMANTICFUNCTIONS", "CHARACTERENCODING", "GRAMMARVERSION", "GENOPTIMALITYORDER", "EXTERNALATTRIBUTES"),
}
_USUAL_FUNCTIONS = ("SUBJ", "OBJ", "OBJ?+", "OBL", "OBL?+", "COMP", "XCOMP", "XCOMP-PRED", "PREDLINK")
_FIRST = Equation(Path("^", ("FIRST",)), Path(DOWN))


class Subentry(NamedTuple):
    """One category of a headword. An entry for a `stem` (morphcode XLE) applies to what the morphology finds."""

    category: str
    schemata: Schemata
    stem: bool = False


@dataclass(frozen=True, eq=False)
class LfgGrammar:
    """`pieces` are the categories that may be fragments, each with an annotation that makes it the FIRST."""

    root: str
    rules: dict[str, Regex]
    lexicon: dict[str, list[Subentry]]
    pieces: tuple[Symbol, ...]
    epsilon: str
    governable: frozenset[str]
    nondistributive: frozenset[str]
    ranking: Ranking
    language: str | None


def included_files(path: FilePath) -> tuple[FileName, ...]:
    """The FILES that the grammar in a file names."""
    return _included(path, read_sections(read_text(path), name_of(path)))


def _included(path: FilePath, sections: Iterable[Section]) -> tuple[FileName, ...]:
    names = _settings(sections, name_of(path)).get("FILES", [])[1:]
    for name in names:
        if not name.text.lower().endswith(".lfg"):
            name.fail(f"the name of an included file must end in .lfg: {name.text}")
    return tuple(FileName(path).parent / name.text for name in names)


def load_grammar(path: FilePath, included: Iterable[FilePath] | None = None) -> LfgGrammar:
    """The grammar in a file and in the FILES that it names, or in the copies of those that are `included`."""
    sections = _read(path)
    for file in _included(path, sections) if included is None else included:
        sections += _read(file)
    return _compile(sections, name_of(path))


def _read(path: FilePath) -> list[Section]:
    return list(read_sections(read_text(path), name_of(path)))


def read_grammar(text: str, name: str | None = None) -> LfgGrammar:
    """The grammar in `text`. This opens no file."""
    sections = list(read_sections(text, name))
    if files := _settings(sections, name).get("FILES", [])[1:]:
        files[0].fail("a grammar that is given as text cannot include FILES")
    return _compile(sections, name)


def _settings(sections: Iterable[Section], file: str | None) -> dict[str, list[XleToken]]:
    """The statements of the first configuration, by keyword."""
    config = next((section for section in sections if section.kind == "CONFIG"), None)
    if config is None:
        raise LambentError("the grammar has no section such as `TOY ENGLISH CONFIG (1.0)`", file)
    for keyword, *values in config.statements:
        if keyword.text.upper() not in _SETTINGS and values:
            keyword.refuse(f"the setting {keyword.text}")
    return {statement[0].text.upper(): statement for statement in config.statements}


def _chosen(sections: Sequence[Section], kind: str, settings: dict[str, list[XleToken]]) -> Iterator[Section]:
    """The sections of a kind that the configuration lists, in its order: a later one overrides an earlier one."""
    available = [section for section in sections if section.kind == kind]
    if _LISTS[kind] not in settings:
        yield from available
        return
    keyword, *values = settings[_LISTS[kind]]
    names = [token for token in values if token.kind == "name"]
    if len(names) % 2:
        keyword.fail(f"{keyword.text} lists sections as (VERSION LANGUAGE)")
    for version, language in zip(names[::2], names[1::2], strict=True):
        found = [s for s in available if version.text in ("all", s.version) and language.text in ("all", s.language)]
        if not found and "all" not in (version.text, language.text):
            version.fail(f"there is no section {version.text} {language.text} {kind}")
        yield from found


def _definitions(sections: Iterable[Section]) -> dict[str, list[XleToken]]:
    statements: dict[str, list[XleToken]] = {}
    for section in sections:
        own: dict[str, list[XleToken]] = {}
        for statement in section.statements:
            if earlier := own.get(name := statement[0].text):
                statement[0].fail(f"{name} is already defined in line {earlier[0].line}; use {{ | }} for alternatives")
            own[name] = statement
        statements |= own
    return statements


def _compile(sections: Sequence[Section], file: str | None) -> LfgGrammar:
    settings = _settings(sections, file)
    values = {key: [token.text for token in tokens[1:] if token.kind == "name"] for key, tokens in settings.items()}
    language = _language_with(values.get("MORPHOLOGY"))
    if values.get("MORPHOLOGY") and not language:
        settings["MORPHOLOGY"][0].refuse("any MORPHOLOGY but a bundled one")
    has_morphology, epsilon = bool(values.get("MORPHOLOGY")), (values.get("EPSILON") or ["e"])[0]

    templates = _definitions(_chosen(sections, "TEMPLATES", settings))
    statements = _definitions(_chosen(sections, "RULES", settings))
    bodies = {name: tokens for name, tokens in statements.items() if [t.text for t in tokens[1:2]] == ["-->"]}
    definitions = Definitions(
        {name: read_macro(tokens) for name, tokens in templates.items()},
        {name: read_macro(tokens) for name, tokens in statements.items() if name not in bodies},
    )
    rules = {name: _rule(tokens, definitions, epsilon) for name, tokens in bodies.items()}
    lexicon: dict[str, list[Subentry]] = {}
    for section in _chosen(sections, "LEXICON", settings):
        own: dict[str, list[Subentry]] = {}
        for statement in section.statements:
            own.setdefault(statement[0].text, []).extend(_entries(statement, definitions, has_morphology))
        lexicon |= own

    lexical = [entry.category for entries in lexicon.values() for entry in entries]
    for key in ("ROOTCAT", "REPARSECAT"):
        if values.get(key) and values[key][0] not in (*rules, *lexical):
            settings[key][0].fail(f"the {key} {values[key][0]} has no rule")
    if not values.get("ROOTCAT"):
        raise LambentError("the configuration names no ROOTCAT", file)
    if (fragments := (values.get("REPARSECAT") or [""])[0]) in rules:
        named = regular.symbols(rules.pop(fragments))
        pieces = [s for s in named if _FIRST in schemata.flattened(s.schemata) and s.name != "TOKEN"]
    else:
        pieces = [Symbol(category, (_FIRST,)) for category in rules]

    annotations = [symbol.schemata for regex in rules.values() for symbol in regular.symbols(regex)]
    attributes = _attributes([*annotations, *(entry.schemata for entries in lexicon.values() for entry in entries)])
    return LfgGrammar(
        root=values["ROOTCAT"][0],
        rules=rules,
        lexicon=lexicon,
        pieces=tuple(dict.fromkeys(pieces)),
        epsilon=epsilon,
        governable=_matching(values.get("GOVERNABLERELATIONS", _USUAL_FUNCTIONS), attributes),
        nondistributive=_matching(values.get("NONDISTRIBUTIVES", ()), attributes),
        ranking=read_ranking(settings.get("OPTIMALITYORDER", [])[1:]),
        language=language,
    )


def _language_with(morphology: list[str] | None) -> str | None:
    codes = (path.parent.parent.name for path in language_files(MORPHOLOGY))
    return next((code for code in codes if language_table(code, MORPHOLOGY)["name"] == morphology), None)


def _rule(statement: list[XleToken], definitions: Definitions, epsilon: str) -> Regex:
    """The right side of a rule, in which a daughter whose annotation lacks `!` is a head."""
    category, _, *body = statement
    wrapper: Macro | None = definitions.macros.get("METARULEMACRO")
    if wrapper:
        at, open_, close, begin, end = (category._replace(kind="mark", text=mark, touches=False) for mark in "@()[]")
        body = [at, open_, wrapper.name, category, category, begin, *body, end, close]

    def completed(symbol: Symbol) -> Symbol:
        own = _without_lexical_rules(symbol.schemata, category)
        mentioned = schemata.mentions(own, DOWN) or symbol.name == epsilon
        return Symbol(symbol.name, own if mentioned else (HEAD, *own))

    return regular.substituted(DescriptionReader(body, definitions).whole_regex(), completed)


def _entries(statement: list[XleToken], definitions: Definitions, has_morphology: bool) -> Iterator[Subentry]:
    """`headword CATEGORY MORPHCODE schemata; CATEGORY ...`"""
    headword, reader = statement[0], DescriptionReader(statement, definitions)
    reader.name("a headword")
    while True:
        if reader.sees("!", "=") or reader.token.text in ("ETC", "ONLY") or reader.token.text[:1] in ("+", "-"):
            reader.token.refuse("an edit entry (+, -, !, =, ETC, ONLY)")
        category = reader.name(f"a category for {headword.text}")
        stem = not reader.takes("*")
        if stem and reader.name(f"the morphcode * after {category}") != "XLE":
            headword.fail(f"expected the morphcode * after {category}")
        if stem and not has_morphology and headword.text != "-unknown":
            headword.refuse("the morphcode XLE in a grammar without a MORPHOLOGY")
        yield Subentry(category, _without_lexical_rules(reader.schemata(), headword), stem)
        if not reader.takes(";") or reader.sees(""):
            reader.expect("")
            return


def _without_lexical_rules(own: Schemata, place: XleToken) -> Schemata:
    if not any(isinstance(schema, Rewrite) for schema in schemata.flattened(own)):
        return own
    if schemata.count_disjuncts(own) > MAX_DISJUNCTS:
        raise LimitError(f"a lexical rule applies to more than {MAX_DISJUNCTS} disjuncts", place.file, place.line)
    return schemata.either([schemata.rewritten(disjunct) for disjunct in schemata.disjuncts(own)])


def _attributes(annotations: Iterable[Schemata]) -> set[str]:
    found: set[str] = set()
    for annotation in dict.fromkeys(annotations):
        for designator in schemata.designators(annotation):
            if isinstance(designator, Path):
                found.update(designator.attributes)
            elif isinstance(designator, Uncertain):
                found.update(symbol.name for symbol in regular.symbols(designator.path))
            elif isinstance(designator, Form):
                found.update(name for argument in designator.arguments for name in argument.attributes)
    return found


def _matching(patterns: Iterable[str], attributes: set[str]) -> frozenset[str]:
    """The attributes that fit a pattern such as `OBL-?+`, in which `?` is any character."""
    wildcards = [re.compile(translate(pattern.replace("?*", "*").replace("?+", "?*"))) for pattern in patterns]
    return frozenset(name for name in attributes if any(wildcard.match(name) for wildcard in wildcards))
