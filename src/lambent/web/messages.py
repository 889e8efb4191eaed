"""The requests and answers of the JSON API. Their descriptions are what its OpenAPI page shows."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from lambent.inference.verdicts import Verdict
from lambent.limits import MAX_READINGS
from lambent.record import Status
from lambent.search.query import Field as Searchable

MAX_TEXT = 10_000  # characters of a sentence, a sequent or a type
MAX_GRAMMAR = 200_000  # characters of a grammar or a logic
MAX_HITS = 500  # in one answer

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Source = Annotated[str, Field(max_length=MAX_GRAMMAR)]
_STATUS = "`proved` or, in LFG, `parsed` for a whole analysis, and `glued` for one that needed help"
_REASON = "Why there is no whole analysis, or why readings are left out"


def _example(**request: Any) -> ConfigDict:
    return ConfigDict(extra="forbid", json_schema_extra={"examples": [request]})


class About(BaseModel):
    languages: dict[str, str] = Field(description="The code and name of each model")
    entailment: list[str] = Field(description="The languages in which entailment is decided")
    logics: list[str] = Field(description="The bundled logics")
    banks: list[str] = Field(description="The banks that can be searched")
    fields: list[str] = Field(description="The fields of a query")
    examples: dict[str, list[dict[str, str]]] = Field(description="For each tool of the page, things to try")
    time_limit: float = Field(description="In seconds")


class Sentence(BaseModel):
    text: Text = Field(description="One sentence")
    lang: Text | None = Field(default=None, description="The code of a model; give either this or `grammar`")
    grammar: Source | None = Field(default=None, description="The text of a grammar")
    formalism: Literal["categorial", "lfg"] = Field(
        default="categorial", description="What `grammar` is written in; Grail's and NLTK's grammars are categorial"
    )


class Paragraph(Sentence):
    model_config = _example(text="Ada leest. Bob slaapt.", lang="nl")
    text: Text = Field(description="Running text")


class Parse(Sentence):
    model_config = _example(text="Ada sings", grammar="Ada : np\nsings : np\\s")
    nbest: int = Field(default=1, ge=1, le=MAX_READINGS, description="The most readings to give")
    goal: Text | None = Field(default=None, description="The type that the sentence must have")
    pins: dict[int, Text] = Field(default={}, description="Types that tokens must have, by their number from 0")
    meanings: bool | Text = Field(
        default=False,
        description="Whether to add meanings, if a lexicon suits the model; or a bundled lexicon's name",
    )
    scopes: int = Field(default=0, ge=0, le=MAX_READINGS, description="The most formulas of other scopes to give")
    discourse: bool = Field(default=False, description="Whether `text` is a paragraph, which gets one meaning")


class Types(Sentence):
    model_config = _example(text="fish", grammar="fish : n | np\\s", word=0)
    word: int = Field(ge=0, description="The number of a token, from 0")


class Alternative(BaseModel):
    type: str = Field(description="In ASCII, as a pin takes it")
    shown: str = Field(description="The same type, for people")
    probability: float = Field(description="From 0 to 1; in a grammar, all of a word's types are equally likely")


class Parsed(BaseModel):
    """The keys of every record. The manual's pages on records and on LFG have the others."""

    model_config = ConfigDict(extra="allow")
    id: str = Field(description="The sentence's number, or its name in a bank")
    text: str = Field(description="The sentence or the sequent")
    calculus: str = Field(description="The notation of its types")
    status: Status = Field(description=_STATUS)
    reason: str | None = Field(description=_REASON)
    tokens: list[dict[str, Any]] = Field(description="Each with its `form`, `start`, `end`, and perhaps `lemma`, `pos`")
    readings: list[dict[str, Any]] = Field(
        description="Best first, each with `goal`, `types`, `term`, `dependencies`, and perhaps `derivation`, "
        "`confidence`, `meaning`, `drs` and `scopes`; in LFG, with a c-structure and an f-structure"
    )


class Prove(BaseModel):
    model_config = _example(sequent="np, (np\\s)/np, np => s", logic="L")
    sequent: Text = Field(description="Formulas, `=>` and a goal")
    logic: Source = Field(default="NL", description="The name of a bundled logic, or the text of a logic file")
    nbest: int = Field(default=100, ge=1, le=MAX_READINGS, description="The most readings to give")


class Entail(BaseModel):
    model_config = _example(premise="Every dog barks. Fido is a dog.", hypothesis="Fido barks.")
    premise: Text = Field(description="One or more sentences")
    hypothesis: Text = Field(description="What may follow from them")
    lang: Text = Field(default="en", description="One of the languages under `entailment` in `/api/about`")
    same_scene: bool = Field(default=False, description="Whether both describe one picture")


