"""The many ways to type one sign. `respell` brings tokens to a single spelling and drops what is only layout."""

import re
import unicodedata

from symlt.drafts.files.tokens import Token
from symlt.drafts.formulas.habits import by_custom, group_end


def _table(**groups: str) -> dict[str, str]:
    return {"\\" + name: sign for sign, names in groups.items() for name in names.split()}


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def commands(names: str) -> frozenset[str]:
    return frozenset("\\" + name for name in names.split())


GREEK = words(
    """alpha beta gamma delta epsilon zeta eta theta vartheta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi
    varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell varrho varsigma"""
)
_SIGNS = {
    "≤": "le leq leqslant leqq", "≥": "ge geq geqslant geqq", "<": "lt", ">": "gt", "≠": "ne neq",
    "≈": "approx simeq fallingdotseq risingdotseq approxeq thickapprox", "≡": "equiv",
    "≔": "coloneqq coloneq triangleq defeq doteq", "≕": "eqqcolon eqcolon", "≲": "lesssim gtrsim ll gg asymp propto",
    "∈": "in", "∉": "notin", "∼": "sim", "⊂": "subset subseteq subsetneq supset supseteq",
    "⪰": "succeq succcurlyeq", "≻": "succ", "⪯": "preceq preccurlyeq", "≺": "prec",
    "⟦": "llbracket", "⟧": "rrbracket",
    "→": "to rightarrow longrightarrow", "↦": "mapsto longmapsto", "←": "gets leftarrow", "↓": "downarrow searrow",
    "⇒": "Rightarrow implies Longrightarrow", "⇔": "iff Leftrightarrow Longleftrightarrow", "∴": "therefore",
    "∵": "because", "⇐": "Leftarrow impliedby Longleftarrow", "∀": "forall", "∃": "exists", "¬": "neg lnot",
    "⊙": "odot",
    "·": "cdot cdotp", "×": "times", "÷": "div", "*": "ast star", "±": "pm", "∓": "mp", "⊤": "top intercal",
    "∪": "cup", "∩": "cap", "∧": "wedge land", "∨": "vee lor", "∖": "setminus backslash", "⊥": "perp bot Perp indep",
    "…": "dots ldots cdots dotsc dotsb dotsm", "∞": "infty", "∂": "partial", "∇": "nabla", "'": "prime", ":": "colon",
    "|": "vert", "∣": "mid", "‖": "| Vert parallel", "(": "lparen", ")": "rparen", "[": "lbrack", "]": "rbrack",
    "\\{": "lbrace", "\\}": "rbrace", "⟨": "langle", "⟩": "rangle", "⌊": "lfloor", "⌋": "rfloor", "⌈": "lceil",
    "⌉": "rceil", "<|": "lvert", "|>": "rvert", "<‖": "lVert", "‖>": "rVert", "%": "%", "∅": "emptyset varnothing",
    "\\quad": "qquad hfill", "\\\\": "cr newline", "□": "square blacksquare Box qed qedsymbol",
    "\\frac": "dfrac tfrac cfrac nicefrac sfrac", "\\binom": "dbinom tbinom", "\\epsilon": "varepsilon",
    "\\hat": "widehat", "\\bar": "overline", "\\tilde": "widetilde", "\\mathbf": "boldsymbol bm pmb bold vec",
    "\\mathbb": "Bbb mathbbm mathds", "\\mathrm": "operatorname mathsf mathit mathtt",
    "\\text": "textrm textit textbf textsf texttt textnormal textup mbox hbox emph intertext shortintertext textsc",
    "\\overset": "stackrel",
}  # fmt: skip
_SAME = {
    **_table(**_SIGNS),
    **{"\\R": "ℝ", "\\N": "ℕ", "\\Z": "ℤ"},  # as KaTeX has them
    **{"−": "-", "–": "-", "⋅": "·", "∙": "·", "∗": "*", "⩽": "≤", "⩾": "≥", "≦": "≤", "≧": "≥", "≒": "≈", "≃": "≈"},
    **{"∑": "\\sum", "∏": "\\prod", "∫": "\\int", "√": "\\sqrt", "′": "'", "’": "'", "⋯": "…", "∥": "‖", "⟹": "⇒"},
    **{"、": ",", "。": ".", "ℓ": "\\ell", "ϵ": "\\epsilon", "φ": "\\varphi", "ϕ": "\\phi", "λ": "\\lambda", "≜": "≔"},
    **{"Λ": "\\Lambda", "⊆": "⊂", "⟺": "⇔", "⁄": "/", "∕": "/"},
}
_LAYOUT = commands(
    """, ; : ! > / displaystyle textstyle scriptstyle limits nolimits nonumber notag thinspace enspace medspace par
    allowbreak displaybreak mathop mathrel mathbin mathord mathopen mathclose ensuremath boxed qedhere strut mathstrut
    small large Large normalsize footnotesize xspace relax protect smash mathclap shoveleft shoveright lefteqn
    negthinspace hline nobreak it"""
) | {"~", "\\ ", "\\\n", "\u200b", "$"}
_GAPS = commands(", ; : enspace quad space") | {"~", "\\ "}
_BARE_WORD = re.compile(r"\s*(if|for|and|or|where|with|when|otherwise)\s*(?=\\[,;: ]|\\(en)?space|\\q?quad|~)")
_WITH_ARGUMENT = commands("tag label hspace vspace phantom hphantom vphantom color textcolor mspace eqno")
_SIZES = re.compile(r"\\(left|right|middle|[bB]igg?[lrm]?)")
_PAIRS = {("<", "="): "≤", (">", "="): "≥", (":", "="): "≔", ("=", ":"): "≕", ("\\not", "="): "≠", ("\\not", "∈"): "∉"}
_PAIRS["⊥", "⊥"] = "⊥"


