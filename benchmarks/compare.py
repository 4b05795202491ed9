"""Time symlt beside its peers on a file of labelled claims, one after the other on this machine.

    python benchmarks/compare.py [--claims FILE] [--peer z3 --peer sympy ...] [--seconds 5]

Z3 and cvc5 come from PyPI (z3-solver, cvc5), Maxima and Coq from Debian.
"""

import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).parent


def rows(text):
    return [json.loads(line) for line in text.splitlines() if line.strip()]


def settled(command, claims):
    """The seconds of each claim that got the right verdict, and the number that got the wrong one."""
    answers = rows(subprocess.run(command, capture_output=True, text=True, check=False).stdout)
    decided = [answer for answer in answers if answer["verdict"] in ("proved", "refuted")]
    right = {a["id"]: a["seconds"] for a in decided if (a["verdict"] == "proved") == claims[a["id"]]["truth"]}
    return right, len(decided) - len(right)


def describe(name, right, wrong, claims):
    true = [key for key, claim in claims.items() if claim["truth"]]
    proved = sum(key in right for key in true)
    print(
        f"{name}: proved {proved}/{len(true)}, refuted {len(right) - proved}/{len(claims) - len(true)}, wrong {wrong}"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--claims", default=str(HERE / "claims" / "textbook.jsonl"))
    parser.add_argument("--peer", action="append", choices=["z3", "sympy", "cvc5", "maxima", "coq", "none"])
    parser.add_argument("--seconds", default="5")
    arguments = parser.parse_args()
    claims = {claim["id"]: claim for claim in rows(Path(arguments.claims).read_text())}

    ours, wrong = settled(
        ["symlt", "prove", "--batch", arguments.claims, "--jobs", "1", "--timeout", arguments.seconds, "--json"], claims
    )
    describe("symlt", ours, wrong, claims)
    quick = sum(seconds < 0.5 for seconds in ours.values()) / len(ours)
    print(f"  median {1000 * statistics.median(ours.values()):.1f} ms; {quick:.1%} of the settled claims under 0.5 s")
    for peer in [peer for peer in arguments.peer or ["z3", "sympy"] if peer != "none"]:
        theirs, wrong = settled([sys.executable, HERE / "peers.py", peer, arguments.claims, arguments.seconds], claims)
        describe(peer, theirs, wrong, claims)
        if both := ours.keys() & theirs.keys():
            a, b = (1000 * statistics.median(times[key] for key in both) for times in (ours, theirs))
            print(f"  on the {len(both)} that both settle: symlt {a:.2f} ms, {peer} {b:.2f} ms, ratio {a / b:.2f}")


if __name__ == "__main__":
    main()
