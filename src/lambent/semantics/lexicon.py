r"""A lexicon of meanings gives a formula to a word at a type. Every entry is checked when the lexicon is read.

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

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from lambent.files import FilePath, name_of, read_text
from lambent.logic.errors import LambentError, LimitError, located
from lambent.logic.types import MAX_TYPE_SIZE, Atom, Type, substituted
from lambent.logic.unification import variables
from lambent.record import Token
from lambent.semantics.contexts import Context
from lambent.semantics.formulas import Formula, normal_form, replaced
from lambent.semantics.inference import LOGICAL_TYPES, Use, check_formula
from lambent.semantics.reader import ATOMS, ENTRIES, Declaration, read_declarations
from lambent.semantics.signature import Signature
from lambent.text.words import folded

Key = tuple[str, str]  # the kind of an entry, and the word, lemma, tag, rule or definition that it is for
MAX_USES = 2000  # of definitions, in the meaning of one word
_BUNDLED, _SUFFIX = files("lambent.semantics") / "lexicons", ".meanings"


class _Entry(NamedTuple):
    pattern: Type
    formula: Formula
    uses: list[Use]


class Lexicon:
    """Of two declarations that compete, the earlier one counts. `calculus` is what it is written for, if it says."""

    def __init__(self, declarations: list[Declaration]) -> None:
        self.calculus = next((line.names[0] for line in declarations if line.kind == "calculus"), None)
        self.signature = _signature(declarations)
        self._entries: dict[Key, list[_Entry]] = defaultdict(list)
        self._contexts: dict[str, list[tuple[Context, Key]]] = defaultdict(list)
        self._definitions = _first_types(line for line in declarations if line.kind == "define")
        for line in declarations:
            with _placed(line):
                self._add(line)
        self._found = lru_cache(1 << 16)(self._find)
        self._uses_left = 0

    def keys_in_context(self, tokens: Sequence[Token], index: int) -> list[Key]:
        """The keys of the `context` entries that fit a token where it stands."""
        contexts = self._contexts.get(folded(tokens[index].form), ())
        return [key for context, key in contexts if context.fits(tokens, index)]

    def formula(self, keys: Iterable[Key], type_: Type) -> Formula | None:
        """The normal form of the first entry for one of the keys that fits the type. `@` is still in it."""
        self._uses_left = MAX_USES
        return next(filter(None, (self._found(key, type_) for key in keys if key in self._entries)), None)

    def _add(self, line: Declaration) -> None:
        if line.kind == "define" and (reserved := LOGICAL_TYPES.keys() & line.names):
            raise LambentError(f"{min(reserved)} belongs to the logic, and cannot be defined")
        if line.type is None or line.formula is None:
            return
        if line.kind == "case":
            for name in line.names:
                self._entries["define", name].append(self._entry(self._case(name, line.type), line.formula))
            return
        keys = [(line.kind, name if line.kind == "define" else folded(name)) for name in line.names]
        for number, context in enumerate(line.contexts, len(self._entries)):
            keys.append(("context", str(number)))
            for word in context.word:
                self._contexts[word].append((context, keys[-1]))
        entry = self._entry(line.type, line.formula)
        for key in keys:
            self._entries[key].append(entry)

    def _entry(self, pattern: Type, formula: Formula) -> _Entry:
        return _Entry(pattern, *check_formula(formula, pattern, self.signature, self._definitions))

    def _case(self, name: str, instance: Type) -> Type:
        """The type of a definition, with `instance` for its variable."""
        if name not in self._definitions or len(found := variables(self._definitions[name])) != 1:
            raise LambentError(f"a case needs a definition with one variable, such as  define {name} : ?x -> ?x")
        return substituted(self._definitions[name], {found[0]: instance})

    def _find(self, key: Key, type_: Type) -> Formula | None:
        """An entry is passed over if a definition in it has no case for the type."""
        self._uses_left -= 1
        if self._uses_left < 0 or type_.size > MAX_TYPE_SIZE * 10:
            raise LimitError(f"the definition of {key[1]} does not come to an end")
        for pattern, formula, uses in self._entries.get(key, ()):
            if (bindings := self.signature.match(pattern, type_)) is None:
                continue
            values = {}
            for use in uses:
                if (value := self._found(("define", use.name), substituted(use.type, bindings))) is None:
                    break
                values[use.place] = value
            else:
                return normal_form(replaced(formula, values))
        return None


def bundled_lexicons() -> list[str]:
    return sorted(entry.name.removesuffix(_SUFFIX) for entry in _BUNDLED.iterdir())


def load_lexicon(source: FilePath) -> Lexicon:
    """A bundled lexicon by its name, or the lexicon in a file."""
    if isinstance(source, str) and source.lower() in bundled_lexicons():
        return read_lexicon(f"include {source}")
    if not Path(source).exists():
        raise LambentError("there is no such file, and the bundled lexicons are nl, fr and en", name_of(source))
    return read_lexicon(read_text(source), name_of(source))


@lru_cache(maxsize=8)
def read_lexicon(text: str, file: str | None = None) -> Lexicon:
    """`include` names a bundled lexicon, never a file. What a lexicon says itself comes before what it includes."""
    declarations, included = list(read_declarations(text, file)), set()
    for line in declarations:
        if line.kind == "include" and (name := line.names[0]) not in included:
            if name not in bundled_lexicons():
                raise LambentError(f"only {', '.join(bundled_lexicons())} can be included, not {name}", file, line.line)
            included.add(name)
            declarations += read_declarations((_BUNDLED / f"{name}{_SUFFIX}").read_text("utf-8"), f"{name}{_SUFFIX}")
    if not any(line.kind in ENTRIES for line in declarations):
        raise LambentError(r"the lexicon has no entries; an entry is a line such as  dog : n {\x.dog(x)}", file)
    return Lexicon(declarations)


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
