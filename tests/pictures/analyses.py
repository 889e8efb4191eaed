"""Small checked records in each calculus, for the tests of pictures, search and the web page."""

from readings import derived_reading, linear_reading

from lambent.logic import ccg
from lambent.logic.notation import read_type
from lambent.logic.postulates import find_logic
from lambent.logic.proofs import Proof, eliminate, hypothesis, introduce, word
from lambent.logic.terms import Lam, Var, Word, apply
from lambent.record import Record, Token


def tokens_of(words):
    tokens, start = [], 0
    for form in words:
        tokens.append(Token(form, start, start + len(form), lemma=form.lower().removesuffix("en")))
        start += len(form) + 1
    return tokens


def linear(entries, term, goal="smain", id="1"):
    """`entries` are pairs of a word and its type."""
    words = [form for form, _ in entries]
    tokens, types = tokens_of(words), [read_type(text) if text else None for _, text in entries]
    reading = linear_reading(term, types, read_type(goal), tokens)
    return Record(id=id, text=" ".join(words), calculus="linear", status="proved", tokens=tokens, readings=[reading])


def derived(text, proof, calculus, logic="NL"):
    tokens = tokens_of(text.split())
    reading = derived_reading(proof, len(tokens), calculus, find_logic(logic))
    return Record(id="1", text=text, calculus=calculus, status="proved", tokens=tokens, readings=[reading], logic=logic)


def reads(subject="Ada", thing="boeken", id="1"):
    entries = [(subject, "np"), ("leest", "np -obj1-> np -su-> smain"), (thing, "np"), (".", None)]
    return linear(entries, apply(Word(1), Word(2), Word(0)), id=id)


def eggs(clauses=1, id="1"):
    """`De eieren die de kippen leggen zijn groot`, with relative clauses nested as deep as is asked."""
    entries = []

    def add(form, type_):
        entries.append((form, type_))
        return Word(len(entries) - 1)

    def noun_phrase(depth):
        phrase = apply(add("de", "n -invdet-> np"), add("kippen" if depth < clauses else "eieren", "n"))
        if not depth:
            return phrase
        pronoun = add("die", "(np -obj1-> ssub) -rhd_body-> np -mod-> np")
        subject = noun_phrase(depth - 1)
        body = apply(add("leggen", "np -obj1-> np -su-> ssub"), Var(depth), subject)
        return apply(pronoun, Lam(depth, read_type("np"), body), phrase)

    subject = noun_phrase(clauses)
    return linear(entries, apply(add("zijn", "ap -predc-> np -su-> smain"), add("groot", "ap"), subject), id=id)


def apples(conjuncts):
    """One coordinator with a very long type."""
    entries = [("appels", "np")] * conjuncts + [("en", "np -cnj-> " * conjuncts + "np")]
    return linear(entries, apply(Word(conjuncts), *map(Word, range(conjuncts))), "np")


def extraction():
    """`book that Ada reads`, with a hypothesis, a diamond, a postulate and a non-logical rule."""
    logic = "postulate move: (A, (B, <1>C)) => ((A, B), <1>C)\nrule bare: n => np\n"
    texts = "n", r"(n\n)/(s/<1>[1]np)", "np", r"(np\s)/np", "<1>[1]np", "[1]np", "s"
    n, that, np, verb, gap, boxed, s = (read_type(text, "lambek") for text in texts)
    clause = eliminate(eliminate(word(3, verb), Proof("[]E", np, (hypothesis(1, boxed),))), word(2, np))
    clause = Proof("<>E", s, (hypothesis(2, gap), Proof("postulate", s, (clause,), name="move")), binds=(1,))
    noun = eliminate(eliminate(word(1, that), introduce(that.argument, 2, clause)), word(0, n))
    return derived("books that Ada reads", Proof("rule", np, (noun,), name="bare"), "lambek", logic)


def coordination():
    """`Ada wrote and Bo read poems`, with type raising, composition and a conjunction."""
    texts = "NP", r"(S[dcl]\NP)/NP", r"S/(S\NP)", "conj", "N"
    np, verb, raised, conj, n = (read_type(text, "ccg") for text in texts)
    first, second = (ccg.derive("fc", Proof("tr", raised, (word(i, np),)), word(i + 1, verb)) for i in (0, 3))
    both = ccg.derive("ba", first, ccg.derive("conj", word(2, conj), second))
    return derived("Ada wrote and Bo read poems", ccg.derive("fa", both, Proof("lex", np, (word(5, n),))), "ccg")


def long_conjunction():
    """`Ada and / or Bo`, where three words make the conjunction."""
    np, conj = read_type("NP", "ccg"), read_type("conj", "ccg")
    both = ccg.derive("ba", word(1, conj), ccg.derive("conj", word(2, conj), word(3, conj)))
    return derived("Ada and / or Bo", ccg.derive("ba", word(0, np), ccg.derive("conj", both, word(4, np))), "ccg")
