"""Labelling chooses a sense for each node of a draft and then a role for each tie, by the clues around them."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lambent.sbn.drafts import DraftNode, SequenceDraft, Tie, add_tie
from lambent.sbn.glossaries import PIVOT
from lambent.sbn.ranking import Option, SenseTables
from lambent.sbn.senses import PARTS, Senses, unit_part

Choice = tuple[DraftNode | Tie, list[str], list[Option]]

OBLIQUE = "oblique"  # stands for any relation that the meaning bank has too seldom
_TURNS = {"verb": 1, "adjective": 2, "adverb": 2, "tense": 3}  # nouns and names come first
_SEXES = ("male.n.02", "female.n.02")
_JOINS = ("_", "-", "")
_GENDERS = frozenset({"male", "female", "masculine", "feminine"})
_CORE = ("Subject", "Object", "Recipient", "Complement", "=")
_ORDER = {relation: place for place, relation in enumerate(_CORE)}


def label(draft: SequenceDraft, senses: Senses) -> None:
    for item, clues, options in choices(draft, senses):
        item.label = senses.tables.choose(clues, options)
        if isinstance(item, Tie) and item.relation == "Title" and "Role" in (title := item.dependent.label or ""):
            item.dependent.label = title.rpartition(" ")[2]
    _resolve_by_sense(draft)


def _resolve_by_sense(draft: SequenceDraft) -> None:
    """A `he` or `she` without an antecedent has the last name of its sex. A possessive has its antecedent's sex."""
    last: dict[str, DraftNode] = {}
    for node in sorted(draft.nodes, key=lambda node: node.token):
        concept = _concept(node)
        if node.kind == "name":
            last[concept] = node
        elif node.kind != "pronoun" or concept not in _SEXES:
            continue
        elif antecedent := node.dependent("Anaphor"):
            if _concept(antecedent) in _SEXES and _GENDERS.isdisjoint(node.clues):
                node.label = _concept(antecedent)
        elif concept in last and {use.head for use in node.uses}.isdisjoint(use.head for use in last[concept].uses):
            add_tie(node, "Anaphor", last[concept], "ANA")


def _concept(node: DraftNode) -> str:
    return (node.label or "").partition(" ")[0]


def choices(draft: SequenceDraft, senses: Senses) -> Iterator[Choice]:
    """Each node and tie that needs a label, with its clues and options. Clues draw on the labels given so far."""
    for node in draft.nodes:
        node.gloss = node.gloss or senses.gloss(node.kind, node.word)
    for node in sorted(draft.nodes, key=_turn):
        if node.label is not None:
            continue
        if node.kind == "tense" and all(use.head.label == "" for use in node.uses):
            node.label = ""
        else:
            yield node, _node_clues(node, senses), in_context(senses.options(*option_key(node, senses)), node, senses)
            for part in [tie.dependent for tie in node.ties if _absorbs(node, tie.dependent, senses)]:
                draft.merge(part, node)
    for node in draft.nodes:
        for tie in sorted(node.ties, key=lambda tie: _ORDER.get(tie.relation, len(_CORE))) if node.label else ():
            if tie.label is None and tie.dependent.label:
                yield tie, _tie_clues(tie, senses), _roles(senses.tables, relation_key(tie))


def option_key(node: DraftNode, senses: Senses) -> tuple[str, str, str, tuple[str, ...]]:
    word = node.word if node.kind in PARTS or node.kind == "name" else node.gloss
    return node.kind, word, node.form, tuple(_units(node, senses)) if node.ties and node.kind in PARTS else ()


def in_context(options: list[Option], node: DraftNode, senses: Senses) -> list[Option]:
    """The options with one more measure: whether their definitions or examples have a neighbour's word (Lesk).

    A name with an article is no person's.
    """
    if node.kind == "name" and "after the" in node.clues:
        return [option for option in options if not option.label.startswith(_SEXES)] or options
    if len(options) == 1 or node.kind not in PARTS:
        return options
    ties = [*node.ties, *(tie for use in node.uses for tie in use.head.ties)]
    near = [own for tie in ties for own in (tie.head, tie.dependent) if own.kind in PARTS and own is not node]
    words = {word for own in near if own.gloss not in ("be", "have") for word in (own.gloss, own.form)}
    return [
        option
        if words.isdisjoint(senses.profile(option.label).definition)
        else Option(option.label, option.traits, (*option.measures, 1))
        for option in options
    ]


def relation_key(tie: Tie) -> str:
    return f"{tie.head.kind if tie.head.kind in PARTS else 'noun'} {tie.relation}"


def _turn(node: DraftNode) -> float:
    return _TURNS.get(node.kind, 0) + 0.5 * any(use.relation in ("Compound", "of") for use in node.uses)


