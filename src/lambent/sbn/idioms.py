"""Turns of phrase that the meaning bank does not take word by word."""

from collections.abc import Mapping

from lambent.record import is_word
from lambent.sbn.drafts import SequenceDraft, add_tie, untie
from lambent.sbn.glossaries import conventions
from lambent.sbn.sequences import quoted

_QUOTES = frozenset('"“”„«»')
_MAX_TITLE = 8  # words
_TAGS = (["PUNCT", "AUX", "PRON", "PUNCT"], ["PUNCT", "AUX", "PART", "PRON", "PUNCT"])


def drop_tag(draft: SequenceDraft, end: int) -> None:
    """The tag of a question that ends at a token, as in `Ada sings, doesn't she?`, means nothing."""
    for tag in _TAGS:
        start = end - len(tag)
        if start > 1 and draft.glosses[start] == "," and [token.pos for token in draft.tokens[start:end]] == tag:
            for node in draft.nodes:
                if start < node.token < end:
                    draft.remove(node)


def join_idioms(draft: SequenceDraft, glossary: Mapping[str, object]) -> None:
    """A verb and its dependent that the glossary has as one word, such as `honger_hebben`, are one node."""
    for verb in draft.nodes if glossary else ():
        for own in [*verb.ties] if verb.kind == "verb" else ():
            if (idiom := f"{own.dependent.word}_{verb.word}") in glossary:
                verb.word, verb.gloss = idiom, ""
                draft.merge(own.dependent, verb)


def add_expletives(draft: SequenceDraft) -> None:
    """The `there` of `there is` is a concept, and so is the `it` of `it rains`."""
    worded = {node.token for node in draft.nodes}
    for verb in [node for node in draft.nodes if node.kind == "verb"]:
        before = [
            draft.glosses[own] for own in range(max(0, int(verb.token) - 2), int(verb.token)) if own not in worded
        ]
        if (
            "existential" in verb.clues
            or before[-1:] == ["there"]
            or ("it" in before and not verb.dependent("Subject"))
        ):
            if "existential" in verb.clues and not verb.dependent("Subject"):
                for own in verb.ties:
                    own.relation = "Subject" if own.relation == "Object" else own.relation
            add_tie(verb, "There", draft.add("thing", "there", verb.token - 0.7, verb.box))


def name_titles(draft: SequenceDraft, start: int, end: int) -> None:
    """A few words between quotation marks, from a capital to a capital, are the name of a work."""
    marks = [place for place in range(start, end) if draft.tokens[place].form in _QUOTES]
    for first, last in zip(marks[::2], marks[1::2], strict=False):
        words = [token.form for token in draft.tokens[first + 1 : last] if is_word(token.form)]
        if (
            1 < len(words) <= _MAX_TITLE
            and words[0][0].isupper()
            and words[-1].istitle()
            and last - first < end - start - 3
        ):
            text = " ".join(words)
            if name := draft.replace(first + 1, last, "name", text.lower().replace(" ", "_")):
                name.value, name.clues = quoted(text), ["quoted"]


def nest_compounds(draft: SequenceDraft) -> None:
    """In `luxury hotel chain` each noun modifies the next."""
    for head in draft.nodes:
        parts = {own.dependent.token: own for own in head.ties if own.relation == "Compound"}
        for token, own in parts.items():
            if following := parts.get(token + 1):
                untie(own)
                add_tie(following.dependent, "Compound", own.dependent)


def add_portions(draft: SequenceDraft) -> None:
    """`A cup of tea` is an entity with the cup and the tea as parts."""
    for node in [*draft.nodes]:
        if node.kind == "noun" and draft.glosses[int(node.token)] in conventions()["portions"]:
            for own in [own for own in node.ties if own.relation == "of"][:1]:
                whole = draft.add("fixed", "and", node.token + 0.5, node.box, "entity.n.01")
                untie(own)
                for use in [*node.uses]:
                    untie(use)
                    add_tie(use.head, use.relation, whole, use.label, use.word)
                for part in (node, own.dependent):
                    add_tie(whole, "Member", part, "Sub")


def turn_participles(draft: SequenceDraft) -> None:
    """A participle before its noun, as in `a promising writer`, is a quality of the noun."""
    for verb in draft.nodes:
        if verb.kind == "verb" and not verb.uses and len(verb.ties) == 1:
            noun = verb.ties[0].dependent
            if noun.kind == "noun" and 0 < noun.token - verb.token <= 2:
                untie(verb.ties[0])
                add_tie(noun, "Quality", verb)


def add_times(draft: SequenceDraft) -> None:
    """Words such as `yesterday` have a fixed meaning, whatever their part of speech."""
    for node in draft.nodes:
        if node.kind in ("noun", "adverb") and (label := conventions()["times"].get(draft.glosses[int(node.token)])):
            node.kind, node.label = "fixed", label
            for use in node.uses:
                use.label = "Time" if use.relation in ("Quality", "Time", "Related") else None


def add_intervals(draft: SequenceDraft) -> None:
    """`Two years ago` is a time that two years abut, which abut the present."""
    for node in draft.nodes:
        if node.kind in ("adverb", "adjective") and draft.glosses[int(node.token)] == "ago":
            for own in [own for near in (node, *(use.head for use in node.uses)) for own in near.ties]:
                if 0 < node.token - own.dependent.token <= 1 and own.dependent.kind == "noun":
                    node.kind, node.label = "fixed", "time.n.08"
                    own.dependent.constants.append(("TAB", "now"))
                    untie(own)
                    add_tie(node, "Interval", own.dependent, "TAB")
                    for use in node.uses:
                        use.label = "Time"
