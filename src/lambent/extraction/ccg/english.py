"""CCGbank's conventions for English, as rewrites of the tree. Every source goes through the same ones.

Each step states one fact and looks at one word; `STEPS` gives their order.
"""

from itertools import pairwise, takewhile

from lambent.calculi.ccg.notation import category
from lambent.extraction.ccg.lexicon import EXPRESSIONS, FEATURE_OF_MARKER, WORDS, asks, selects
from lambent.extraction.ccg.phrases import ADJECTIVAL, is_auxiliary
from lambent.extraction.ccg.words import NOMINAL, Kind, Role, Word
from lambent.logic.categories import NP


def unfix_expression(word: Word) -> None:
    """In "because of X" each word takes the next; in "such as X" the first modifies the last."""
    if not (fixed := word.having(Role.FIXED)):
        return
    parts, last = [word, *fixed], fixed[-1]
    shape = EXPRESSIONS.get(tuple(part.form for part in parts))
    complement = word.first(Role.COMPLEMENT)
    if word.role is Role.COORDINATOR and word.tag == "CC" and last.tag != "CC" and word.head:
        for part in fixed:
            word.head.adopt(part, Role.MODIFIER)
    elif shape == "modified" or word.role is Role.COORDINATOR or not (complement or word.tag in ("IN", "TO")):
        last.replace(word)
        last.kind = word.kind
        for dependent in [*word.dependents, word]:
            last.adopt(dependent, Role.MODIFIER if dependent in parts else None)
        for part in parts[:-1]:
            part.kind = Kind.ADVERB
        if shape == "compared":
            word.role, word.category = Role.COMPLEMENT, ADJECTIVAL
    else:
        for earlier, later in pairwise(parts):
            earlier.adopt(later, Role.COMPLEMENT)
            later.kind = word.kind if later.tag in ("IN", "TO") else Kind.NOUN
        if complement:
            last.adopt(complement)


def classify_marker(word: Word) -> None:
    """A marker gives its clause a feature, but before a gerund it is a preposition."""
    if word.kind is not Kind.MARKER:
        return
    form = complement.feature if (complement := word.first(Role.COMPLEMENT)) else ""
    if word.tag == "TO":
        word.feature = "to"
    elif form == "ng" and word.form != "while":
        word.kind = Kind.PREPOSITION
    else:
        word.feature = "bem" if word.form == "that" and form == "b" else FEATURE_OF_MARKER.get(word.form, "em")


def classify_nominal(word: Word) -> None:
    """An indefinite is a noun, as is "now" after a preposition; an expletive has a feature of its own."""
    is_object = word.role is Role.COMPLEMENT and word.head and word.head.kind is Kind.PREPOSITION
    if word.form in WORDS["indefinites"] and word.kind is Kind.PRONOUN:
        word.kind = Kind.NOUN
    elif word.tag == "EX":
        word.kind, word.category = Kind.PRONOUN, category("NP[expl]" if word.form == "it" else "NP[thr]")
    elif is_object and (word.kind is Kind.ADVERB or word.tag.startswith("NN")):
        word.kind = Kind.PRONOUN if word.is_wh else Kind.NOUN


def classify_idiom(word: Word) -> None:
    r"""In "at least" the superlative is `S[asup]\NP`, and in "is due to" the first word is an adjective."""
    complement = word.first(Role.COMPLEMENT)
    if complement and EXPRESSIONS.get((word.form, complement.form)) == "superlative" and not complement.dependents:
        word.kind, complement.category = Kind.ADVERB, category(r"S[asup]\NP")
    elif word.form == "due" and word.role is Role.COMPLEMENT:
        word.kind = Kind.ADJECTIVE