def _units(node: DraftNode, senses: Senses) -> Iterator[str]:
    """WordNet's longer words that a node forms with a modifier, a particle or an object."""
    particles = ["", *(f"{tie.dependent.gloss}_" for tie in node.ties if tie.dependent.kind == "adverb")]
    for tie in node.ties:
        other = tie.dependent
        if node.gloss == "be":
            units = [f"{tie.relation}_{other.gloss}"] * bool(tie.word)
        elif node.kind == "verb":
            after = tie.relation if tie.word else other.gloss if tie.relation in ("Quality", "Object") else ""
            units = [f"{node.gloss}_{particle}{after}" for particle in particles] * bool(after)
        elif tie.relation == "of":
            units = [f"{node.gloss}_of_{other.gloss}"]
        elif tie.relation in ("Compound", "Quality") and abs(node.token - other.token) == 1:
            units = [
                f"{word}{join}{node.gloss}" for word in dict.fromkeys((other.gloss, other.form)) for join in _JOINS
            ]
        else:
            continue
        yield from (unit for unit in units if senses.english.english_senses(unit, unit_part(node.kind, node.gloss)))


def _absorbs(head: DraftNode, node: DraftNode, senses: Senses) -> bool:
    """Whether the head's label has made one word of the two."""
    word = senses.profile(head.label or "").word
    rest = word.replace(head.gloss, "_") if head.gloss in word or head.gloss == "be" else ""
    return node.kind in PARTS and not {node.gloss, node.form}.isdisjoint(filter(None, re.split("[_-]", rest)))


def _sort(node: DraftNode, senses: Senses) -> str:
    return senses.profile(node.label).sort if node.label else node.kind


def _frame(node: DraftNode) -> str:
    return " ".join(sorted(tie.relation for tie in node.ties if tie.relation in _CORE))


def _node_clues(node: DraftNode, senses: Senses) -> list[str]:
    clues = [node.kind, *node.clues]
    if node.kind == "tense":
        event = node.uses[0].head if node.uses else node
        around = [*event.clues, node.box.relation, event.gloss, *(use.relation for use in event.uses)]
        return [f"{node.word} {clue}" for clue in ("", senses.language, *around)]
    if node.kind == "name":
        clues += senses.name_clues(node.word)
    elif node.kind not in PARTS:
        clues += node.gloss, f"{senses.language} {node.word}"
    elif node.kind == "verb":
        clues.append(f"frame {_frame(node)}")
    for tie in node.ties:
        if tie.relation != "Tense":
            other = tie.dependent
            clues += tie.relation, f"{tie.relation} {_sort(other, senses)}", f"with {other.gloss}"
            if tie.relation == "=":
                clues += [f"= {clue}" for clue in other.clues]
                clues.append(f"= {other.kind} {_concept(other)} {'definite' in other.clues}")
    for use in node.uses:
        head = use.head
        clues += f"as {use.relation}", f"with {head.gloss}", f"as {use.relation} {head.gloss}"
        if head.label:
            clues.append(f"Subject {_sort(head, senses)}")
        if head.gloss == "be" or node.kind == "name":
            clues += [
                f"beside {tie.dependent.gloss}" for tie in head.ties if tie is not use and tie.relation != "Tense"
            ]
    return clues


def _tie_clues(tie: Tie, senses: Senses) -> list[str]:
    head, other = senses.profile(tie.head.label or ""), senses.profile(tie.dependent.label or "")
    frame = _frame(tie.head)
    clues = [
        *(tie.head.kind, head.word, head.synset, head.sort, *head.above),
        *(f"> {other.word}", f"> {other.sort}", f"> {tie.dependent.kind}", f"{head.sort} > {other.sort}"),
        f"{head.word} > {other.sort}",
    ]
    if tie.relation in _CORE:
        clues += f"{frame} > {other.sort}", f"{head.sort} {frame}", f"{head.word} {frame}", *tie.head.clues
        clues += f"{head.synset} {frame}", f"{tie.dependent.token < tie.head.token} {head.word == 'be'}"
    else:
        clues += [f"> {above}" for above in (other.synset, *other.above[:2])]
    if tie.word and senses.language != PIVOT:
        clues.append(f"{senses.language} {tie.word}")
    clues = [f"{tie.relation} {clue}" for clue in clues]
    if tie.word:
        clues += tie.head.kind, f"> {other.sort}", f"> {other.word}", head.word
    clues += [f"beside {own.label}" for own in tie.head.ties if own.label and own.relation != "Tense"]
    return [*clues, "role"] if "Role" in (tie.head.label or "") else clues


@lru_cache(1 << 12)
def _roles(tables: SenseTables, key: str) -> list[Option]:
    """Those that the relation had, with this kind of head or else with a verb."""
    relation = key.partition(" ")[2]
    usual = tables.kinds.get(OBLIQUE) if relation.islower() else None
    roles = tables.kinds.get(key) or tables.kinds.get(f"verb {relation}") or usual or ["Theme"]
    return [Option(role, (f"role {role}",)) for role in roles]
