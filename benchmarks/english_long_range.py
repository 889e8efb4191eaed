"""Long-range dependencies by construction, as CRAFT's traces and EWT's enhanced edges give them.

python benchmarks/english_long_range.py extraction CORPORA
python benchmarks/english_long_range.py en|en-accurate|MODEL CORPORA [dev|test]

The first counts those that survive extraction, in both treebanks but for EWT's test part. The second parses sentences
that training did not see: EWT's part, with CRAFT's `dev` or `unseen`. A dependency is found if the governor has the
word in a slot of the right kind. Brackets do not name a phrase's head, so in CRAFT any word of the phrase will do.
"""

import sys
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts/english"))

from english import load
from penn_style import sample

from lambent.corpora.sources import read_trees
from lambent.evaluation.tagging import Share, untagged
from lambent.extraction.extractors import extract_tree
from lambent.extraction.settings import Settings
from lambent.record import Record

WH_TAGS = ("WDT", "WP", "WP$")


def nouns_of(phrase):
    """The words that may head a noun phrase: those of its first base phrase."""
    inner = phrase.daughters[0] if phrase.daughters else phrase
    is_base = inner.category != "NP" or not inner.positions() or [*inner.walk()][-1].category == "POS"
    return set(phrase.positions()) if is_base else nouns_of(inner)


def governors(mother, subject=False):
    """The verbs or the preposition of a phrase. A subject belongs to each verb down to the main one."""
    own = {
        one.position for one in mother.daughters if one.position >= 0 and one.category[:2] in ("VB", "IN", "TO", "MD")
    }
    lower = [one for one in mother.daughters if one.category == "VP"] if subject else []
    return own.union(*(governors(one, True) for one in lower))


def traced(tree):
    """Each (construction, governors, dependents, is_subject) of a tree in Penn brackets."""
    phrases = list(tree.root.walk())
    mothers = {id(one): phrase for phrase in phrases for one in phrase.daughters}
    fillers = {one.index: one for one in phrases if one.index and (one.positions() or one.category == "WHNP")}
    for phrase in phrases:
        if phrase.category == "S" and phrase.daughters[0].relation.startswith("SBJ"):
            yield from gapped(phrase, mothers.get(id(phrase)))
        trace = phrase.daughters[0] if phrase.category == "NP" and phrase.relation in ("", "SBJ") else None
        if trace and trace.category in ("*T*", "*RNR*") and (filler := fillers.get(phrase.index or trace.index)):
            is_moved, is_subject = trace.category == "*T*", phrase.relation == "SBJ"
            kind, words = moved(phrase, filler, mothers) if is_moved else ("shared argument", nouns_of(filler))
            if words and (heads := governors(mothers[id(phrase)], is_subject)):
                yield kind, heads, words, is_subject


def moved(gap, filler, mothers):
    """The construction of a trace and the words that may fill it: none, if they are a clause or stand elsewhere."""
    above = clause = mothers[id(filler)]
    while above and (above is clause or above.category == "SBAR"):
        above = mothers.get(id(above))
    mother, words, is_subject = mothers[id(gap)], nouns_of(filler), gap.relation == "SBJ"
    if above and above.category == "NP" and above.daughters[0] is not clause:
        kind = "subject relative" if is_subject else "object relative" if words else "bare relative"
        words = set(above.daughters[0].positions()) if len(words) < 2 else words
    elif words:
        is_relative = [one.form for one in filler.daughters] in (["which"], ["that"])
        kind, words = "question or free relative", set() if is_relative else words
    else:
        kind, words = "tough", set(range(min(clause.positions())))
    is_near = any(one is mother or one is mothers[id(mother)] for one in clause.daughters)
    return "embedded subject" if is_subject and not is_near else kind, words


def gapped(clause, mother):
    """The subject of a conjunct that has no verb belongs to the verb of the first."""
    first = mother and mother.daughters[0]
    is_verbless = len(clause.daughters) == 2 and clause.daughters[1].category in ("NP", "PP", "ADJP")
    if is_verbless and first and first is not clause and first.category == "S" and (verbs := governors(first, True)):
        yield "gapping", verbs, nouns_of(clause.daughters[0]), True


