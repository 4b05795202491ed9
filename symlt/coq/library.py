"""Where the Coq library defines each operator and proves each fact, and the check that it does.

The facts of `<topic>.facts` are lemmas of `theories/<Topic>.v`, and operators are defined in `theories/Def*.v`.
`python -m symlt.coq.library [topic ...]` prints the lemmas that are missing, then compiles and checks the rest.
"""

import re
import sys
from collections.abc import Iterable, Sequence

from symlt.coq import compiler
from symlt.coq.statement import fact_text
from symlt.errors import SymltError
from symlt.kernel import facts

# The axioms of Coq's standard library that a proof may rest on: classical reals and logic, and machine numbers.
AXIOMS = (
    "ClassicalDedekindReals.sig_forall_dec",
    "ClassicalDedekindReals.sig_not_dec",
    "Classical_Prop.classic",
    "FunctionalExtensionality.functional_extensionality_dep",
)
MACHINE_NUMBERS = ("PrimInt63", "Uint63", "Sint63", "PrimFloat", "FloatAxioms")


def module(topic: str) -> str:
    return topic.title().replace("_", "")


def lemma(fact: str) -> str:
    """The full name of a fact's lemma."""
    return f"Symlt.{module(facts.sources()[fact][0])}.{fact}"


def named(text: str) -> list[str]:
    """The files of the library whose lemmas the text calls by their full names."""
    return sorted(set(re.findall(r"\bSymlt\.(\w+)\.", text)))


def header(text: str) -> str:
    """The first lines of a file that goes on with `text`. Of the library it imports definitions alone."""
    words = set(re.findall(r"\w+", text))
    definitions = ["DefNumbers"]
    for file in sorted(compiler.THEORIES.glob("Def*.v")):
        defined = re.findall(r"^(?:Definition|Fixpoint|Record|Inductive) (\w+)", file.read_text("utf-8"), re.MULTILINE)
        if file.stem not in definitions and not words.isdisjoint(defined):
            definitions.append(file.stem)
    modules = named(text)
    return (
        "From Coq Require Import Reals.\nFrom Coquelicot Require Import Coquelicot.\n"
        + (f"From Symlt Require {' '.join(modules)}.\n" if modules else "")
        + f"From Symlt Require Import {' '.join(definitions)}.\nOpen Scope R_scope.\n"
    )


def audit(source: str, theorems: Iterable[str]) -> None:
    """Raises CoqError unless Coq accepts the source, and the theorems rest on none but the listed axioms."""
    uses = "".join(f"let _ := {theorem} in " for theorem in theorems)
    homes = sorted({*MACHINE_NUMBERS, *(axiom.partition(".")[0] for axiom in AXIOMS)})
    locate = " ".join(f"Locate Module {home}." for home in homes)  # Coq shortens names, so none may have a double
    output = compiler.run(f"{source}\nDefinition audited := {uses}tt.\n{locate}\nPrint Assumptions audited.\n")
    report = re.split(r"^(Axioms:|Closed under the global context)$", output, flags=re.MULTILINE)
    if len(report) != 3:
        raise compiler.CoqError("the proof", "it printed something other than one list of axioms")
    doubles = re.findall(r"^Module\s+(?!Coq\.|Flocq\.)(\S+)", report[0], re.MULTILINE)
    for name in (*doubles, *re.findall(r"^[^\s:]\S*", report[2], re.MULTILINE)):
        if name not in AXIOMS and name.rpartition(".")[0] not in MACHINE_NUMBERS:
            raise compiler.CoqError("the proof", f"it rests on {name}, which is not one of the listed axioms")


def topics() -> dict[str, list[str]]:
    """The facts of each topic."""
    found: dict[str, list[str]] = {}
    for name, (topic, _) in facts.sources().items():
        found.setdefault(topic, []).append(name)
    return found


def missing(topic: str) -> list[str]:
    """The facts of a topic for which no lemma is stated."""
    file = compiler.THEORIES / f"{module(topic)}.v"
    stated = re.findall(r"^(?:Lemma|Theorem) (\w+)", file.read_text("utf-8"), re.MULTILINE) if file.exists() else []
    return [name for name in topics()[topic] if name not in stated]


def check_facts(names: Sequence[str]) -> None:
    """Raises SymltError unless each fact's lemma proves the fact as it is printed."""
    lines = [f"Definition fact_{name} : {' '.join(fact_text(name).split())} := @{lemma(name)}." for name in names]
    source = header("\n".join(lines)) + "\n".join(lines)
    try:
        audit(source, [f"fact_{name}" for name in names])
    except compiler.CoqError as error:
        line = source.splitlines()[error.line - 1] if error.line and error.file == "Checked.v" else str(error)
        raise SymltError(f"{error.reason} {line}") from None


def main(chosen: Sequence[str]) -> int:
    known = topics()
    if unknown := set(chosen) - set(known):
        print(f"no topic is named {min(unknown)}; there are: {', '.join(known)}")
        return 2
    absent, stated = [], []
    for topic in chosen or known:
        absent += missing(topic)
        stated += [name for name in known[topic] if name not in absent]
        for name in missing(topic):
            print(f"(* {module(topic)}.v *) Lemma {name} : {' '.join(fact_text(name).split())}.")
    try:
        compiler.build(compiler.required(header(" ".join(map(lemma, stated)))))
        check_facts(stated)
    except SymltError as error:
        print(error.output if isinstance(error, compiler.CoqError) else error)
        return 1
    print(f"{len(stated)} facts proved, {len(absent)} missing")
    return 1 if absent else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
