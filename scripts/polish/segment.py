"""Tokenise Polish sentences, one a line, as `lambent lfg` does. Reads standard input and writes standard output."""

from lambent.files import read_lines
from lambent.languages.pl.lfg.morfeusz import Morphology
from lambent.text.tokeniser import Tokeniser

if __name__ == "__main__":
    morphology, tokeniser = Morphology(), Tokeniser("pl")
    for line in read_lines("-"):
        print(*(token.form for token in morphology.segmented(tokeniser(line))))