def classify_determiner(word: Word) -> None:
    """The "both" of "both X and Y" stands outside the noun phrase, and only Penn's determiners are `NP[nb]/N`."""
    is_correlative = word.form in WORDS["correlatives"] and word.head and word.head.first(Role.CONJUNCT)
    if is_correlative and word.role in (Role.MODIFIER, Role.DETERMINER):
        word.role = Role.COORDINATOR
    elif word.role is Role.DETERMINER and word.tag not in (*WORDS["determiner_tags"], "POS"):
        word.role = Role.MODIFIER


def take_possessor(word: Word) -> None:
    """The possessive "'s" takes the whole noun phrase before it."""
    if word.tag != "POS":
        return
    word.category = NP
    if word.left and not word.first(Role.COMPLEMENT):
        *earlier, possessor = word.left
        possessor.role, possessor.category = Role.COMPLEMENT, NP
        for dependent in earlier:
            possessor.adopt(dependent)


def mark_participle(word: Word) -> None:
    """A past participle is perfect after "have", and passive elsewhere; its conjuncts follow it."""
    if word.kind is not Kind.VERB or word.tag not in ("VBN", "VBD", "JJ") or not (head := word.head):
        return
    if word.role is Role.CONJUNCT and head.feature in ("pt", "pss") and word.tag == "VBN":
        word.feature = head.feature
    elif word.role is Role.COMPLEMENT and head.kind is Kind.VERB and not word.first(Role.SUBJECT):
        is_causative = any(other.kind in NOMINAL for other in head.having(Role.COMPLEMENT))
        is_perfect = head.form in WORDS["have"] and not is_causative
        if is_perfect or word.form == "been" or (head.form in ("'s", "’s") and word.form == "got"):
            word.feature = "pt"
        elif head.form in WORDS["be"]:
            word.feature = "pss"


def raise_subject(word: Word) -> None:
    """The subject of an infinitive or a small clause is an object of the word that governs it."""
    subject, head = word.first(Role.SUBJECT), word.head
    if not subject or not head or word.role is not Role.COMPLEMENT or not head.head:
        return
    if word.feature == "to" and head.kind in (Kind.MARKER, Kind.VERB):
        head.adopt(subject, Role.COMPLEMENT)
    elif subject.position < word.position and (word.kind is not Kind.VERB or word.feature != "dcl"):
        if head.kind is Kind.MARKER and head.form == "that":
            return
        for dependent in word.left:
            if dependent.position <= subject.position:
                head.adopt(dependent, Role.COMPLEMENT if dependent is subject else None)


def split_infinitive(word: Word) -> None:
    """What stands before "to" belongs to it, and an adverb after it to its verb."""
    if word.feature == "to" and (verb := word.first(Role.COMPLEMENT)):
        for dependent in word.right:
            if dependent.role is Role.MODIFIER and dependent.position < verb.position:
                verb.adopt(dependent)
        for dependent in verb.left:
            if dependent.position < word.position and dependent.role is not Role.COMPLEMENT:
                word.adopt(dependent)


def reduce_absolute(word: Word) -> None:
    """In "data not shown" the participle modifies its subject; in "each having an effect", the other way round."""
    subject = word.first(Role.SUBJECT)
    is_participle = word.kind is Kind.ADJECTIVE or (word.kind is Kind.VERB and word.feature in ("ng", "pss"))
    if not subject or not is_participle or subject.position > word.position or word.role is Role.COMPLEMENT:
        return
    if subject.tag == "DT":
        subject.role = Role.MODIFIER
    elif subject.kind is Kind.NOUN and word.role in (Role.ASIDE, Role.MODIFIER):
        subject.replace(word)
        for dependent in word.left:
            if dependent.position < subject.position:
                subject.adopt(dependent)
        subject.adopt(word, Role.MODIFIER)


def lift_second_preposition(word: Word) -> None:
    """In "from X to Y" both phrases depend on the same word."""
    if word.kind is Kind.PREPOSITION and word.head and word.head.head and word.first(Role.COMPLEMENT):
        for dependent in word.right[1:]:
            if dependent.kind is Kind.PREPOSITION and dependent.role is Role.MODIFIER:
                word.head.adopt(dependent)


