"""What a command means by custom, where the draft's own definition of it is not at hand, as in a class file."""

import re

from symlt.drafts.files.tokens import Token, expanded

_PLAIN = {
    r"\mathbb{E}": "E EE Ex Exp Expect expect bbE mE",
    r"\mathbb{P}": "P PP Prob prob bbP",
    r"\mathrm{Var}": "Var var VAR V",
    r"\mathrm{Cov}": "Cov cov",
    r"\mathbb{1}": "1 one indic indicator Ind",
    r"\mathbb{R}": "RR Reals reals Real bbR",
    r"\mathbb{N}": "NN bbN",
    r"\mathbb{Z}": "ZZ bbZ",
    r"\epsilon": "eps veps",
    r"\frac{1}{2}": "half",
    r"\arg\min": "argmin",
    r"\arg\max": "argmax",
    r"^\top": "trans tran",
    r"\mathrm{tr}": "tr Tr trace",
    r"\nabla": "grad",
    r"\mathbf": "mat vect",
    "d": "dd diff",
    ":=": "eqdef",
}
_AROUND = {
    ("\\lVert", "\\rVert"): "norm",
    ("\\lvert", "\\rvert"): "abs",
    ("\\langle", "\\rangle"): "inner ip innerprod dotp",
    ("\\lfloor", "\\rfloor"): "floor",
    ("\\lceil", "\\rceil"): "ceil",
    ("(", ")"): "paren",
}
_MEANINGS = {f"\\{name}": latex for latex, names in _PLAIN.items() for name in names.split()}
_BRACKETS = {f"\\{name}": pair for pair, names in _AROUND.items() for name in names.split()}
_OPERATORS = (r"\mathbb{E}", r"\mathbb{P}", r"\mathrm{Var}", r"\mathrm{Cov}", r"\mathbb{1}")  # \E{X} is E[X]
_SCRIPT = re.compile(r"\\c(?:al)?([A-Z])|\\([A-Z])cal")


def group_end(tokens: list[Token], at: int) -> int:
    """The index after the argument that starts at `at`."""
    while at < len(tokens) and (tokens[at].text.isspace() or tokens[at].text == "*"):
        at += 1
    depth = 0
    for index in range(at, len(tokens)):
        depth += (tokens[index].text == "{") - (tokens[index].text == "}")
        if depth <= 0:
            return index + 1
    return len(tokens)


def by_custom(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    brackets: dict[int, str] = {}  # what the braces of an argument become, by place
    for at, token in enumerate(tokens):
        text = brackets.get(at, token.text)
        if text[:1] != "\\" or at in brackets:
            result.append(token if text is token.text else token._replace(text=text))
            continue
        script = _SCRIPT.fullmatch(text)
        latex = rf"\mathcal{{{script[1] or script[2]}}}" if script else _MEANINGS.get(text)
        pair = _BRACKETS.get(text) or (("[", "]") if latex in _OPERATORS else None)
        is_braced = pair is not None and at + 1 < len(tokens) and tokens[at + 1].text == "{"
        if pair and is_braced:
            end = group_end(tokens, at + 1)
            brackets |= {at + 1: pair[0], end - 1: pair[1]}
            if pair[0] == "\\langle" and end < len(tokens) and tokens[end].text == "{":  # \inner{x}{y}
                brackets |= {end - 1: ",", end: " ", group_end(tokens, end) - 1: pair[1]}
        if latex:
            result += [token._replace(text=part.text) for part in expanded(latex, {})]
        elif pair and not is_braced and at + 2 < len(tokens) and tokens[at + 1].text.isspace():  # \norm w
            result += [token._replace(text=pair[0]), tokens[at + 2], tokens[at + 2]._replace(text=pair[1])]
            brackets[at + 2] = " "
        elif not is_braced:
            result.append(token)
    return result
