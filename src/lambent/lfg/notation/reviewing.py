"""A grammar reviewed as a whole: which faults every sentence meets, and what is used but never defined."""

from collections.abc import Collection, Iterable, Iterator, Mapping

from lambent.lfg.notation import regular, schemata
from lambent.lfg.notation.headwords import Subentry
from lambent.lfg.notation.regular import ANY, EMPTY, Regex, Symbol
from lambent.lfg.notation.rule_sections import RuleBook
from lambent.lfg.notation.schemata import FALSE, Constraint, Equation, Instantiated, Path, Schema
from lambent.lfg.notation.sections import XleToken


def review_rules(book: RuleBook, root: str, reparse: str, lexical: Collection[str]) -> None:
    """A broken rule that the root leads to is an error. Bad calls are errors if they leave the root no tree."""
    configuration, rules, faults = book.configuration, book.rules, book.configuration.faults
    reached = _reached([root, reparse], rules)
    for category, fault in book.broken.items():
        (faults.errors if category in reached else faults.warnings).append(fault)
    defined = {*rules, *book.broken, *lexical, ANY.name}
    undefined = {name for regex in rules.values() for name in regular.mentioned(regex)} - defined
    is_barren = root not in _productive(rules, defined - rules.keys() | undefined)
    for category, own in book.bad_calls.items():
        (faults.errors if is_barren and category in reached else faults.warnings).extend(own)
    is_needed = faults.errors or root not in defined
    (faults.errors if is_needed else faults.warnings).extend(book.broken_definitions)
    faults.warnings += {
        str(own): own for own in book.undefined_calls() if str(own) not in map(str, faults.errors)
    }.values()
    for keyword, category in (("ROOTCAT", root), ("REPARSECAT", reparse)):
        if category and category not in defined:
            fault = configuration.settings[keyword][0].fault(f"the {keyword} {category} has no rule")
            (faults.errors if category == root else faults.warnings).append(fault)
    for mother, regex in rules.items():
        for category in dict.fromkeys(regular.mentioned(regex)):
            if category in undefined and (mother, category) != (reparse, "TOKEN"):
                undefined.remove(category)
                configuration.warn(book.places[mother][None], f"the category {category} has no rule and no word")


def _reached(starts: Iterable[str], rules: Mapping[str, Regex]) -> list[str]:
    found = list(starts)
    for category in found:
        found += [name for name in dict.fromkeys(regular.mentioned(rules.get(category, EMPTY))) if name not in found]
    return found


def _productive(rules: Mapping[str, Regex], given: set[str]) -> set[str]:
    """The categories that have a tree whose annotations are not plainly false."""
    found = set(given)

    def erased(symbol: Symbol) -> Regex:
        return EMPTY if symbol.name in found and FALSE not in symbol.schemata else symbol

    while new := [
        n for n, own in rules.items() if n not in found and regular.nullable(regular.substituted(own, erased))
    ]:
        found.update(new)
    return found


def review_features(book: RuleBook, entries: Iterable[Subentry]) -> None:
    """Warn of a value that the FEATURES do not declare for its attribute, as `NUM: -> $ {sg pl}.` does."""
    configuration = book.configuration
    sections = configuration.chosen("FEATURES") if configuration.names("FEATURES") else ()
    declared: dict[str, set[str]] = {}
    for attribute, values in (_declared(statement) for section in sections for statement in section.statements):
        declared.setdefault(attribute, set()).update(values)
    if not declared:
        return
    placed = [(schema, place) for own in book.places.values() for schema, place in own.items() if schema]
    placed += [(schema, entry.place) for entry in entries for schema in schemata.flattened(entry.schemata)]
    seen = set()
    for schema, place in placed:
        for attribute, value in _features(schema):
            if declared.get(attribute) and value not in declared[attribute] and (attribute, value) not in seen:
                seen.add((attribute, value))
                configuration.warn(place, f"the FEATURES do not declare the value {value} for {attribute}")


def _declared(statement: list[XleToken]) -> tuple[str, list[str]]:
    """The attribute of a declaration, and its values if they are a closed set and nothing else."""
    texts = [token.text for token in statement]
    attribute = texts[texts.index(":") - 1] if ":" in texts else ""
    is_closed = texts[-1] == "}" and "$" in texts and not {"<<", "|"} & set(texts)
    return attribute.lstrip("+"), [
        text.removesuffix("_") for text in texts[texts.index("$") + 2 : -1]
    ] if is_closed else []


def _features(schema: Schema) -> Iterator[tuple[str, str]]:
    match schema:
        case Equation(Path(_, (*_, name)), str(value) | Instantiated(value)):
            yield name, value
        case Constraint("=", Path(_, (*_, name)), str(value)):
            yield name, value
