"""The forms that a word may have. Too many do no harm: a form that nobody writes is never looked up.

>>> {"rolt", "rolde", "gerold"} <= dutch_verb("rollen"), {"prend", "prirent"} <= french_verb("prendre")
(True, True)
"""

import re
import tomllib
from pathlib import Path

TABLES = tomllib.loads(Path(__file__).with_name("paradigms.toml").read_text("utf-8"))
_STRONG = {verb: forms for verb, *forms in (row.split() for row in TABLES["nl"]["strong"].split(","))}
_FAMILIES = {verb: stems for verb, *stems in (row.split() for row in TABLES["fr"]["families"].split(","))}
_PARTICLES = sorted(TABLES["nl"]["particles"].split(), key=len, reverse=True)
_UNSTRESSED = ("be", "ver", "ont", "her", "er", "ge")


def _joined(stems: set[str], endings: str) -> set[str]:
    return {stem + ending.strip("-") for stem in stems for ending in endings.split()}


def _family(verb: str, table: dict[str, list[str]]) -> str | None:
    return next((verb[start:] for start in range(len(verb)) if verb[start:] in table), None)


def english_verb(verb: str) -> set[str]:
    stem = verb.removesuffix("e")
    forms = {verb, verb + "ing", stem + "ing", stem + "ed"} | english_plural(verb)
    if re.search("[^aeiou][aeiou][^aeiouwxy]$", verb):
        forms |= _joined({verb + verb[-1]}, "ed ing")
        if len(re.findall("[aeiouy]+", verb)) == 1:
            forms -= _joined({verb}, "ed ing")
    return forms | {re.sub("y$", "ied", verb)}


def english_plural(noun: str) -> set[str]:
    hissing = re.search("([sxzo]|[cs]h)$", noun)
    forms = {noun + "es"} if hissing else set()
    return forms | {re.sub("(?<![aeiou])ys$", "ies", noun + "s"), re.sub("man$", "men", noun)} - {
        noun,
        noun[:-1] + "ss",
    }


def english_degrees(adjective: str) -> set[str]:
    stems = {adjective.removesuffix("e"), re.sub("y$", "i", adjective), adjective + adjective[-1]}
    return _joined(stems, "er est")


def _closed(stem: str) -> set[str]:
    """How a Dutch stem is spelt when no vowel follows it. An `e` may be long or mute."""
    single = re.sub(r"([^aeiou])\1$", r"\1", stem)
    long = re.sub(r"(?<![aeiou])([aeou])([^aeiouwxj])$", r"\1\1\2", stem.replace("ë", "Ë").replace("Ër", "Eer")).lower()
    mute = re.search(r"[aeiouy].*e[lrnm]$", stem)
    return {
        re.sub("z$", "s", re.sub("v$", "f", spelt))
        for spelt in ({single, long} if mute else {single if single != stem else long})
    }


def _opened(word: str) -> set[str]:
    """How a Dutch word may be spelt before a vowel."""
    short = re.sub(r"([aeou])\1([^aeiou])$", r"\1\2", word)
    stems = {short, re.sub("s$", "z", re.sub("f$", "v", short))}
    if re.search(r"(?<![aeiou])[aeiou][^aeiouwxyj]$", word):
        unstressed = re.search(r"[aeiouy].*(e[lrnm]|ig|ik)$", word)
        return {word + word[-1]} | ({word} if unstressed else set())
    return stems


def dutch_verb(verb: str) -> set[str]:
    particle = next(
        (p for p in _PARTICLES if verb.startswith(p) and re.search("[aeiouy].*[aeë]n$", verb[len(p) :])), ""
    )
    stems = _closed(verb[:-2]) if verb.endswith(("en", "ën")) else set()
    past = {
        re.sub("(tt|dd)$", lambda m: m[0][0], s + ("t" if re.search("([tkfspx]|[cs]h)$", verb[:-2]) else "d"))
        for s in stems
    }
    forms = {verb, verb + "d", verb + "de"} | stems | {stem + "t" for stem in stems if not stem.endswith("t")}
    family = _family(verb, _STRONG)
    start = verb.removesuffix(family or "")
    if family and start.removeprefix(particle) in ("", *_UNSTRESSED):
        *finite, participle = _STRONG[family]
        bare = re.sub("^ge(?=.*[aeiou])", "", participle)
        participles = {start + participle, start + bare} if start else {participle}
        return forms | {start + form for form in finite} | participles | {p + "e" for p in participles}
    weak = {stem + ending for stem in stems for p in past for ending in (p[-1] + "e", p[-1] + "en")}
    participles = {f"{p}ge{form[len(p) :]}" for form in past for p in {particle, ""}}
    participles = {
        form.replace("gee", "geë").replace("gei", "geï").replace("geu", "geü") for form in participles
    } | participles
    if verb.startswith((*_UNSTRESSED, particle or "be")):
        participles |= past
    return forms | weak | participles | _joined({s for p in participles for s in {p, *_opened(p)}}, "e en")


def dutch_plural(noun: str) -> set[str]:
    forms = {noun + "'s", re.sub("heid$", "heden", noun), re.sub("um$", "a", noun), re.sub("us$", "i", noun)}
    forms |= {noun + "s"} if not noun.endswith("s") else set()
    return (forms | ({noun + "n", noun + "ën"} if noun.endswith("e") else _joined(_opened(noun), "en"))) - {noun}


def dutch_adjective(adjective: str) -> set[str]:
    return _joined(_opened(adjective), "e er ere en") | _joined({adjective}, "- s st ste der dere")


def french_verb(verb: str) -> set[str]:
    endings, family = TABLES["fr"]["endings"], _family(verb, _FAMILIES)
    if family:
        start = verb.removesuffix(family)
        singular, plural, future, past, participle, *others = (
            {start + stem.strip("-") for stem in stems.split("/")} for stems in _FAMILIES[family]
        )
        forms = _joined(singular, "s t") | _joined(plural, endings["plural"]) | _joined(future, endings["future"])
        return {verb} | forms | _joined(past, endings["past"]) | _joined(participle, "- e s es") | set().union(*others)
    stem = verb[:-2]
    if verb.endswith("er"):
        mute = {
            re.sub(r"[eé]([^aeiouéè]+|[gq]u)$", r"è\1", stem),
            re.sub("e([lt])$", r"e\1\1", stem),
            re.sub("y$", "i", stem),
        }
        soft = re.sub("c$", "ç", re.sub("g$", "ge", stem))
        forms = _joined({stem, *mute}, "e es ent") | _joined({s + "er" for s in {stem, *mute}}, endings["future"])
        return {verb} | forms | _joined({stem}, endings["first"]) | _joined({soft}, endings["soft"])
    if verb.endswith("ir"):
        forms = _joined({stem + "iss"}, endings["plural"]) | _joined({verb}, endings["future"])
        return {verb} | forms | _joined({stem + "i"}, endings["past"] + " - e es")
    return set()


def french_plural(noun: str) -> set[str]:
    return (
        {noun}
        if noun.endswith(("s", "x", "z"))
        else {noun, noun + "s", re.sub("ai?l$", "aux", noun), re.sub("u$", "ux", noun)}
    )


def french_adjective(adjective: str) -> set[str]:
    feminine = {re.sub(f"{old}$", new, adjective) for old, new in TABLES["fr"]["feminine"].items()}
    return french_plural(adjective) | _joined(feminine | {adjective.removesuffix("e") + "e"}, "- s")
