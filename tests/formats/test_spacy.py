import pytest

spacy = pytest.importorskip("spacy")

GRAMMAR = "Ada, Bo : np\nsings : np\\s\nsees : (np\\s)/np\n"


@pytest.fixture
def nlp(tmp_path):
    (grammar := tmp_path / "toy.grammar").write_text(GRAMMAR)
    (lexicon := tmp_path / "toy.meanings").write_text(
        "type np = e\ntype s = t\ndefault : np {@}\ndefault : np -> s {@}"
    )
    pipeline = spacy.blank("en")
    pipeline.add_pipe("lambent", config={"grammar": str(grammar), "meanings": str(lexicon)})
    return pipeline


def test_sentences_and_tokens_get_their_analyses(nlp):
    doc = nlp("Ada sees  Bo. Bo sings. Ada Bo.")
    assert [record.status for record in doc._.records] == ["proved", "proved", "failed"]
    assert [token._.supertag for token in doc[:8]] == ["np", r"(np\s)/np", None, "np", None, "np", r"np\s", None]
    assert [sentence._.meaning for sentence in doc.sents] == [None, "sings(bo)", None]
    assert doc[6:7]._.record.text == "Bo sings."


def test_a_pipe_gives_what_single_calls_give_and_documents_can_be_stored(nlp, tmp_path):
    texts = ["Bo sings.", "", " ", "Ada sings. Bo sings."]
    docs = list(nlp.pipe(texts))
    assert [doc._.records for doc in docs] == [nlp(text)._.records for text in texts]
    assert spacy.tokens.Doc(nlp.vocab).from_bytes(docs[3].to_bytes())._.records == docs[3]._.records
    nlp.to_disk(tmp_path / "saved")
    assert spacy.load(tmp_path / "saved")("Bo sings.")._.records == docs[0]._.records


def test_the_language_of_the_pipeline_chooses_the_model():
    pipeline = spacy.blank("nl")
    pipeline.add_pipe("lambent")
    assert [token._.supertag for token in pipeline("Ada leest boeken.")][1] == "np -obj1-> np -su-> smain"