def place_adverbs(word: Word) -> None:
    """Between an auxiliary or copula and its complement, "not" and "also" modify the one, and "widely" the other."""
    complement = next((other for other in word.right if other.role is Role.COMPLEMENT), None)
    if not is_auxiliary(word) or not complement or complement.kind is Kind.MARKER:
        return
    subject = word.first(Role.SUBJECT)
    start = max(word.position, subject.position if subject and subject.position < complement.position else 0)
    below = list(takewhile(lambda other: other.role is Role.MODIFIER and other.kind is Kind.ADVERB, complement.left))
    if complement.kind is Kind.VERB:
        below = complement.left if not complement.first(Role.SUBJECT, Role.FILLER) else []
    between = [other for other in [*word.right, *below] if start < other.position < complement.position]
    is_low = complement.kind in (Kind.VERB, Kind.ADJECTIVE)
    for modifier in reversed(between):
        if modifier.role is Role.MODIFIER and not modifier.is_wh:
            is_low &= start > word.position or (
                modifier.kind is Kind.ADVERB and modifier.form not in WORDS["clausal_adverbs"]
            )
            stays = modifier.head is complement and modifier.form not in WORDS["clausal_adverbs"]
            (complement if is_low or (stays and complement.kind is not Kind.VERB) else word).adopt(modifier)


def select_complements(word: Word) -> None:
    """Find the arguments that treebanks leave unmarked: the selected `PP` of a verb, and the clause of a noun."""
    for dependent in word.right:
        if dependent.role in (Role.ASIDE, Role.RELATIVE) or (
            dependent.role is Role.CONJUNCT and word.kind is not Kind.ADJECTIVE
        ):
            return
        if dependent.role is Role.COMPLEMENT and dependent.kind not in NOMINAL:
            return
        if dependent.role is Role.MODIFIER and _is_selected(word, dependent):
            dependent.role = Role.COMPLEMENT
            return
        if dependent.kind in (Kind.PREPOSITION, Kind.MARKER) or (word.kind is Kind.NOUN):
            return


def _is_selected(word: Word, dependent: Word) -> bool:
    is_phrase = dependent.kind is Kind.PREPOSITION and not dependent.left
    is_clause = dependent.kind is Kind.MARKER and dependent.form == "that"
    if word.kind is Kind.VERB and word.role is Role.MODIFIER and word.head and word.head.position > word.position:
        return is_phrase and word.head.kind is Kind.VERB and selects(word.form, dependent.form)
    if word.kind is Kind.VERB:
        is_stranded = not dependent.first(Role.COMPLEMENT) or dependent.dependents[0].position < word.position
        is_copula = word.form in WORDS["be"] and not word.first(Role.COMPLEMENT, Role.FILLER)
        is_stranded &= dependent.kind is Kind.PREPOSITION
        return is_stranded or (is_phrase and (is_copula or selects(word.form, dependent.form)))
    if word.kind is Kind.ADJECTIVE:
        is_phrase &= dependent.form not in WORDS["not_adjective_complements"]
        return is_phrase or is_clause or dependent.feature in ("to", "for")
    if word.kind is Kind.ADVERB:
        return is_phrase and dependent.form in ("of", "to", "from", "with")
    return word.kind is Kind.NOUN and is_clause


def strand_in_passive(word: Word) -> None:
    """In "it was referred to" the verb takes a preposition that lacks its object."""
    is_stranded = word.tag in ("IN", "TO") and not word.dependents and word.role in (Role.MODIFIER, Role.COMPLEMENT)
    if is_stranded and word.head and word.head.feature == "pss" and word.position == word.head.position + 1:
        word.role, word.category = Role.COMPLEMENT, category("PP/NP")


