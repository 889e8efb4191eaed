"""CCGbank's conventions for English, as rewrites of the tree. Every source goes through the same ones.

Each step states one fact about a word under its head; `rewrite` gives their order.

>>> print(classify_marker(Node(0, "whether", Kind.MARKER), Node(-1, "ask", Kind.VERB)).phrase_category)
S[qem]
"""

from itertools import takewhile

from msgspec.structs import replace

from lambent.calculi.ccg.notation import category
from lambent.corpora.conllu import Word
from lambent.extraction.ccg.nodes import NOMINAL, Kind, Node, Role, rewritten
from lambent.extraction.ccg.universal import Conventions, unfix_expression
from lambent.languages.en.treebank import nominals
from lambent.languages.en.treebank.tables import EXPRESSIONS, FEATURE_OF_MARKER, FEATURE_OF_TAG, classes_of, selects


def restore_expletive(word: Node) -> Node:
    """Make `there` or `it` the subject, and what stands for the subject a complement."""
    for expletive in [other for other in word.dependents if other.relation == "expl"]:
        subjects = word.having(Role.SUBJECT)
        if any(subject.position < expletive.position > word.position for subject in subjects):
            word = word.swap(expletive, expletive.as_(Role.COMPLEMENT))
        else:
            demoted = (subject.as_(Role.COMPLEMENT) for subject in subjects)
            word = word.minus(expletive, *subjects).plus(replace(expletive, role=Role.SUBJECT, tag="EX"), *demoted)
    return word


def unfix(word: Node, head: Node) -> Node:
    """The "also" of "but also" modifies the conjunct. Other fixed expressions have the shape that the table gives."""
    if not word.dependents:
        return word
    for coordinator in word.having(Role.COORDINATOR):
        if coordinator.tag == "CC" and (fixed := coordinator.having(Role.FIXED)) and fixed[-1].tag != "CC":
            word = word.swap(coordinator, coordinator.minus(*fixed), *(part.as_(Role.MODIFIER) for part in fixed))
    if fixed := word.having(Role.FIXED):
        return unfix_expression(word, head, EXPRESSIONS.get(tuple(part.form for part in (word, *fixed)), ""))
    return word


def classify_marker(word: Node, head: Node) -> Node:
    """A marker gives its clause a feature, but before a gerund it is a preposition."""
    if word.kind is not Kind.MARKER:
        return word
    form = complement.feature if (complement := word.first(Role.COMPLEMENT)) else ""
    if word.tag == "TO":
        return replace(word, feature="to")
    if form == "ng" and word.form != "while":
        return replace(word, kind=Kind.PREPOSITION)
    return replace(
        word, feature="bem" if word.form == "that" and form == "b" else FEATURE_OF_MARKER.get(word.form, "em")
    )


def classify_idiom(word: Node, head: Node) -> Node:
    r"""In "at least" the superlative is `S[asup]\NP`, and in "is due to" the first word is an adjective."""
    complement = word.first(Role.COMPLEMENT) if word.form == "at" else None
    if complement and EXPRESSIONS.get((word.form, complement.form)) == "superlative" and not complement.dependents:
        return replace(word, kind=Kind.ADVERB).swap(complement, replace(complement, category=category(r"S[asup]\NP")))
    return replace(word, kind=Kind.ADJECTIVE) if word.form == "due" and word.role is Role.COMPLEMENT else word


def mark_participle(word: Node, head: Node) -> Node:
    """A past participle is perfect after "have", and passive elsewhere; its conjuncts follow it."""
    if word.tag not in ("VBN", "VBD", "JJ") or word.kind is not Kind.VERB:
        return word
    if word.role is Role.CONJUNCT and head.feature in ("pt", "pss") and word.tag == "VBN":
        return replace(word, feature=head.feature)
    if word.role is not Role.COMPLEMENT or head.kind is not Kind.VERB or word.first(Role.SUBJECT):
        return word
    is_causative = any(other.kind in NOMINAL for other in head.having(Role.COMPLEMENT))
    is_perfect = "have" in head.classes and not is_causative
    if is_perfect or word.form == "been" or (head.form in ("'s", "’s") and word.form == "got"):
        return replace(word, feature="pt")
    return replace(word, feature="pss") if "copula" in head.classes else word


