r"""A lexicon of meanings gives a λ-term to a word at a type. A user's entries are checked when the lexicon is read.

>>> from lambent.logic.notation import read_type
>>> from lambent.semantics.notation import show_formula
>>> lexicon = read_lexicon(r'''
... type np = e
... type s = t
... pos VERB : np -> s {\x.@(x)}
... ''')
>>> print(show_formula(lexicon.formula((("word", "sings"), ("pos", "verb")), read_type(r"np\s", "lambek"))))
\x.@(x)
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache, cached_property, lru_cache, partial
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from lambent.bundle import language_files, language_of
from lambent.files import FilePath, name_of, read_text
from lambent.logic.errors import LambentError, LimitError, located
from lambent.logic.types import MAX_TYPE_SIZE, Atom, Type, substituted
from lambent.logic.unification import variables
from lambent.record import Record, Token
from lambent.semantics.contexts import Context, Names, names_of
from lambent.semantics.entry_types import LOGICAL_TYPES, Use, check_formula
from lambent.semantics.formulas import THE_WORD, Formula, constants
from lambent.semantics.lexemes import Key, Lexeme, keys_of, symbol_of
from lambent.semantics.reader import ATOMS, ENTRIES, Declaration, read_declarations
from lambent.semantics.signature import Signature
from lambent.semantics.values import Meaning, Occurrence, allowance, compiled, read_back
from lambent.semantics.vocabulary import Vocabulary
from lambent.text.classes import classify
from lambent.text.words import folded

COMMON = "common"  # the lexicon whose constants build discourse representations
IDLE: Key = "define", "idle"  # the meaning of the other words of a `phrase`
_ANY_LANGUAGE = "ud"
_SUFFIX = ".meanings"


class Chosen(NamedTuple):
    meaning: Meaning
    key: Key


class _Rule:
    """A line with a formula. It is checked and compiled when it is first needed."""

    def __init__(self, line: Declaration, pattern: Type, formula: Formula, lexicon: "MeaningLexicon") -> None:
        self.line, self.pattern, self._formula, self._lexicon = line, pattern, formula, lexicon

    @cached_property
    def checked(self) -> tuple[Formula, list[Use]]:
        """A name such as `person` is a predicate where the definition of that name does not fit."""
        check, known = (
            partial(check_formula, self._formula, self.pattern, self._lexicon.signature),
            self._lexicon.definitions,
        )
        with _placed(self.line):
            try:
                return check(known)
            except LambentError:
                for constant in constants(self._formula):
                    with suppress(LambentError):
                        return check({name: type_ for name, type_ in known.items() if name != constant.name})
                raise

    @cached_property
    def build(self) -> Callable[..., Meaning]:
        formula, uses = self.checked
        return compiled(formula, [use.place for use in uses])


class MeaningLexicon:
    """Of two declarations that compete, the earlier one counts. `calculus` is what it is written for, if it says.

    It is `representational` if it includes `common`. Otherwise its terms are the formulas themselves.
    """

    def __init__(self, declarations: list[Declaration]) -> None:
        self.calculus = next((line.names[0] for line in declarations if line.kind == "calculus"), None)
        self._included = next((line.names[0] for line in declarations if line.kind == "include"), None)
        self.representational = self._included is not None
        self.signature, self._vocabulary = _signature(declarations), Vocabulary(declarations)
        self.definitions = _first_types(line for line in declarations if line.kind == "define")
        self.rules: dict[Key, list[_Rule]] = defaultdict(list)
        self._contexts: dict[str, list[tuple[int, tuple[Names, Context, Key]]]] = defaultdict(list)
        for number, line in enumerate(declarations):
            with _placed(line):
                self._add(line, number)
        self._classes = [name for kind, name in self.rules if kind == "class"]
        self._found, self._lexeme = lru_cache(1 << 16)(self._find), lru_cache(1 << 16)(self._look_up)
        self.choose = lru_cache(1 << 16)(self._choose)

    def lexeme(self, token: Token) -> Lexeme:
        return self._lexeme(token.form, token.lemma, token.pos, token.tag, token.classes)

    def formula(self, keys: Iterable[Key], type_: Type) -> Formula | None:
        """The normal form of the first entry for one of the keys that fits the type. `@` is still in it."""
        chosen = self.choose(tuple(keys), type_)
        return chosen and read_back(chosen.meaning(Occurrence((), THE_WORD.name, allowance())))

    def check(self, files: Iterable[str | None]) -> None:
        """`LambentError` unless every formula from these files has the type of its pattern."""
        rules = {rule for listed in self.rules.values() for rule in listed if rule.line.file in files}
        for rule in sorted(rules, key=lambda rule: rule.line.line):
            _ = rule.checked

    def _add(self, line: Declaration, number: int) -> None:
        if line.kind == "define" and (reserved := LOGICAL_TYPES.keys() & line.names):
            raise LambentError(f"{min(reserved)} belongs to the logic, and cannot be defined")
        if line.type is None or line.formula is None:
            return
        if line.kind == "case":
            for name in line.names:
                self.rules["define", name].append(_Rule(line, self._case(name, line.type), line.formula, self))
            return
        keys = [(line.kind, name if line.kind == "define" else folded(name)) for name in line.names]
        keys += [("context", str(number))] * bool(line.contexts)
        for context in line.contexts:
            others = [(other, IDLE) for other in context.neighbours() if line.kind == "phrase"]
            for row, key in [(context, keys[-1]), *others]:
                for name in row.word:
                    self._contexts[name].append((number, (row.cue(), row, key)))
        rule = _Rule(line, line.type, line.formula, self)
        for key in keys:
            self.rules[key].append(rule)

    def _case(self, name: str, instance: Type) -> Type:
        """The type of a definition, with `instance` for its variable."""
        if name not in self.definitions or len(found := variables(self.definitions[name])) != 1:
            raise LambentError(f"a case needs a definition with one variable, such as  define {name} : ?x -> ?x")
        return substituted(self.definitions[name], {found[0]: instance})

    def _look_up(self, form: str, lemma: str | None, pos: str | None, tag: str | None, own: tuple[str, ...]) -> Lexeme:
        token = Token(form, 0, 0, lemma, pos, tag, classes=own)
        if not own and self._included:  # a treebank's tokens, and those of older banks, have none
            classify([token], self._included)
        classes = self._vocabulary.classes(token)
        names = names_of(token, classes)
        keys = keys_of(token, [name for name in self._classes if name in classes] if classes else ())
        rows = [row for name in sorted(names & self._contexts.keys()) for row in self._contexts[name]]
        return Lexeme(
            keys=tuple(filter(self.rules.__contains__, keys)),
            contexts=[row for _, row in sorted(rows, key=itemgetter(0))],
            names=names,
            symbol=symbol_of(token),
            pos=pos or "",
            classes=classes,
            number=self._vocabulary.number(token),
        )

    def _choose(self, keys: tuple[Key, ...], type_: Type) -> Chosen | None:
        """The first entry for one of the keys that fits the type."""
        return next((Chosen(meaning, key) for key in keys if (meaning := self._found(key, type_))), None)

    def _find(self, key: Key, type_: Type) -> Meaning | None:
        """An entry is passed over if a definition in it has no case for the type."""
        if type_.size > MAX_TYPE_SIZE * 10:
            raise LimitError(f"the definition of {key[1]} does not come to an end")
        for rule in self.rules.get(key, ()):
            if (bindings := self.signature.match(rule.pattern, type_)) is None:
                continue
            meanings = []
            for use in rule.checked[1]:
                used = substituted(use.type, bindings) if bindings else use.type
                if (meaning := self._found(("define", use.name), used)) is None:
                    break
                meanings.append(meaning)
            else:
                return rule.build(*meanings)
        return None


@cache
def _bundled() -> dict[str, Path]:
    shared = sorted(Path(__file__).with_name("lexicons").glob(f"*{_SUFFIX}"))
    return {path.stem: path for path in [*language_files(f"*{_SUFFIX}"), *shared]}


def bundled_lexicons() -> list[str]:
    return sorted(_bundled())


def load_lexicon(source: FilePath) -> MeaningLexicon:
    """A bundled lexicon by its name, or the lexicon in a file. Any other language's code names `ud`."""
    if isinstance(source, str) and source.lower() in _bundled():
        return read_lexicon(f"include {source.lower()}")
    if not Path(source).exists():
        if isinstance(source, str) and re.fullmatch("[a-zA-Z]{2}", source):
            return read_lexicon(f"include {_ANY_LANGUAGE}")
        names = ", ".join(name for name in bundled_lexicons() if name != COMMON)
        raise LambentError(f"there is no such file, and the bundled lexicons are {names}", name_of(source))
    return read_lexicon(read_text(source), name_of(source))


