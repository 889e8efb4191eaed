"""The figures of docs/figures/lfg.md.

python benchmarks/lfg.py CORPORA dev|test FIGURE... [--model DIR] [--accurate] [--every N]
"""

import argparse
import random
import resource
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from time import process_time

import morfeusz2

from lambent.api.source import Source
from lambent.corpora.conllu import Sentence, read_sentences
from lambent.files import read_lines
from lambent.languages.pl.lfg.morfeusz import read_tag
from lambent.languages.pl.lfg.scoring import Report, percent
from lambent.lfg import LfgParser, Options, bundled_grammar, load_grammar
from lambent.lfg.gluing.tree_scores import predicted_tree
from lambent.network.scorer import Network
from lambent.record import Token

COVERAGES = ("coverage", "unconstrained", "gold")
MORFEUSZ = morfeusz2.Morfeusz(expand_tags=True)
# With a dropped subject or object, such a sentence may well be grammatical. So these are a sample of their own.
DOUBTFUL = "subject or object made genitive, dative or instrumental"


def corpora(folder: Path, split: str) -> dict[str, list[Sentence]]:
    """Of PUD, only the even sentences are a test: the limits of pruning were first chosen on the odd ones."""

    def read(name: str) -> list[Sentence]:
        return list(read_sentences(read_lines(folder / name), name))

    long = {"ud-pud": read("pl/ud-pud/test.conllu.gz")[1::2]} if split == "test" else {}
    return {"ud-lfg": read(f"pl/ud-lfg/{split}.conllu.gz"), **long}


def coverage(parser: LfgParser, sentences: list[Sentence], gold_trees: bool) -> Report:
    """From raw text, or with the gold trees. The times are those of one process, with caches that start cold.

    The first sentence of a batch is charged with the network's time for all of it.
    """
    report, times = Report(), []
    analyses = parser.pipe(sentence if gold_trees else sentence.text for sentence in sentences)
    for sentence in sentences:
        start = process_time()
        analysis = next(analyses)
        times.append(process_time() - start)
        report.add(sentence, analysis)
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(
        report,
        f"{len(times) / sum(times):.0f} sentences a CPU second; longest {max(times):.2f} s; {memory} MB",
        sep="\n",
    )
    return report


def readings(form: str, *features: str) -> set[tuple[str, ...]]:
    """The values of some features in each analysis of a form; a feature that an analysis lacks is left empty."""
    tags = (read_tag(tag)[1] for _, _, (_, _, tag, _, _) in MORFEUSZ.analyse(form))
    return {tuple(min(values.get(feature, [""])) for feature in features) for values in tags}


def inflections(sentence: Sentence, position: int, *features: str) -> list[str]:
    """The other current forms of a word that differ from it in just one of the features."""
    word = sentence.words[position]
    kind, own = read_tag(word.xpos)
    found = set()
    for form, _, tag, _, qualifiers in MORFEUSZ.generate(word.lemma) if " " not in word.lemma else ():
        other_kind, values = read_tag(tag)
        changed = [feature for feature in own if values.get(feature, own[feature]) != own[feature]]
        if other_kind == kind and len(changed) == 1 and changed[0] in features and not qualifiers:
            found.add(form.capitalize() if word.form[0].isupper() else form)
    return sorted(found - {word.form})


def corruptions(sentence: Sentence) -> Iterator[tuple[str, int, str]]:
    """Each (kind, word, new form) where no analysis of the new form fits the word's place in the gold tree."""
    words, agreement = sentence.words, ("case", "number", "gender")
    for position, word in enumerate(words):
        head, below = words[word.head], {other.relation: other for other in words if other.head == position}
        own = read_tag(word.xpos)[1]
        if "case" not in own or any(other.xpos.startswith("num") for other in below.values()) or "conj" in below:
            continue
        if word.relation in ("amod", "det") and word.xpos.startswith("adj") and head.xpos.startswith("subst"):
            for form in inflections(sentence, position, *agreement):
                if not readings(form, *agreement) & readings(head.form, *agreement):
                    yield "adjective and noun", position, form
        if word.relation == "nsubj" and own["case"] == {"nom"} and head.xpos.startswith(("fin", "praet")):
            features = ("number", "gender") if head.xpos.startswith("praet") else ("number", "person")
            subjects = {(number, other or "3") for number, other in readings(word.form, *features)}
            for form in inflections(sentence, word.head, *features):
                if not readings(form, *features) & subjects:
                    yield "subject and verb", word.head, form
        for form in inflections(sentence, position, "case"):
            cases = {case for (case,) in readings(form, "case")}
            if "case" in below and not cases & {case for (case,) in readings(below["case"].form, "case")}:
                yield "case after a preposition", position, form
            elif "case" not in below and word.relation in ("nsubj", "obj") and not cases & own["case"]:
                yield from ((kind, position, form) for kind in wrong_argument(sentence, position, cases))


def wrong_argument(sentence: Sentence, position: int, cases: set[str]) -> Iterator[str]:
    """What it is to give a subject or an object a form that has only these cases."""
    word = sentence.words[position]
    sisters = [other for other in sentence.words if other.head == word.head]
    has_subject = any(other.relation in ("nsubj", "aux:clitic") for other in sisters)
    is_negated = any(other.lemma == "nie" for other in sisters)
    impossible = {"loc", "voc"}
    if word.relation == "obj":
        impossible |= (
            {"nom"} if has_subject or {"pri", "sec"} & set(sentence.words[word.head].xpos.split(":")) else set()
        )
        impossible |= {"acc"} if is_negated else set()
    if cases <= impossible and cases != {"voc"}:
        yield "case of a subject or object"
    elif not cases & {"nom", "acc", "voc"}:
        yield DOUBTFUL


