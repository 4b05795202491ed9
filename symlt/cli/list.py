"""`symlt list`: the lemmas of the library."""

import argparse

from symlt.cli import WELL
from symlt.cli.common import add_options, print_json
from symlt.lemmas import library
from symlt.reports.lemmas import outline


def configure(parser: argparse.ArgumentParser) -> None:
    add_options(parser, "json")


def run(arguments: argparse.Namespace) -> int:
    lemmas = library.all_lemmas()
    width = max(len(lemma.name) for lemma in lemmas)
    for lemma in lemmas:
        print_json(outline(lemma)) if arguments.json else print(f"{lemma.name:{width}}  {lemma.title}")
    return WELL
