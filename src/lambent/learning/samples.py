r"""A sample is a list of term-labelled strings, one to a line: `term : words`, and `=> goal` if that is not `s`.

A part of the term may have a type, as in `Mary^np`. `the@2` is the second `the` of the sentence.

>>> example = read_example(r"who(\x.sees(x)(Ada))(man) : man who Ada sees => n")
>>> example.constants, example.pattern.places
(('who', 'sees', 'Ada', 'man'), ((1,), (3,), (2,), (0,)))
"""

import re
from collections import Counter
from collections.abc import Mapping

from msgspec import Struct

from lambent.limits import MAX_TOKENS
from lambent.logic.errors import LambentError, LimitError
from lambent.logic.notation import scan_type, show_type
from lambent.logic.proofs import Proof
from lambent.logic.scanner import Scanner
from lambent.logic.terms import App, Lam, Rule, Term, Var, Word, apply, map_parts, spine
from lambent.logic.types import MAX_TYPE_SIZE, Arrow, Atom, Box, Diamond, Type, Variable, subformulas, substituted
from lambent.logic.unification import variables
from lambent.record import is_word
from lambent.text.cleaning import clean_word
from lambent.text.words import QUOTED, quoted, scan_word

DEFAULT_GOAL = Atom("s")
UNKNOWN = Variable("")  # the type in every `Lam` of a sample


class Pattern(Struct, frozen=True, cache_hash=True):
    """All of an example but the spelling of its words. Examples with one pattern have the same proofs.

    The term numbers its words from the left, and `places` gives the positions in the sentence that each may have.
    An example from a bank has its one most general `proof`, and numbers its words as the sentence does.
    """

    term: Term
    places: tuple[tuple[int, ...], ...]
    annotations: tuple[tuple[Term, Type], ...]
    goal: Type
    proof: Proof | None = None


class Example(Struct, frozen=True):
    """`words` are in the order of the sentence and `constants` in that of the term."""

    words: tuple[str, ...]
    constants: tuple[str, ...]
    pattern: Pattern
    line: int = 0


_CONSTANT = re.compile(r'(?!λ)[^\s()\\.,:^@"#]+')
_WORD = re.compile(r'(?!"\S*")(?:(?!=>|⇒)[^\s#])+')
_NUMBER, _LAMBDA, _GOAL = re.compile(r"@([0-9]{1,9})"), re.compile(r"[\\λ]"), re.compile("=>|⇒")
_TO, _FROM, _END = re.compile("->|→"), re.compile("<-|←"), re.compile(r"[),:]|$")
_TYPE_NAME = re.compile(r"(\??)([^\W\d][\w']*)")


def sample_word(form: str) -> str:
    """A word as a lexicon holds it."""
    return "_".join(clean_word(form).split()) or form


def read_example(text: str, line: int = 0) -> Example:
    scanner = Scanner(text)
    reader = _TermReader(scanner)
    term = reader.term({})
    scanner.expect(":", "':' and the sentence")
    words = []
    while scanner.peek(_WORD) or scanner.peek(QUOTED):
        words.append(sample_word(scan_word(scanner, _WORD)))
    goal = scan_type(scanner, "lambek") if scanner.take(_GOAL) else DEFAULT_GOAL
    scanner.finish()
    if goal.size > MAX_TYPE_SIZE or not all(map(_may_be_in_goal, subformulas(goal))):
        raise LambentError("a goal is a small type made of atoms, slashes, diamonds and boxes")
    places = _places(reader.constants, words)
    ranks = {position: rank for rank, position in enumerate(sorted(set().union(*places)))}
    places = tuple(tuple(ranks[position] for position in choice) for choice in places)
    pattern = Pattern(term, places, tuple(reader.annotations), as_given(goal))
    return Example(tuple(words[place] for place in ranks), tuple(name for name, _ in reader.constants), pattern, line)


def as_given(goal: Type) -> Type:
    """A goal whose open features stay as they are written: they are not for the learner to fill in."""
    return substituted(goal, {variable: Atom(f"?{variable.name}") for variable in variables(goal)})


def _may_be_in_goal(type_: Type) -> bool:
    return isinstance(type_, Atom | Diamond | Box) or (isinstance(type_, Arrow) and bool(type_.direction))


def _places(constants: list[tuple[str, int | None]], words: list[str]) -> tuple[tuple[int, ...], ...]:
    """Where each word of the term may stand. A repeated word without a number may be any that no number claims.

    Punctuation that the term lacks is left out: of one mark, the later occurrences.
    """
    positions: dict[str, list[int]] = {}
    for position, word in enumerate(words):
        positions.setdefault(word, []).append(position)
    used = Counter(word for word, _ in constants)
    words_only = filter(is_word, positions)
    faults = [f"{word} is in the term but not in the sentence" for word in used if word not in positions]
    faults += [f"{word} is in the sentence but not in the term" for word in words_only if word not in used]
    if faults:
        raise LambentError(f"the words of the term and the sentence differ: {'; '.join(faults)}")
    for word, times in used.items():
        if times > len(positions[word]) or (times < len(positions[word]) and is_word(word)):
            cause = "the term is not linear" if times > len(positions[word]) else "the words differ"
            raise LambentError(
                f"{cause}: {word} occurs {times}× in the term and {len(positions[word])}× in the sentence"
            )
    claimed = Counter(constant for constant in constants if constant[1] is not None)
    for (word, number), times in claimed.items():
        if not 1 <= (number or 0) <= len(positions[word]):
            raise LambentError(f"the sentence has no {word}@{number}")
        if times > 1:
            raise LambentError(f"the term is not linear: {word}@{number} is used more than once")
    unnumbered = Counter(word for word, number in constants if number is None)
    free = {
        word: [place for rank, place in enumerate(positions[word], 1) if (word, rank) not in claimed][:times]
        for word, times in unnumbered.items()
    }
    return tuple((positions[word][number - 1],) if number else tuple(free[word]) for word, number in constants)


