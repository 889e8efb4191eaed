"""Dependency trees in one line: each word is `form/label/head`, with heads counted from 1."""

from lambent.corpora.conllu import read_sentences


def conllu(sketch):
    words = [word.rsplit("/", 2) for word in sketch.split()]
    return "".join(
        f"{n}\t{form}\t_\t_\t_\t_\t{head}\t{label}\t_\t_\n" for n, (form, label, head) in enumerate(words, 1)
    )


def tree(sketch):
    (sentence,) = read_sentences(conllu(sketch).splitlines(), "sketch")
    return sentence


def lemma(structure):
    return structure.predicate.lemma
