"""Gentzen's cut-free calculus, run backwards by brute force: every bracketing, every postulate, every rule."""

from itertools import count

from lambent.logic.reduction import normalise, substitute
from lambent.logic.structures import Bracket, Join, change_at, rewrite
from lambent.logic.terms import App, Fst, Lam, Pair, Snd, Var, Word
from lambent.logic.types import Arrow, Box, Diamond, Product


def bracketings(items, modes):
    if len(items) == 1:
        yield items[0]
    for cut in range(1, len(items)):
        for left in bracketings(items[:cut], modes):
            for right in bracketings(items[cut:], modes):
                yield from (Join(left, right, mode) for mode in modes)


def places(structure, path=""):
    yield path, structure
    if isinstance(structure, Join):
        yield from places(structure.left, path + "l")
        yield from places(structure.right, path + "r")
    elif isinstance(structure, Bracket):
        yield from places(structure.body, path + "d")


def put(structure, path, new):
    return change_at(structure, path, lambda _: new)


def naive_terms(types, goal, logic, modes="0"):
    """The normal terms of all proofs. A leaf is (variable, type). No postulate may change the number of brackets."""
    fresh, known = count(100), {}
    names = {}

    def name(*key):
        return names.setdefault(key, next(fresh))

    def variants(structure):
        found = [structure]
        for reached in found:
            for path, part in places(reached):
                for source, target in logic.postulates.values():
                    if (new := rewrite(part, target, source)) and (new := put(reached, path, new)) not in found:
                        found.append(new)
        return found

    def prove(structure, goal, origin):
        key = structure, goal, origin
        if key not in known:
            known[key] = {term for variant in variants(structure) for term in rules(variant, goal, origin)}
        return known[key]

    def rules(structure, goal, origin):
        if isinstance(structure, tuple) and structure[1] is goal:
            yield Var(structure[0])
        match goal, structure:
            case Arrow(argument, result, _, direction), _:
                new = name(origin, "assumed"), argument
                joined = Join(structure, new, goal.mode) if direction == "/" else Join(new, structure, goal.mode)
                yield from (Lam(new[0], argument, body) for body in prove(joined, result, (origin, "body")))
            case Box(body, mode), _:
                yield from prove(Bracket(structure, mode), body, (origin, "body"))
            case Diamond(body, mode), Bracket(inner, other) if mode == other:
                yield from prove(inner, body, (origin, "body"))
            case Product(left, right, mode), Join(one, two, other) if mode == other:
                firsts = prove(one, left, (origin, "left"))
                yield from (Pair(a, b) for a in firsts for b in prove(two, right, (origin, "right")))
        for path, part in places(structure):
            for new, values in left_rules(part):
                yield from (substitute(term, values) for term in prove(put(structure, path, new), goal, origin))

    def left_rules(part):
        match part:
            case (index, Diamond(body, mode)):
                yield Bracket((name(index, 0), body), mode), {name(index, 0): Var(index)}
            case (index, Product(left, right, mode)):
                one, two = name(index, 0), name(index, 1)
                yield Join((one, left), (two, right), mode), {one: Fst(Var(index)), two: Snd(Var(index))}
            case Bracket((index, Box(body, mode)), other) if mode == other:
                yield (name(index, 0), body), {name(index, 0): Var(index)}
            case Join(left, right, mode):
                for functor, other, direction in ((left, right, "/"), (right, left, "\\")):
                    match functor:
                        case (index, Arrow() as arrow) if (arrow.direction, arrow.mode) == (direction, mode):
                            for term in prove(other, arrow.argument, index):
                                yield (name(index, 0), arrow.result), {name(index, 0): App(Var(index), term)}

    words = {index: Word(index) for index in range(len(types))}
    structures = bracketings(list(enumerate(types)), modes)
    return {normalise(substitute(term, words)) for structure in structures for term in prove(structure, goal, "goal")}
