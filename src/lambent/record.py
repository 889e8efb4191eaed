"""The record: all that lambent has to say about one sentence.

>>> Record(id="1", text="Ada", calculus="linear", status="tagged", tokens=[Token("Ada", 0, 3)]).words
['Ada']
"""

from importlib import import_module
from typing import Any, Literal

from msgspec import UNSET, Struct, UnsetType

from lambent.logic.proofs import Proof
from lambent.logic.terms import Term, show_term
from lambent.logic.types import CalculusName, Type

FORMAT = 2
PUNCTUATION = "PUNCT"  # the part of speech of a mark
FORMULA = "formula"  # the tag of the tokens of a sequent
Dependency = tuple[int, str, int]  # head, label, dependent
Status = Literal["proved", "parsed", "glued", "failed", "undecided", "tagged", "empty", "error", "refused"]


class Token(Struct, gc=False, omit_defaults=True):
    """A word or punctuation mark, at `text[start:end]`. `pos` is a UPOS tag, and `tag` the treebank's own.

    Where one written token holds several words (`du` for `de le`), each has its offsets and names it as `surface`.
    `classes` are the facts about the word that its type does not show, such as `subject-control`.
    """

    form: str
    start: int
    end: int
    lemma: str | None = None
    pos: str | None = None
    tag: str | None = None
    surface: str | None = None
    supertags: list[tuple[Type | None, float]] | None = None
    classes: tuple[str, ...] = ()


def is_word(form: str) -> bool:
    """Whether a token is more than punctuation, and so must have a type."""
    return form.isalnum() or any(map(str.isalnum, form))


class Reading(Struct, gc=False, omit_defaults=True):
    """One checked analysis. `score` is a log probability, or 0 where nothing was guessed.

    `confidence` is a model's probability that all the dependencies are right. `drs` is the discourse representation
    that `meaning` is read off, and `scopes` are the formulas of other scopes.
    """

    score: float
    goal: Type
    types: list[Type | None]
    term: Term
    dependencies: list[Dependency]
    derivation: Proof | None = None
    confidence: float | None = None
    meaning: str | None = None
    drs: Any = None
    scopes: tuple[str, ...] = ()

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        """What Jupyter shows. A reading does not know its words, so token 3 is `w3`."""
        types = ", ".join(f"w{index}: {type_}" for index, type_ in enumerate(self.types) if type_)
        printer.text(f"{types} ⊢ {show_term(self.term)}: {self.goal}" + f"\n  {self.meaning}" * bool(self.meaning))


class Arcs(Struct, gc=False, omit_defaults=True):
    """A sentence graph as one decision a word: what a network learns from a bank and predicts for new text.

    `heads` form a tree, with -1 for the root. `labels` name those arcs and `categories` the phrase that each word
    heads. `extra` holds the further roles of shared words.
    """

    heads: list[int]
    labels: list[str] = []
    categories: list[str] = []
    extra: list[Dependency] = []


class Record(Struct, kw_only=True):
    """`scheme` names the annotation of `graph`, and `logic` what derivations are checked in.

    `modifiers` lists the labels of modifier arrows, if tables other than the bundled ones made the proof. `shallow`
    dependencies, those of format 1, make no use of word classes. `rejected` counts the proofs that the checker did not
    pass, and `guessed` lists the tokens whose meaning no entry gave. The record of a discourse has `sentences` in
    place of tokens and readings, and a `meaning` and a `drs` across them.
    """

    format: int = FORMAT
    id: str
    text: str
    calculus: CalculusName
    status: Status
    reason: str | None = None
    tokens: list[Token] = []
    readings: list[Reading] = []
    graph: Arcs | UnsetType = UNSET
    language: str | UnsetType = UNSET
    scheme: str | UnsetType = UNSET
    logic: str | UnsetType = UNSET
    modifiers: list[str] | UnsetType = UNSET
    shallow: bool | UnsetType = UNSET
    rejected: int | UnsetType = UNSET
    guessed: list[int] | UnsetType = UNSET
    sentences: "list[Record] | UnsetType" = UNSET
    meaning: str | UnsetType = UNSET
    drs: Any = UNSET

    @property
    def words(self) -> list[str]:
        return [token.form for token in self.tokens]

    def _repr_svg_(self) -> str:
        """Jupyter draws a record. Pictures are a layer above this one, so they are imported only then."""
        return str(import_module("lambent.formats.pictures.writers").record_svg(self))
