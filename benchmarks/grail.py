"""Grail's grammars: how their own examples come out and, given a copy of Grail0, its readings and time against ours.

Usage: python benchmarks/grail.py [--grail0 SOURCES] GRAMMAR.pl ...
"""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

import lambent
from lambent.corpora.prolog import quote, read_term
from lambent.grammars.grail.clauses import Clauses
from lambent.grammars.grail.terms import formula_of
from lambent.grammars.referents import merged
from lambent.logic.types import Arrow, Box, Diamond, Product
from lambent.semantics.formulas import Abstract, Apply, Bound, normal_form
from lambent.semantics.notation import read_formula

SECONDS = 180  # that Grail0 gets for a sentence
DRIVER = """
main :- current_prolog_flag(argv, [Sources, Grammar, Asked]), working_directory(_, Sources), consult(grail),
    load_fragment(Grammar), read_file_to_terms(Asked, Terms, []), forall(member(Words-Goal, Terms), ask(Words, Goal)).
ask(Words, Goal) :- statistics(cputime, Start),
    catch(call_with_time_limit(%d, with_output_to(string(_), parseall(Words, Goal, Results))), _, Results = none),
    statistics(cputime, End), Time is End - Start,
    ( Results == none -> Meanings = none ; findall(Meaning, member(result(Meaning,_,_,_,_,_,_), Results), Meanings) ),
    format("~nANSWER ~W~n", [[Time, Meanings], [quoted(true), ignore_ops(true)]]).
"""


def formula(type_):
    match type_:
        case Arrow(argument, result, _, "/"):
            return f"dr({mode(type_)},{formula(result)},{formula(argument)})"
        case Arrow(left, right) | Product(left, right):
            return f"{'p' if isinstance(type_, Product) else 'dl'}({mode(type_)},{formula(left)},{formula(right)})"
        case Diamond(body) | Box(body):
            return f"{'dia' if isinstance(type_, Diamond) else 'box'}({mode(type_)},{formula(body)})"
    return f"lit({type_})"


def mode(type_):
    return {"lt": "<", "gt": ">"}.get(type_.mode, type_.mode)


def shifted(part, by, depth=0):
    """The formula under `by` more binders; `KeyError` if a binder that it needs would go."""
    if isinstance(part, Bound) and part.index >= depth:
        if part.index + by < depth:
            raise KeyError
        return Bound(part.index + by)
    if isinstance(part, Apply):
        return Apply(shifted(part.function, by, depth), shifted(part.argument, by, depth))
    return Abstract(shifted(part.body, by, depth + 1)) if isinstance(part, Abstract) else part


def eta_reduced(part):
    """Grail0 leaves its meanings η-long."""
    if isinstance(part, Apply):
        return Apply(eta_reduced(part.function), eta_reduced(part.argument))
    if not isinstance(part, Abstract):
        return part
    body = eta_reduced(part.body)
    try:
        return shifted(body.function, -1) if isinstance(body, Apply) and body.argument == Bound(0) else Abstract(body)
    except KeyError:
        return Abstract(body)


def ask_grail0(sources, path, sentences):
    """The time and the meanings for each sentence; None for the meanings where it gave up."""
    with tempfile.TemporaryDirectory() as folder:
        (driver := Path(folder, "driver.pl")).write_text(DRIVER % SECONDS)
        lines = (f"[{','.join(map(quote, words))}]-{formula(goal)}.\n" for words, goal in sentences)
        (asked := Path(folder, "asked.txt")).write_text("".join(lines))
        relative = os.path.relpath(path.resolve(), sources.resolve().parent / "fragments")
        command = ["swipl", "-q", "-g", "main", "-t", "halt", driver, "--", sources.resolve(), relative, asked]
        output = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    for line in (line for line in output.splitlines() if line.startswith("ANSWER ")):
        seconds, meanings = read_term(line.removeprefix("ANSWER "))
        terms = () if meanings == "none" else (Clauses().renamed(term, {}) for term in meanings)
        found = {eta_reduced(merged(normal_form(formula_of(term)))) for term in terms}
        yield seconds, None if meanings == "none" else found


def main():
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--grail0", type=Path)
    options.add_argument("grammars", type=Path, nargs="+")
    given = options.parse_args()
    print("| Grammar | Examples | As marked | Seconds | Grail0 finished | Same readings | Its seconds |")
    for path in given.grammars:
        parser = lambent.load(grammar=path)
        examples, start = parser.engine.grammar.examples, time.process_time()
        records = [parser(example.text, goal=example.goal) for example in examples]
        marked = sum(r.status == ("proved" if e.parses else "failed") for e, r in zip(examples, records, strict=True))
        row = [path.name, len(examples), marked, f"{time.process_time() - start:.2f}"]
        if given.grail0:
            known = [
                [word.lower() for word in record.words if parser.engine.grammar.entries(word)] for record in records
            ]
            answers = list(ask_grail0(given.grail0, path, zip(known, (one.goal for one in examples), strict=True)))
            if len(answers) < len(records):
                raise SystemExit(f"Grail0 cannot load {path}")
            same = 0
            for record, (_, theirs) in zip(records, answers, strict=True):
                ours = {eta_reduced(read_formula(reading.meaning)) for reading in record.readings}
                same += ours == theirs
                if ours != theirs:
                    print(
                        f"  {record.text}: {len(ours)} readings, Grail0 {'gave up' if theirs is None else len(theirs)}"
                    )
            row += [sum(found is not None for _, found in answers), same, f"{sum(one[0] for one in answers):.2f}"]
        print("|", " | ".join(map(str, row)), "|", flush=True)


if __name__ == "__main__":
    main()
