"""The requests and answers of the JSON API. Their descriptions are what its OpenAPI page shows."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from lambent.limits import MAX_READINGS
from lambent.search.query import Field as Searchable

MAX_TEXT = 10_000  # characters of a sentence, a sequent or a type
MAX_GRAMMAR = 200_000  # characters of a grammar or a logic
MAX_HITS = 500  # in one answer

Text = Annotated[str, Field(max_length=MAX_TEXT)]
Source = Annotated[str, Field(max_length=MAX_GRAMMAR)]


def _example(**request: Any) -> ConfigDict:
    return ConfigDict(extra="forbid", json_schema_extra={"examples": [request]})


class About(BaseModel):
    languages: dict[str, str] = Field(description="The code and name of each model")
    logics: list[str] = Field(description="The bundled logics")
    banks: list[str] = Field(description="The banks that can be searched")
    fields: list[str] = Field(description="The fields of a query")
    examples: dict[str, list[dict[str, str]]] = Field(description="For each tool of the page, things to try")
    time_limit: float = Field(description="In seconds")


class Sentence(BaseModel):
    text: Text = Field(description="One sentence")
    lang: Text | None = Field(default=None, description="The code of a model; give either this or `grammar`")
    grammar: Source | None = Field(default=None, description="The text of a grammar")
    formalism: Literal["categorial", "lfg"] = Field(default="categorial", description="What `grammar` is written in")


class Parse(Sentence):
    model_config = _example(text="Ada sings", grammar="Ada : np\nsings : np\\s")
    nbest: int = Field(default=1, ge=1, le=MAX_READINGS, description="The most readings to give")
    goal: Text | None = Field(default=None, description="The type that the sentence must have")
    pins: dict[int, Text] = Field(default={}, description="Types that tokens must have, by their number from 0")


class Types(Sentence):
    model_config = _example(text="fish", grammar="fish : n | np\\s", word=0)
    word: int = Field(ge=0, description="The number of a token, from 0")


class Alternative(BaseModel):
    type: str
    shown: str
    probability: float


class Prove(BaseModel):
    model_config = _example(sequent="np, (np\\s)/np, np => s", logic="L")
    sequent: Text = Field(description="Formulas, `=>` and a goal")
    logic: Source = Field(default="NL", description="The name of a bundled logic, or the text of a logic file")
    nbest: int = Field(default=100, ge=1, le=MAX_READINGS, description="The most readings to give")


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
    width: int | None = Field(default=None, ge=0, le=MAX_TEXT, description="In characters; at 0 nothing is folded")


class Word(BaseModel):
    form: str
    type: str | None = None
    shown: str | None = None


class View(BaseModel):
    status: str
    reason: str | None
    readings: int = Field(description="How many readings there are; with none, there is no picture")
    reading: int = Field(description="The one that is shown")
    words: list[Word] = Field(description="Each token with its type, in ASCII and as `shown` to people")
    typed: bool = Field(description="Whether words have types, as they do everywhere but in LFG")
    facts: dict[str, str] = Field(default={}, description="Such as the goal and the term")
    kinds: list[str] = Field(description="What can be drawn")
    kind: str = Field(description="What is drawn")
    text: str = Field(default="", description="The picture for a terminal")
    svg: str = Field(default="", description="The picture as an image")
    latex: str = Field(default="", description="The picture as a whole document")


class Search(BaseModel):
    model_config = _example(query="?a -mod-> ?a", by="type", limit=3)
    bank: Text | None = Field(default=None, description="The name of a bank; by default, the first")
    query: Text = Field(description="As for `lambent search`")
    by: Searchable | None = Field(default=None, description="A field whose values are counted among the matches")
    skip: int = Field(default=0, ge=0, description="Lines of the concordance to leave out")
    limit: int = Field(default=20, ge=1, le=MAX_HITS, description="The most lines, and the most frequencies, to give")


class Line(BaseModel):
    number: int
    id: str
    word: int | None
    before: str
    hit: str
    after: str
    type: str


class Found(BaseModel):
    total: int = Field(description="The sentences in the bank")
    sentences: int = Field(description="The sentences that match")
    words: int = Field(description="The words that match")
    frequencies: list[tuple[str, int]] = Field(description="Values of the field `by`, with their counts")
    hits: list[Line] = Field(description="Lines of the concordance")
    more: bool = Field(description="Whether further lines follow")


class Fault(BaseModel):
    detail: str = Field(description="The cause")