def strand_in_passive(word: Node, head: Node) -> Node:
    """In "it was referred to" the verb takes a preposition that lacks its object."""
    follows = head.feature == "pss" and word.position == head.position + 1 and "preposition" in word.classes
    if follows and not word.dependents and word.role in (Role.MODIFIER, Role.COMPLEMENT):
        return replace(word, role=Role.COMPLEMENT, category=category("PP/NP"))
    return word


def demote_adverbial_clause(word: Node, head: Node) -> Node:
    """A clause with "because" or "when", or a relative clause, is no complement, even if it has no function tag."""
    if word.role is not Role.COMPLEMENT or head.kind is not Kind.VERB or "auxiliary" in head.classes:
        return word
    if (filler := word.first(Role.FILLER)) and "adjunct-wh" in filler.classes:
        return word if "asking" in head.classes else word.as_(Role.MODIFIER)
    return word.as_(Role.MODIFIER) if word.kind is Kind.MARKER and "subordinator" in word.classes else word


def split_infinitive(word: Node, head: Node) -> Node:
    """What stands before "to" belongs to it, and an adverb after it to its verb."""
    if word.feature != "to" or not (verb := word.first(Role.COMPLEMENT)):
        return word
    low = [other for other in word.right if other.role is Role.MODIFIER and other.position < verb.position]
    high = [other for other in verb.left if other.position < word.position and other.role is not Role.COMPLEMENT]
    return word.minus(verb, *low).plus(verb.minus(*high).plus(*low), *high) if low or high else word


def reduce_absolute(word: Node, head: Node) -> Node:
    """In "data not shown" the participle modifies its subject; in "each having an effect", the other way round."""
    is_participle = word.kind is Kind.ADJECTIVE or (word.kind is Kind.VERB and word.feature in ("ng", "pss"))
    subject = word.first(Role.SUBJECT) if is_participle and word.role is not Role.COMPLEMENT else None
    if not subject or subject.position > word.position:
        return word
    if subject.tag == "DT":
        return word.swap(subject, subject.as_(Role.MODIFIER))
    if subject.kind is not Kind.NOUN or word.role not in (Role.ASIDE, Role.MODIFIER):
        return word
    earlier = [other for other in word.left if other.position < subject.position]
    return subject.instead_of(word).plus(*earlier, replace(word.minus(subject, *earlier), role=Role.MODIFIER, index=0))


def lift_second_prepositions(word: Node, head: Node) -> Node:
    """In "from X to Y" both phrases depend on the same word."""
    for first in word.dependents:
        if first.kind is Kind.PREPOSITION and len(first.dependents) > 1 and first.first(Role.COMPLEMENT):
            later = [
                other for other in first.right[1:] if other.kind is Kind.PREPOSITION and other.role is Role.MODIFIER
            ]
            word = word.swap(first, first.minus(*later), *later) if later else word
    return word


def raise_subjects(word: Node, head: Node) -> Node:
    """The subject of an infinitive or a small clause is an object of the word that governs it."""
    for clause in word.having(Role.COMPLEMENT):
        if not (subject := clause.first(Role.SUBJECT)):
            continue
        is_small = subject.position < clause.position and (clause.kind is not Kind.VERB or clause.feature != "dcl")
        if clause.feature == "to" and word.kind in (Kind.MARKER, Kind.VERB):
            word = word.swap(clause, clause.minus(subject), subject.as_(Role.COMPLEMENT))
        elif is_small and not (word.kind is Kind.MARKER and word.form == "that"):
            earlier = [other for other in clause.left if other.position < subject.position]
            word = word.swap(clause, clause.minus(subject, *earlier), subject.as_(Role.COMPLEMENT), *earlier)
    return word


