"""Build the Polish valence dictionary from Walenty and the training part of UD Polish-LFG.

python scripts/polish/valence.py CORPORA
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from lambent.corpora.conllu import Sentence, Word, read_sentences
from lambent.corpora.prolog import Compound, PrologTerm, Variable, read_clauses
from lambent.files import read_lines, read_text, write_atomically
from lambent.languages.pl.lfg.morfeusz import read_tag
from lambent.languages.pl.lfg.valence import BUNDLED, REFLEXIVE, VOICES

CASES = {"mian": "nom", "dop": "gen", "cel": "dat", "bier": "acc", "narz": "inst", "miej": "loc"}
NOMINALS = {
    "bier": ["OBJ:structural"],
    "part": ["OBJ:structural", "OBJ:gen"],
    "dop": ["OBL-GEN"],
    "cel": ["OBJ-TH"],
    "narz": ["OBL-INST"],
}
# Their subject controls the infinitive although they have a dative.
PROMISES = {"obiecać", "obiecywać", "przyrzec", "przyrzekać", "przysiąc", "przysięgać", "wydawać się", "zdawać się"}
COPULAS = {
    "być",
    "bywać",
    "zostać",
    "zostawać",
    "pozostać",
    "pozostawać",
    "stać się",
    "stawać się",
    "okazać się",
    "okazywać się",
    "wydawać się",
    "wydać się",
    "zdawać się",
    "czuć się",
    "poczuć się",
}


def walenty_slots(phrase: PrologTerm) -> list[str]:
    match phrase:
        case Compound("np", (str(case),)):
            return NOMINALS.get(case, [])
        case Compound("prepnp", (str(preposition), str(case))) if case in CASES:
            return [f"{preposition}+{CASES[case]}"]
        case Compound("sentp", _) | "or":
            return ["COMP"]
        case Compound("infp", _):
            return ["XCOMP:subject"]
        case Compound("adjp", ("mian" | "pred",)):
            return ["XCOMP-PRED:adjective"]
        case Compound("prepadjp", _):
            return ["XCOMP-PRED:preposition"]
    return []


def beside_object(slots: set[str]) -> set[str]:
    return {f"{slot}:transitive" if slot in ("OBJ-TH", "OBL-INST") else slot for slot in slots}


def from_walenty(path: Path) -> Iterator[tuple[str, set[str]]]:
    for _, clause in read_clauses(read_text(path), str(path)):
        if isinstance(clause, Compound):
            lemma, frames = clause.args
            for frame in frames:
                verb = f"{lemma.name if isinstance(lemma, Variable) else lemma}{f' {REFLEXIVE}' * (['sie'] in frame)}"
                positions = [position for position in frame if isinstance(position, list)]
                slots = {slot for position in positions for phrase in position for slot in walenty_slots(phrase)}
                has_subject = Compound("subj", ([Compound("np", ("mian",))],)) in frame
                if "XCOMP:subject" in slots and verb not in PROMISES and ("OBJ-TH" in slots or not has_subject):
                    slots ^= {"XCOMP:subject", "XCOMP:object"}
                is_transitive = [Compound("np", ("bier",))] in frame or [Compound("np", ("part",))] in frame
                yield verb, beside_object(slots) if is_transitive else slots


def treebank_slot(word: Word, dependents: list[Word], negated: bool) -> str | None:
    kind, values = read_tag(word.xpos)
    case, label = min(values.get("case", [""])), word.relation.partition(":")[0]
    relations = {dependent.relation for dependent in dependents}
    if label == "xcomp":
        if kind == "inf" or relations & {"cop", "aux:pass", "cop:locat"}:
            return "XCOMP:subject"
        return f"XCOMP-PRED:{'preposition' if 'case' in relations else 'adjective' if word.upos == 'ADJ' else case}"
    if label == "ccomp":
        return "COMP"
    if "case" in relations or any(dependent.xpos.startswith("num") for dependent in dependents):
        return None
    structural = case == "acc" or (case == "gen" and negated)
    if label == "obj" and case:
        return "OBJ:structural" if structural else f"OBJ:{case}"
    if label == "obl" and word.lemma not in ("raz", "dzień", "rok", "czas", "chwila", "godzina", "noc", "wieczór"):
        return "OBL-STR" if case == "acc" else {"gen": "OBL-GEN", "inst": "OBL-INST", "dat": "OBJ-TH"}.get(case)
    return "OBJ-TH" if label == "iobj" else None


def from_treebank(sentence: Sentence) -> Iterator[tuple[str, set[str]]]:
    words = sentence.words
    below = [[word for word in words if word.head == position] for position in range(len(words))]
    negated = any(word.lemma == "nie" for word in words)
    for position, verb in enumerate(words):
        if verb.upos == "VERB" and read_tag(verb.xpos)[0] in VOICES:
            reflexive = any(word.relation == "expl:pv" for word in below[position])
            slots = {treebank_slot(word, below[i], negated) for i, word in enumerate(words) if word.head == position}
            found = {slot for slot in slots if slot}
            yield verb.lemma + f" {REFLEXIVE}" * reflexive, beside_object(found) if "OBJ:structural" in found else found


def main(corpora: Path) -> None:
    valence: dict[str, set[str]] = defaultdict(set)
    for verb, slots in from_walenty(corpora / "pl/walenty/slowczas.pl.gz"):
        valence[verb] |= slots
    train = corpora / "pl/ud-lfg/train.conllu.gz"
    for sentence in read_sentences(read_lines(train), str(train)):
        for verb, slots in from_treebank(sentence):
            if verb not in valence and f"{verb} {REFLEXIVE}" in valence:  # its `się` stands with another verb
                verb = f"{verb} {REFLEXIVE}"
            # The treebank does not tell who controls an infinitive.
            valence[verb] |= slots - ({"XCOMP:subject"} if "XCOMP:object" in valence[verb] else set())
    for verb in COPULAS:
        valence[verb] |= {"XCOMP-PRED:adjective", "XCOMP-PRED:inst"}
        valence[verb] -= {"OBJ:structural", "OBL-STR"}
    for verb in ("być", "bywać"):
        valence[verb] |= {"XCOMP-PRED:nom", "XCOMP-PRED:preposition"}
        valence[verb] -= {"OBL-INST", "XCOMP:subject", "XCOMP:object"}
    valence["nazywać się"] |= {"XCOMP-PRED:nom"}
    rows = (f"{verb}\t{' '.join(sorted(valence[verb]))}\n" for verb in sorted(valence))
    with write_atomically(BUNDLED) as stream:
        stream.write(f"# lambent valence, format 1\n{''.join(rows)}".encode())
    print(f"{len(valence):,} verbs")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