class Ground(BaseModel):
    text: str = Field(description="The fact")
    source: str = Field(description="Where it comes from, such as WordNet")


class Judged(BaseModel):
    verdict: Verdict = Field(description="`neutral` if neither is proved; `undecided` if the prover ran out of steps")
    inconsistent: bool = Field(description="Whether the premises contradict each other, and so entail nothing")
    formulas: list[str] = Field(description="For a proof, the premises that it used, and last the hypothesis")
    facts: list[Ground] = Field(description="What else the proof used")
    unsupported: list[str] = Field(description="The words of the hypothesis that nothing can make true")
    situation: list[str] | None = Field(description="What holds where the premises are true and the hypothesis false")
    readings: str | None = Field(description="Which readings were used, if not the first")
    notes: list[str] = Field(description="What was missing")


class Fetch(BaseModel):
    model_config = _example(number=0)
    bank: Text | None = Field(default=None, description="The name of a bank; by default, the first")
    number: int = Field(ge=0, description="The `number` of a hit: its sentence's place in the bank, from 0")


class Draw(BaseModel):
    model_config = _example(prove={"sequent": "np => s/(np\\s)"}, kind="net")
    parse: Parse | None = Field(default=None, description="A request to `/api/parse`; give this, `prove` or `record`")
    prove: Prove | None = Field(default=None, description="A request to `/api/prove`")
    record: Fetch | None = Field(default=None, description="A request to `/api/record`")
    reading: int = Field(default=0, ge=0, description="The number of a reading, from 0; past the last, the last")
    kind: Text | None = Field(default=None, description="One of the answer's `kinds`; if it is not, the first of them")
    width: int | None = Field(
        default=None, ge=0, le=MAX_TEXT, description="Of `text` and `svg`, in characters; at 0 nothing is folded"
    )
    count: bool = Field(default=False, description="Whether a grammar or the prover counts the readings past `nbest`")


class Word(BaseModel):
    form: str = Field(description="The token")
    type: str | None = Field(default=None, description="Its type in ASCII, if it has one")
    shown: str | None = Field(default=None, description="The same type, for people")


class View(BaseModel):
    id: str = Field(description="That of the record")
    status: str = Field(description=_STATUS)
    reason: str | None = Field(description=_REASON)
    warnings: list[str] = Field(default=[], description="About a grammar that was read all the same")
    readings: int = Field(description="How many readings can be drawn")
    more: bool = Field(description="Whether they may be only the first")
    reading: int = Field(description="The one that is shown")
    words: list[Word] = Field(description="Each token with its type, in ASCII and as `shown` to people")
    typed: bool = Field(description="Whether words have types, as they do everywhere but in LFG")
    facts: dict[str, str] = Field(default={}, description="Such as the goal, the term and the meaning")
    kinds: list[str] = Field(description="What can be drawn")
    kind: str = Field(description="What is drawn")
    text: str = Field(default="", description="The picture for a terminal")
    svg: str = Field(default="", description="The picture as an image; empty if there is nothing to draw")
    latex: str = Field(default="", description="The picture as a whole document")


class Search(BaseModel):
    model_config = _example(query="?a -mod-> ?a", by="type", limit=3)
    bank: Text | None = Field(default=None, description="The name of a bank; by default, the first")
    query: Text = Field(description="As for `lambent search`")
    by: Searchable | None = Field(default=None, description="A field whose values are counted among the matches")
    skip: int = Field(default=0, ge=0, description="Lines of the concordance to leave out")
    limit: int = Field(default=20, ge=1, le=MAX_HITS, description="The most lines, and the most frequencies, to give")
    skip_values: int = Field(default=0, ge=0, description="Frequencies to leave out")


class Line(BaseModel):
    number: int = Field(description="The sentence's place in the bank, for `/api/record`")
    id: str = Field(description="The sentence's name")
    word: int | None = Field(description="The number of the token, unless the sentence matched as a whole")
    before: str = Field(description="The words before it")
    hit: str = Field(description="The token")
    after: str = Field(description="The words after it")
    type: str = Field(description="Its type, or the sentence's")


class Found(BaseModel):
    total: int = Field(description="The sentences in the bank")
    sentences: int = Field(description="The sentences that match")
    words: int = Field(description="The words that match")
    frequencies: list[tuple[str, int]] = Field(description="Values of the field `by`, with their counts")
    values: int = Field(description="How many values there are in all")
    hits: list[Line] = Field(description="Lines of the concordance")
    more: bool = Field(description="Whether further lines follow")


class Fault(BaseModel):
    detail: str = Field(description="The cause")
    line: int | None = Field(default=None, description="The line of the grammar or logic, if the fault lies in one")