def place_adverbs(word: Node, head: Node) -> Node:
    """Between an auxiliary or copula and its complement, "not" and "also" modify the one, and "widely" the other."""
    complements = (
        [other for other in word.right if other.role is Role.COMPLEMENT] if "auxiliary" in word.classes else []
    )
    if not complements or (complement := complements[0]).kind is Kind.MARKER:
        return word
    subject = word.first(Role.SUBJECT)
    start = max(word.position, subject.position if subject and subject.position < complement.position else 0)
    below = list(takewhile(lambda other: other.role is Role.MODIFIER and other.kind is Kind.ADVERB, complement.left))
    if complement.kind is Kind.VERB:
        below = complement.left if not complement.first(Role.SUBJECT, Role.FILLER) else []
    between = [other for other in [*word.right, *below] if start < other.position < complement.position]
    between = [other for other in between if other.role is Role.MODIFIER and "wh" not in other.classes]
    is_low, low = complement.kind in (Kind.VERB, Kind.ADJECTIVE), []
    for modifier in reversed(between):
        is_clausal = "clausal-adverb" in modifier.classes
        is_low &= start > word.position or (modifier.kind is Kind.ADVERB and not is_clausal)
        if is_low or (modifier in below and not is_clausal and complement.kind is not Kind.VERB):
            low.append(modifier)
    high = [modifier for modifier in between if modifier not in low]
    return word.minus(complement, *between).plus(complement.minus(*between).plus(*low), *high) if between else word


def select_complement(word: Node, head: Node) -> Node:
    """Find the arguments that treebanks leave unmarked: the selected `PP` of a verb, and the clause of a noun."""
    for other in word.right:
        is_apart = other.role in (Role.ASIDE, Role.RELATIVE) or (
            other.role is Role.CONJUNCT and word.kind is not Kind.ADJECTIVE
        )
        if is_apart or (other.role is Role.COMPLEMENT and other.kind not in NOMINAL):
            break
        if other.role is Role.MODIFIER and _is_selected(word, other, head):
            return word.swap(other, other.as_(Role.COMPLEMENT))
        if other.kind in (Kind.PREPOSITION, Kind.MARKER) or word.kind is Kind.NOUN:
            break
    return word


def _is_selected(word: Node, dependent: Node, head: Node) -> bool:
    is_phrase = dependent.kind is Kind.PREPOSITION and not dependent.left
    is_clause = dependent.kind is Kind.MARKER and dependent.form == "that"
    if word.kind is Kind.VERB and word.role is Role.MODIFIER and head.position > word.position:
        return is_phrase and head.kind is Kind.VERB and selects(word.form, dependent.form)
    if word.kind is Kind.VERB:
        is_stranded = not dependent.first(Role.COMPLEMENT) or dependent.dependents[0].position < word.position
        is_copula = "copula" in word.classes and not word.first(Role.COMPLEMENT, Role.FILLER)
        is_stranded &= dependent.kind is Kind.PREPOSITION
        return is_stranded or (is_phrase and (is_copula or selects(word.form, dependent.form)))
    if word.kind is Kind.ADJECTIVE:
        is_phrase &= "no-adjective-complement" not in dependent.classes
        return is_phrase or is_clause or dependent.feature in ("to", "for")
    if word.kind is Kind.ADVERB:
        return is_phrase and dependent.form in ("of", "to", "from", "with")
    return word.kind is Kind.NOUN and is_clause


def rewrite(root: Node) -> Node:
    """Four passes: words are classified, clauses mended, arguments placed, and compounds flattened."""
    classifying = (unfix, classify_marker, nominals.classify_nominal, classify_idiom, nominals.classify_determiner)
    marking = (nominals.take_possessor, mark_participle, strand_in_passive, demote_adverbial_clause)
    root = rewritten(root, (*classifying, *marking), leaves=True)
    root = rewritten(root, (split_infinitive, reduce_absolute))
    placing = (lift_second_prepositions, raise_subjects, place_adverbs, nominals.head_amount, nominals.take_measure)
    root = rewritten(root, (*placing, select_complement))
    return rewritten(root, (nominals.flatten_compound,))


def _describe(row: Word) -> tuple[str, frozenset[str], str | None]:
    return row.xpos, classes_of(row.form.lower(), row.xpos), FEATURE_OF_TAG.get(row.xpos)


CONVENTIONS = Conventions(_describe, (restore_expletive, nominals.head_last_name), rewrite)