def enhanced(sentence):
    """The same for a sentence with enhanced edges."""
    words = sentence.words
    below = defaultdict(list)
    for place, word in enumerate(words):
        below[word.head].append(place)

    def verbs(head):
        return {head, *(one for one in below[head] if words[one].relation.startswith(("aux", "cop")))}

    def lineage(place):
        return [place, *lineage(words[place].head)] if place >= 0 else []

    for place, word in enumerate(words):
        objects = [head for head, label in word.enhanced if label == "obj" and head < min(place, len(words))]
        if len(objects) > 1 and word.head in objects:
            yield from (("shared argument", {head}, {place}, False) for head in objects)
        if word.relation == "obj" and place < word.head and not any(label == "ref" for _, label in word.enhanced):
            is_asked = any(words[one].xpos in WH_TAGS for one in (place, *below[place]))
            if is_asked and words[word.head].upos == "VERB":
                yield "question or free relative", {word.head}, {place}, False
        for head, label in word.enhanced:
            is_subject = label in ("nsubj", "nsubj:pass")
            if head >= len(words) and is_subject:
                first = next((one for one, _ in sentence.empty_nodes[head - len(words)].enhanced), -1)
                if word.relation == "conj" and 0 <= first < len(words):
                    yield "gapping", verbs(first), {place}, True
            elif (
                0 <= head < len(words)
                and head != place
                and place in (path := lineage(head))
                and (is_subject or label == "obj")
            ):
                clause = path[path.index(place) - 1]
                if words[clause].relation != "acl:relcl" or words[head].upos != "VERB":
                    continue
                is_overt = any(
                    relation == "ref" and one == place for other in words for one, relation in other.enhanced
                )
                kind = "subject relative" if is_subject else "object relative" if is_overt else "bare relative"
                kind = "question or free relative" if word.xpos in WH_TAGS else kind
                yield (
                    "embedded subject" if is_subject and words[head].relation == "ccomp" else kind,
                    verbs(head),
                    {place},
                    is_subject,
                )


def is_found(record, heads, words, is_subject):
    """Slot 1 is the subject of a verb. The object of a preposition may have any slot."""
    arcs = record.readings[0].dependencies if record.readings else ()
    slots = [(record.tokens[head].tag, slot) for head, slot, word in arcs if head in heads and word in words]
    return any(tag in ("IN", "TO") or (slot == "1") == is_subject for tag, slot in slots)


def report(trees, analyse):
    cases = [(tree, wanted) for tree in trees if (wanted := [*(enhanced if tree.scheme == "ud" else traced)(tree)])]
    found = defaultdict(list)
    for (_, wanted), record in zip(cases, analyse([tree for tree, _ in cases]), strict=True):
        for kind, *dependency in wanted:
            found[kind].append(is_found(record, *dependency))
    for kind, flags in sorted(found.items()):
        print(f"{kind}: {Share.of(flags)}")
    print(f"all: {Share.of(flag for flags in found.values() for flag in flags)}")
    print(f"mean of the constructions: {sum(100 * sum(own) / len(own) for own in found.values()) / len(found):.1f}")


def main(model, corpora, split="dev"):
    craft, ewt = sample(Path(corpora, "en/craft/trees.zip")), Path(corpora, "en/ud-ewt")
    if model == "extraction":
        trees = [*(tree for _, tree in craft), *read_trees(ewt / "train.conllu.gz"), *read_trees(ewt / "dev.conllu.gz")]
        return report(trees, lambda trees: [extract_tree(tree, Settings(calculus="ccg")) for tree in trees])
    parser = load(model)

    def parse(trees):
        blank = [
            Record(id=tree.id, text=tree.text, calculus="ccg", status="empty", tokens=tree.tokens) for tree in trees
        ]
        parser.analyse(records := [*map(untagged, blank)], parser.options())
        return records

    unseen = [tree for part, tree in craft if part == ("dev" if split == "dev" else "unseen")]
    return report([*unseen, *read_trees(ewt / f"{split}.conllu.gz")], parse)


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) > 2 else sys.exit(__doc__)