def _character(text: str) -> list[str]:
    """What one character outside ASCII stands for."""
    if text in _SAME:
        return [_SAME[text]]
    plain, name = unicodedata.normalize("NFKC", text), unicodedata.name(text, "")
    if "DOUBLE-STRUCK" in name or "SCRIPT CAPITAL" in name:
        return ["\\mathbb" if "DOUBLE" in name else "\\mathcal", plain]
    if plain != text:
        script = {"<sup": ["^^"], "<sub": ["__"]}.get(unicodedata.decomposition(text)[:4], [])
        parts = [part for character in plain for part in _character(character)]
        return [*script, *(["{", *parts, "}"] if "FRACTION" in name else parts)]
    letter = name.rpartition(" ")[2].lower()
    if name.startswith("GREEK") and letter in GREEK:
        return ["\\" + (letter.title() if "CAPITAL" in name else letter)]
    return [text]


def _text(command: Token, argument: list[Token]) -> list[Token]:
    """The words, with their spaces, as one token. A formula between dollar signs interrupts them."""
    dollars = [at for at, token in enumerate(argument) if token.text == "$"][:2]
    if len(dollars) == 2:
        before, formula, after = (
            argument[: dollars[0]],
            argument[dollars[0] + 1 : dollars[1]],
            argument[dollars[1] + 1 :],
        )
        parts = [*_text(command, before), *_spelled(formula), *_text(argument[dollars[1]], after)]
        return [part for part in parts if part.text.strip() != "\\text"]
    inside = "".join(part.text for part in argument)
    inside = re.sub(r"^\s*\{|\}\s*$", "", inside) if re.search("[{}]", inside) else inside
    return [Token("\\text " + inside, command.start, (argument or [command])[-1].end)]


def _spelled(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    at = 0
    while at < len(tokens):
        token = tokens[at]
        at += 1
        text = _SAME.get(token.text, token.text)
        if text == "\\text":  # its words, with their spaces, become one token
            end = group_end(tokens, at)
            result += _text(token, tokens[at:end])
            at = end
        elif text in ("\\begin", "\\end"):
            end = group_end(tokens, at)
            name = "".join(part.text for part in tokens[at:end]).strip()
            result.append(Token(text + name, token.start, tokens[end - 1].end))
            at = end
        elif text == "(" and at < len(tokens) and tokens[at].text == "\\#":  # bookdown's (\#eq:label)
            at = next((k + 1 for k in range(at, len(tokens)) if tokens[k].text == ")"), len(tokens))
        elif text in _GAPS and (word := _BARE_WORD.match("".join(t.text for t in tokens[at : at + 16]))):
            end = next(k for k in range(at, at + 17) if "".join(t.text for t in tokens[at:k]) == word[0])
            result.append(Token(f"\\text  {word[1]} ", token.start, tokens[end - 1].end))
            at = end
        elif text in _WITH_ARGUMENT:
            at = group_end(tokens, at)
        elif text == "\\\\":
            result.append(token._replace(text=text))
            space = re.match(
                r"\*?\[-?(?:[\d.]+ ?[a-z]{2}|[\d.]*\\\w+(?:skip|jot))\]",
                "".join(part.text for part in tokens[at : at + 12]),
            )
            at = next(k + 1 for k in range(at, len(tokens)) if tokens[k].text == "]") if space else at
        elif (text == token.text or text in "ℝℕℤ") and not text.isascii() and len(text) == 1:
            result += [token._replace(text=part) for part in _character(text) if not part.isspace()]
        elif text == "\\," and result and result[-1].text.isdigit():
            result.append(token)
        elif text not in _LAYOUT and not text.isspace():
            result.append(token if text == token.text else token._replace(text=text))
    return result


def respell(tokens: list[Token]) -> list[Token]:
    result: list[Token] = []
    script_end = -1  # where a run of Unicode superscripts or subscripts was last closed
    queue = _spelled(by_custom(tokens))[::-1]
    while queue:
        token = queue.pop()
        text = token.text
        if _SIZES.fullmatch(text) and queue:
            sign = queue.pop()
            opens, closes = text == "\\left" or text[-1] == "l", text == "\\right" or text[-2:] == "gr"
            shown = {"<": "⟨", ">": "⟩"}.get(sign.text, sign.text)
            if shown in ("|", "‖") and (opens or closes):
                shown = "<" + shown if opens else shown + ">"
            if shown != ".":
                result.append(Token("∣" if text == "\\middle" and shown == "|" else shown, token.start, sign.end))
        elif text in ("^^", "__") and queue:
            if script_end == len(result):
                result.pop()
            else:
                result += [token._replace(text=text[0]), token._replace(text="{")]
            result += [queue.pop(), token._replace(text="}")]
            script_end = len(result)
        elif result and (result[-1].text, text) in _PAIRS:
            result[-1] = Token(_PAIRS[result[-1].text, text], result[-1].start, token.end)
        elif text == "\\mathbb" and re.match(
            r"\{?V\}?(\\mathrm\{ar\}|\\text ar)", spelled := "".join(t.text for t in queue[:-9:-1])
        ):
            del queue[-(3 if spelled[0] == "{" else 1) - (5 if "mathrm" in spelled[:11] else 1) :]
            result.append(token._replace(text="\\text Var"))
        elif text == "\\dot" and queue and queue[-1].text in ("‖", "|", "(", "\\left"):  # for \cdot
            result.append(token._replace(text="·"))
        elif text == "." and [part.text for part in queue[-2:]] == [".", "."]:
            result.append(Token("…", token.start, queue[-2].end))
            while queue and queue[-1].text == ".":
                queue.pop()
        else:
            result.append(token)
    return result
