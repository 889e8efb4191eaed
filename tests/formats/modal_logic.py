"""A checker of aethel's JSON, written from the rules of its calculus. aethel itself is on no package index.

A type is an atom's name, `("⟶", argument, result)` or `(sign and label, content)`. A structure is a list of
leaves, `(kind, number, type)`, and brackets, `[label, structure]`.
"""

import json


def read_type(text):
    symbols = iter(text.split())

    def read():
        symbol = next(symbols)
        return (symbol, read(), read()) if symbol == "⟶" else (symbol, read()) if symbol[0] in "◇□" else symbol

    type_ = read()
    assert next(symbols, None) is None
    return type_


def _leaf(node):
    kind = "variable" if "variable" in node else "constant"
    return kind, node[kind], read_type(node["type"])


def _without(structure, part):
    assert part in structure, f"{part} is not at the top of {structure}"
    return [other for other in structure if other != part]


def judgement(node):
    """The structure and the type that a proof concludes."""
    match node["rule"].partition(".")[2]:
        case "Constant" | "Variable":
            return [_leaf(node)], _leaf(node)[2]
        case "ArrowElimination":
            (left, functor), (right, argument) = judgement(node["head"]), judgement(node["argument"])
            assert functor[:2] == ("⟶", argument)
            return left + right, functor[2]
        case "DiamondElimination":
            (structure, type_), (other, diamond) = judgement(node["original"]), judgement(node["becomes"])
            assert diamond[0][0] == "◇" and diamond[1] == _leaf(node["where"])[2]
            return _without(structure, [diamond[0][1:], [_leaf(node["where"])]]) + other, type_
    structure, type_ = judgement(node["body"])
    match node["rule"].partition(".")[2]:
        case "ArrowIntroduction":
            return _without(structure, _leaf(node["var"])), ("⟶", _leaf(node["var"])[2], type_)
        case "DiamondIntroduction":
            return [[node["diamond"], structure]], (f"◇{node['diamond']}", type_)
        case "BoxElimination":
            assert type_[0] == f"□{node['box']}"
            return [[node["box"], structure]], type_[1]
        case "Extract":
            moved = ["x", [_leaf(node["focus"])]]
            [bracket] = [part for part in structure if isinstance(part, list) and moved in part[1]]
            return [*_without(structure, bracket), [bracket[0], _without(bracket[1], moved)], moved], type_
    raise AssertionError(f"no rule {node['rule']}")


def _leaves(structure):
    return [leaf for part in structure for leaf in (_leaves(part[1]) if isinstance(part, list) else [part])]


def _binders(node):
    for key, part in node.items():
        if isinstance(part, dict):
            yield from [part["variable"]] if key in ("var", "where") else _binders(part)


def check_sample(sample):
    """The proof is closed, and uses each phrase but punctuation once, at its type."""
    phrases = enumerate(sample["phrases"])
    used = [("constant", place, read_type(phrase["type"])) for place, phrase in phrases if phrase["type"] != "PUNCT"]
    assert sorted(_leaves(judgement(sample["proof"])[0]), key=lambda leaf: leaf[1]) == used
    binders = [*_binders(sample["proof"])]
    assert len(binders) == len(set(binders)), "aethel tells variables apart by their index alone"
    return [item["word"] for phrase in sample["phrases"] for item in phrase["items"]]


def aethel(path):
    return [sample and check_sample(sample) for sample in map(json.loads, path.read_bytes().splitlines())]