class _TermReader:
    """Application is `f(a)(b)`, `f(a, b)` or `f a b`. The body of a λ reaches as far as it can."""

    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.constants: list[tuple[str, int | None]] = []
        self.annotations: list[tuple[Term, Type]] = []
        self.used: list[bool] = []  # for each variable

    def term(self, scope: dict[str, int]) -> Term:
        with self.scanner.nested():
            term = self.operand(scope)
            while not self.scanner.peek(_END):
                term = App(term, self.operand(scope))
            return term

    def operand(self, scope: dict[str, int]) -> Term:
        scanner = self.scanner
        if scanner.take(_LAMBDA):
            return self.abstraction(scope)
        if scanner.take("("):
            term = self.term(scope)
            scanner.expect(")", "')'")
        else:
            term = self.leaf(scope)
        while scanner.text.startswith("(", self.annotate(term)):
            scanner.take("(")
            term = apply(term, *scanner.listed(lambda: self.term(scope)))
            scanner.expect(")", "')'")
        return term

    def abstraction(self, scope: dict[str, int]) -> Term:
        name, index = self.scanner.expect(_CONSTANT, "a variable")[0], len(self.used)
        self.used.append(False)
        self.annotate(Var(index))
        inner = {**scope, name: index}
        with self.scanner.nested():
            body = self.term(inner) if self.scanner.take(".") else self.abstraction(inner)
        if not self.used[index]:
            raise LambentError(f"the term is not linear: the variable {name} is not used")
        return Lam(index, UNKNOWN, body)

    def leaf(self, scope: dict[str, int]) -> Term:
        scanner = self.scanner
        bare = not scanner.peek(QUOTED)
        name = scan_word(scanner, _CONSTANT)
        if number := _NUMBER.match(scanner.text, scanner.position):
            scanner.position = number.end()
        elif bare and name in scope:
            if self.used[scope[name]]:
                raise LambentError(f"the term is not linear: the variable {name} is used more than once")
            self.used[scope[name]] = True
            return Var(scope[name])
        if len(self.constants) + len(self.used) >= 2 * MAX_TOKENS or len(self.constants) >= MAX_TOKENS:
            raise LimitError(f"the term is longer than the limit of {MAX_TOKENS} words")
        self.constants.append((sample_word(name), int(number[1]) if number else None))
        return Word(len(self.constants) - 1)

    def annotate(self, term: Term) -> int:
        """Read the type of a term if it has one, and say where the term ends."""
        if self.scanner.text.startswith("^", self.scanner.position):
            self.scanner.take("^")
            self.annotations.append((term, self.type_operand()))
        return self.scanner.position

    def type_operand(self) -> Type:
        """An atom, a variable, or in brackets a function type: `a -> b`, or `b <- a`."""
        scanner = self.scanner
        if not scanner.take("("):
            mark, name = scanner.expect(_TYPE_NAME, "a type, such as np or (np -> s)").groups()
            return Variable(f"written {name}") if mark else Atom(name)
        with scanner.nested():
            types = [self.type_operand()]
            sign = _FROM if scanner.peek(_FROM) else _TO
            while scanner.take(sign):
                types.append(self.type_operand())
        type_, *arguments = types if sign is _FROM else types[::-1]
        for argument in arguments:
            type_ = Arrow(argument, type_)
        if type_.size > MAX_TYPE_SIZE:
            scanner.fail(f"the type is larger than the limit of {MAX_TYPE_SIZE} atoms and arrows")
        scanner.expect(")", "')': a type in a term has only the arrows -> or <-")
        return type_


def show_example(term: Term, words: list[str], goal: Type = DEFAULT_GOAL) -> str:
    """The line for a term whose words are numbered by their position, as in a record. Rules leave no trace."""
    words = list(map(sample_word, words))
    sentence = " ".join(quoted(word, _WORD) for word in words)
    names = [quoted(word, _CONSTANT) for word in words]
    for position, word in enumerate(words):
        if words.count(word) > 1 or re.fullmatch(r"x\d+", word):
            names[position] += f"@{words[: position + 1].count(word)}"
    return f"{show_recipe(term, names)} : {sentence}" + (
        "" if goal is DEFAULT_GOAL else f" => {show_type(goal, 'lambek')}"
    )


def show_recipe(term: Term, names: list[str]) -> str:
    functor, arguments = spine(term)
    if isinstance(functor, Word | Var):
        head = names[functor.index] if isinstance(functor, Word) else f"x{functor.index}"
    elif isinstance(functor, Rule):
        return show_recipe(apply(functor.body, *arguments), names)
    elif isinstance(functor, Lam):
        head = f"\\x{functor.index}.{show_recipe(functor.body, names)}"
        head = f"({head})" if arguments else head
    else:
        raise LambentError("a sample has only application and abstraction: products are learnt only from a bank")
    return head + "".join(f"({show_recipe(argument, names)})" for argument in arguments)


def renamed(term: Term, numbers: Mapping[int, int] | range) -> Term:
    """A term as a sample has it: with other numbers for its words, and without the types of its variables."""
    if isinstance(term, Word):
        return Word(numbers[term.index])
    if isinstance(term, Lam):
        return Lam(term.index, UNKNOWN, renamed(term.body, numbers))
    return map_parts(lambda part: renamed(part, numbers), term)
