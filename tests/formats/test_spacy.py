import pickle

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


def test_analyses_follow_their_sentences_into_parts_and_wholes(nlp):
    doc = nlp("Ada sings. Bo sings.  Bo sees Ada.")
    parts = [sentence.as_doc(copy_user_data=True) for sentence in doc.sents]
    assert [part._.records for part in parts] == [[record] for record in doc._.records]
    assert parts[1][:]._.meaning == "sings(bo)"
    assert doc[1:4].as_doc(copy_user_data=True)._.records == []
    whole = spacy.tokens.Doc.from_docs([parts[1], parts[0], nlp("Bo sings.")])
    assert [sentence._.meaning for sentence in whole.sents] == ["sings(bo)", "sings(ada)", "sings(bo)"]


def test_what_a_spawned_process_is_sent_can_be_pickled(nlp):
    sent = nlp.get_pipe("lambent"), spacy.tokens.underscore.Underscore.get_state()
    component, _ = pickle.loads(pickle.dumps(sent))
    assert component(nlp.make_doc("Bo sings."))[:]._.meaning == "sings(bo)"
