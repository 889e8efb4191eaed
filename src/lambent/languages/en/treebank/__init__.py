"""The Penn Treebank's brackets, and CCGbank's conventions for English, which serve dependencies with Penn tags too."""

from lambent.extraction.ccg import extract as extract
from lambent.languages.en.treebank.brackets import from_brackets as from_brackets
from lambent.languages.en.treebank.conventions import CONVENTIONS as CONVENTIONS
