"""Turns of phrase that the meaning bank does not take word by word."""

from collections.abc import Mapping

from lambent.sbn.drafts import Draft, Node, tie

_TAGS = (["PUNCT", "AUX", "PRON", "PUNCT"], ["PUNCT", "AUX", "PART", "PRON", "PUNCT"])


def drop_tag(draft: Draft, end: int) -> None:
    """The tag of a question that ends at a token, as in `Ada sings, doesn't she?`, means nothing."""
    for tag in _TAGS:
        start = end - len(tag)
        if start > 1 and draft.glosses[start] == "," and [token.pos for token in draft.tokens[start:end]] == tag:
            for node in draft.nodes:
                if start < node.token < end:
                    draft.remove(node)


def join_idioms(draft: Draft, glossary: Mapping[str, object]) -> None:
    """A verb and its dependent that the glossary has as one word, such as `honger_hebben`, are one node."""
    for verb in draft.nodes if glossary else ():
        for own in [*verb.ties] if verb.kind == "verb" else ():
            if (idiom := f"{own.dependent.word}_{verb.word}") in glossary:
                verb.word, verb.gloss = idiom, ""
                _merge(draft, own.dependent, verb)


def _merge(draft: Draft, node: Node, kept: Node) -> None:
    for own in node.ties:
        tie(kept, own.relation, own.dependent, own.label, own.word)
    draft.remove(node)


def add_expletives(draft: Draft) -> None:
    """The `there` of `there is` is a concept."""
    if "there" not in draft.glosses and not any("existential" in node.clues for node in draft.nodes):
        return
    worded = {node.token for node in draft.nodes}
    for verb in [node for node in draft.nodes if node.kind == "verb"]:
        before = int(verb.token) - 1
        if "existential" in verb.clues or (before >= 0 and draft.glosses[before] == "there" and before not in worded):
            if not verb.dependent("Subject"):
                for own in verb.ties:
                    own.relation = "Subject" if own.relation == "Object" else own.relation
            tie(verb, "There", draft.add("thing", "there", verb.token - 0.7, verb.box))