def lexicon_for(record: Record) -> MeaningLexicon:
    """The bundled lexicon for the types of a record, by its scheme of annotation or else by its calculus."""
    if record.scheme:
        return load_lexicon(language_of(record.scheme) or _ANY_LANGUAGE)
    return next(own for own in map(load_lexicon, _bundled()) if own.calculus == record.calculus)


@lru_cache(maxsize=8)
def read_lexicon(text: str, file: str | None = None) -> MeaningLexicon:
    """`include` names a bundled lexicon, never a file. What a lexicon says itself comes before what it includes."""
    declarations, included = list(read_declarations(text, file)), set()
    for line in declarations:
        if line.kind == "include" and (name := line.names[0]) not in included:
            if name not in _bundled():
                raise LambentError(f"only {', '.join(bundled_lexicons())} can be included, not {name}", file, line.line)
            included.add(name)
            declarations += read_declarations(_bundled()[name].read_text("utf-8"), f"{name}{_SUFFIX}")
    if not any(line.kind in ENTRIES for line in declarations):
        raise LambentError(r"the lexicon has no entries; an entry is a line such as  dog : n {\x.dog(x)}", file)
    lexicon = MeaningLexicon(declarations)
    lexicon.check([file])
    return lexicon


def _signature(declarations: list[Declaration]) -> Signature:
    lines = [line for line in declarations if line.kind in ATOMS]
    signature = Signature(*(_first_types(line for line in lines if line.kind == kind) for kind in ATOMS))
    for line in lines:
        with _placed(line):
            for meaning in (signature.semantic(Atom(name)) for name in line.names):
                if meaning.size > MAX_TYPE_SIZE:
                    raise LimitError(f"the semantic type has more than {MAX_TYPE_SIZE:,} symbols")
                if variables(meaning):
                    raise LambentError("the type of an atom cannot have a variable")
    return signature


def _first_types(lines: Iterable[Declaration]) -> dict[str, Type]:
    types: dict[str, Type] = {}
    for line in lines:
        types |= {name: line.type for name in line.names if line.type and name not in types}
    return types


@contextmanager
def _placed(line: Declaration) -> Iterator[None]:
    with located(line.file, line.line):
        try:
            yield
        except RecursionError:
            raise LambentError("this is defined in terms of itself, or nested too deeply") from None
