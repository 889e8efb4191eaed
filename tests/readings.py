"""Checked readings of proofs whose words do not matter."""

from lambent.calculi import CALCULI, LINEAR
from lambent.certify import Claim, TypedTerm, checked_reading
from lambent.record import Token


def derived_reading(proof, length, calculus, logic):
    return checked_reading(Claim(proof), [Token("_", 0, 1)] * length, CALCULI[calculus].with_logic(logic))


def linear_reading(term, types, goal, tokens):
    return checked_reading(Claim(TypedTerm(term, types, goal)), tokens, LINEAR)


def graph_reading(scheme, arcs, tokens, tables):
    return checked_reading(scheme.claim_of(arcs, tokens, tables), tokens, tables.calculus)