def demote_adverbial_clause(word: Word) -> None:
    """A clause with "because" or "when", or a relative clause, is no complement, even if it has no function tag."""
    if word.role is not Role.COMPLEMENT or not word.head or word.head.kind is not Kind.VERB:
        return
    filler = word.first(Role.FILLER)
    if filler and filler.form in WORDS["adjunct_wh_words"]:
        is_adverbial = not asks(word.head.form) and not is_auxiliary(word.head)
    else:
        is_adverbial = word.kind is Kind.MARKER and word.form in WORDS["subordinators"] and not is_auxiliary(word.head)
    if is_adverbial:
        word.role = Role.MODIFIER


def head_amount(word: Word) -> None:
    """A currency sign takes its amount, and a month its day, as `N[num]`."""
    if word.tag == "CD" and word.left:
        sign = word.left[-1] if word.left[-1].form in WORDS["months"] else None
        sign = next((other for other in word.left if other.tag in ("$", "#")), sign)
        if sign and not sign.dependents:
            sign.replace(word)
            for dependent in list(word.dependents):
                if not sign.position < dependent.position < word.position:
                    sign.adopt(dependent)
            sign.adopt(word, Role.COMPLEMENT)
            word.category = category("N[num]")
    elif (word.tag == "$" or word.form in WORDS["months"]) and word.right and word.right[0].tag == "CD":
        amount = word.right[0]
        if amount.role is Role.MODIFIER and not amount.right:
            amount.role, amount.category = Role.COMPLEMENT, category("N[num]")


def take_measure(word: Word) -> None:
    """In "two years ago" and "61 years old" the measure is an argument."""
    if word.kind in (Kind.ADJECTIVE, Kind.ADVERB) and word.left and not word.first(Role.SUBJECT):
        measure = word.left[-1]
        is_attributive = word.head and word.head.kind is Kind.NOUN and word.head.position > word.position
        if measure.kind is Kind.NOUN and measure.role is Role.MODIFIER and measure.dependents and not is_attributive:
            measure.role = Role.COMPLEMENT


def flatten_compound(word: Word) -> None:
    """CCGbank leaves a base noun phrase flat: each noun before the head modifies all that follows it."""
    if word.kind is not Kind.NOUN:
        return
    while (name := next(iter(word.right), None)) and _continues_name(word, name):
        name.replace(word)
        name.category = word.category
        for dependent in [*word.dependents, word]:
            name.adopt(dependent, Role.MODIFIER if dependent is word else None)
        word = name
    pending = word.left
    while pending:
        part = pending.pop()
        is_noun = part.kind is Kind.NOUN and part.tag != "CD"
        has_nouns = part.kind is Kind.ADJECTIVE and all(dependent.kind is Kind.NOUN for dependent in part.left)
        is_compound = part.role in (Role.MODIFIER, Role.ASIDE) and (is_noun or has_nouns)
        is_flat = all(other.role is Role.MODIFIER for other in part.left)
        if (
            is_compound
            and is_flat
            and all(other.role is Role.ASIDE and other.kind is Kind.NOUN for other in part.right)
        ):
            pending += part.dependents
            for dependent in list(part.dependents):
                word.adopt(dependent)


def _continues_name(word: Word, name: Word) -> bool:
    is_bare = name.kind is Kind.NOUN and not name.first(Role.DETERMINER)
    is_unit = name.role is Role.MODIFIER and word.tag == "CD" and not name.dependents
    return is_bare and (name.role is Role.ASIDE or is_unit) and name.start == word.position + 1


STEPS = (
    unfix_expression,
    classify_marker,
    classify_nominal,
    classify_idiom,
    classify_determiner,
    take_possessor,
    mark_participle,
    strand_in_passive,
    demote_adverbial_clause,
    split_infinitive,
    reduce_absolute,
    lift_second_preposition,
    raise_subject,
    place_adverbs,
    head_amount,
    take_measure,
    select_complements,
    flatten_compound,
)
