import pytest
import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers

SPECIAL = {"xlm-roberta": ["<s>", "<pad>", "</s>", "<unk>"], "bert": ["[CLS]", "[PAD]", "[SEP]", "[UNK]"]}


@pytest.fixture(autouse=True)
def _own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("LAMBENT_CACHE", str(tmp_path / "cache"))


@pytest.fixture(scope="session")
def make_encoder(dutch_bank, tmp_path_factory):
    """Make a folder with a random encoder that knows the invented Dutch words, and splits words at hyphens."""

    def make(kind="xlm-roberta", places=514):
        folder = tmp_path_factory.mktemp("encoder")
        words = [*SPECIAL[kind], *sorted({word for record in dutch_bank.values() for word in record.words})]
        pieces = Tokenizer(models.WordLevel({word: number for number, word in enumerate(words)}, words[3]))
        pieces.pre_tokenizer = pre_tokenizers.Split("-", "removed")
        pieces.save(str(folder / "tokenizer.json"))
        sizes = {"hidden_size": 48, "intermediate_size": 64, "num_hidden_layers": 3, "num_attention_heads": 2}
        torch.manual_seed(1)
        config = transformers.AutoConfig.for_model(
            kind, vocab_size=len(words), max_position_embeddings=places, initializer_range=0.2, **sizes
        )
        transformers.AutoModel.from_config(config).save_pretrained(folder)
        return folder

    return make
