"""What the manual of a released version imports from inner modules is still there."""

from importlib import import_module

import pytest

RELEASED = """
corpora.conllu.Sentence corpora.french.grail.read_formula corpora.french.grail.show_formula corpora.penn.read_trees
corpora.sources.read_trees extraction.ccg.extract extraction.extractors.extract_tree extraction.settings.Settings
formats.auto.write_auto formats.lfg.draw formats.lfg.to_json formats.lfg.to_prolog formats.registry.entry
formats.registry.write grammars.read_grammar learning.samples.show_example lfg.Analysis lfg.LfgParser lfg.Options
lfg.bundled_grammar lfg.load lfg.load_grammar lfg.read_grammar lfg.xle.read_xle logic.brackets.with_diamonds
logic.checker.check_proof logic.notation.read_type logic.postulates.find_logic logic.proofs.proof_of
logic.terms.show_term parsing.backward.parser.parse_backward parsing.backward.typed_text.read_typed_text
parsing.combinatory.COSTS parsing.engine.Options parsing.rules.Rules run.Plan run.map_batches search.index.open_index
search.matches.search semantics.sentences.add_meanings tagging.polish.polish
"""


@pytest.mark.parametrize("path", RELEASED.split())
def test_a_released_name_is_where_it_was(path):
    module, _, name = path.rpartition(".")
    assert hasattr(import_module(f"lambent.{module}"), name)