def corrupted(sentences: list[Sentence]) -> Iterator[tuple[str, str]]:
    """One corruption of each sentence that has any, of a kind taken at random; and one that is doubtful."""
    for sentence in sentences:
        chance, found = random.Random(sentence.text), list(corruptions(sentence))
        for options in filter(None, ([o for o in found if o[0] != DOUBTFUL], [o for o in found if o[0] == DOUBTFUL])):
            kind = chance.choice(sorted({kind for kind, _, _ in options}))
            _, position, form = chance.choice([option for option in options if option[0] == kind])
            token = sentence.tokens[position]
            yield kind, sentence.text[: token.start] + form + sentence.text[token.end :]


def ungrammatical(parser: LfgParser, sentences: list[Sentence]) -> None:
    totals: Counter[str] = Counter()
    rejected: Counter[str] = Counter()
    changed = list(corrupted(sentences))
    for (kind, _), analysis in zip(changed, parser.pipe(text for _, text in changed), strict=True):
        kinds = [kind] if kind == DOUBTFUL else [kind, "all that are ungrammatical"]
        totals.update(kinds)
        rejected.update(kinds if analysis.status != "parsed" else [])
    for kind, total in sorted(totals.items()):
        print(f"no whole parse, {kind}: {rejected[kind]:,} of {total:,} ({percent(rejected[kind], total):.1f}%)")


def dependency_parser(network: Network, sentences: list[Sentence]) -> None:
    """On the treebank's own tokens, punctuation included; PUD has other subtypes, so those are also scored without."""
    right: Counter[str] = Counter()
    for sentence in sentences:
        heads, labels = predicted_tree(network, [Token(word.form, 0, 0) for word in sentence.words]).tree({})
        for word, head, (label, *_) in zip(sentence.words, heads, labels, strict=True):
            right["words"] += 1
            right["UAS"] += (attached := word.head == head)
            right["LAS"] += attached and word.relation == label.removesuffix(":arg")  # which UD Polish-LFG lacks
            right["LAS without subtypes"] += attached and word.relation.partition(":")[0] == label.partition(":")[0]
    total = right.pop("words")
    print(", ".join(f"{name} {percent(count, total):.1f}" for name, count in right.items()), f"of {total:,} words")


def table(network: Network, sentences: list[Sentence]) -> None:
    """Coverage and time-outs. The first two rows come from one run, with and without its fragment parses."""
    grammar = load_grammar(bundled_grammar("pl"))
    texts = [sentence.text for sentence in sentences]
    plain = list(LfgParser(grammar, Options(marks=False)).pipe(texts))
    pruned = list(LfgParser(grammar, None, network).pipe(texts))
    rows = {
        "plain": [("parsed", False) if a.status == "parsed" else ("unparsed", "budget" in a.reason) for a in plain],
        "with fragments": [("parsed", a.status != "parsed" and a.out_of_steps) for a in plain],
        "with fragments, marks and pruning": [("parsed", a.status != "parsed" and a.out_of_steps) for a in pruned],
    }
    for name, outcomes in rows.items():
        counts = Counter("out of steps" if late else outcome for outcome, late in outcomes)
        cells = (
            f"{counts[key]} ({percent(counts[key], len(texts)):.0f}%)" for key in ("parsed", "unparsed", "out of steps")
        )
        print(f"| {name} | {' | '.join(cells)} |")


def main() -> None:
    reader = argparse.ArgumentParser(description=__doc__)
    reader.add_argument("corpora", type=Path)
    reader.add_argument("split", choices=["dev", "test"])
    reader.add_argument("figures", nargs="+", choices=[*COVERAGES, "ungrammatical", "parser", "table"])
    reader.add_argument("--model", type=Path)
    reader.add_argument("--accurate", action="store_true")
    reader.add_argument("--every", type=int, default=1, help="take only every Nth sentence")
    arguments = reader.parse_args()
    network, grammar = (
        Source(lang=None if arguments.model else "pl", model=arguments.model, accurate=arguments.accurate).network(),
        load_grammar(bundled_grammar("pl")),
    )
    parts = {name: own[:: arguments.every] for name, own in corpora(arguments.corpora, arguments.split).items()}
    for figure in arguments.figures:
        parser = LfgParser(grammar, None, network)
        parser.joiner.constrains = figure != "unconstrained"
        both = Report()
        for name, sentences in parts.items():
            print(f"\n## {figure}: {name}")
            if figure in COVERAGES:
                report = coverage(parser, sentences, figure == "gold")
                both.pieces += report.pieces
                both.tops += report.tops
                both.tokens += report.tokens
            elif figure == "ungrammatical" and name == "ud-lfg":
                ungrammatical(parser, sentences)
            elif figure == "parser":
                dependency_parser(network, sentences)
            elif figure == "table":
                table(network, sentences)
        if both.pieces.total:
            print(f"\n## {figure}: both\npieces: {both.pieces}\ntheir top words: {both.tops}\nTOKENs: {both.tokens}\n")
            print(both.pieces.by_function())


if __name__ == "__main__":
    main()
