"""One pass over a draft, which expands macros, follows includes, and tells prose from formulas."""

import os
import re
import warnings
from pathlib import Path

from symlt.drafts.files.markdown import Layout, is_bare_formula
from symlt.drafts.files.pieces import BLOCKS, Formula, Mark, Piece, names_in
from symlt.drafts.files.project import Project
from symlt.drafts.files.source import Source, read_text, sources
from symlt.drafts.files.tokens import DEFINERS, Macros, Stream, Token, expanded, spell
from symlt.errors import SymltError, SymltWarning

MAX_INCLUDE_DEPTH = 32
MAX_FORMULA = 20_000  # tokens

_RUN = re.compile(r"[^\\$%\n`<{}~]+")
_DISPLAYS = re.compile(r"(equation|align|alignat|flalign|eqnarray|gather|multline|displaymath|dmath|IEEEeqnarray)\*?")
_CODE = re.compile(r"(verbatim|Verbatim|lstlisting|minted|comment|tikzpicture|algorithmic|alltt|thebibliography)\*?")
_HEADINGS = {"\\part": 1, "\\chapter": 1, "\\section": 2, "\\subsection": 3, "\\subsubsection": 4}
_REFERENCES = ("\\ref", "\\eqref", "\\cref", "\\Cref", "\\autoref")
_NOT_WRITING = re.compile(
    r"\\(cite\w*|url|href|index|includegraphics|lean|uses|proves|[vh]space|documentclass|bibliography\w*)"
)
_DIRECTIVE = re.compile(r"[\s%]*symlt\s*:\s*(.*?)\s*$", re.S)
_STYLES = ("\\usepackage", "\\RequirePackage")
_INCLUDES = ("\\input", "\\include", "\\subfile", *_STYLES)
_SETTING_UP = {*DEFINERS, *_INCLUDES, "\\newtheorem"}
_ASIDES = ("\\footnote", "\\caption", "\\todo", "\\marginpar", "\\marginnote", "\\sidenote")
_STRUCK = ("\\sout", "\\xout", "\\deleted", "\\replaced")
_STRUCK_MARKDOWN = re.compile(r"~~(?=[^\s~])(?:(?!\n\s*\n|~~).)+(?<=\S)~~|<(del|s)>(?:(?!</?\1>).)*</\1>", re.S)
MAX_ASIDE = 5000  # characters
_CLOSERS = {"$": "$", "$$": "$$", "\\(": "\\)", "\\[": "\\]"}


class Scanner:
    """`pieces` collects what the draft and the files that it includes say; `seen` lists those files."""

    def __init__(self, project: Project, base: Path, macros: Macros) -> None:
        self.project, self.base, self.macros = project, base, macros
        self.pieces: list[Piece] = []
        self.seen: set[Path] = set()
        self.stop_at: Path | None = None  # when only macros are wanted: the chapter that they are wanted for
        self.blocks = dict(BLOCKS)
        self._depth, self._stopped = 0, False

    def file(self, path: Path, text: str | None = None) -> None:
        self._stopped |= path.resolve() == self.stop_at
        if path.resolve() in self.seen or self._stopped:
            return
        if self._depth > MAX_INCLUDE_DEPTH:
            raise SymltError(f"{path}: includes are nested more than {MAX_INCLUDE_DEPTH} deep")
        self.seen.add(path.resolve())
        parts = sources(str(path), read_text(path) if text is None else text)
        self._depth += 1
        for source in parts:
            reading = _Pass(self, source)
            if self.stop_at:  # past the last definition or include, only a macro that hides one can matter
                reading.run(max(source.text.rfind(name) for name in _SETTING_UP))
            if not self.stop_at or any(not _SETTING_UP.isdisjoint(macro.body) for macro in self.macros.values()):
                reading.run(len(source.text))
        self._depth -= 1


def scan(path: Path, text: str, project: Project) -> Scanner:
    """Read a draft, with the macros of its project."""
    files, macros = project.preambles(path, text)
    is_chapter = path.suffix.lower() == ".tex" and "\\documentclass" not in text
    root = project.root_file(path) if is_chapter else None
    scanner = Scanner(project, Path(os.path.relpath(root.parent)) if root else path.parent, macros)
    for preamble in [*files, *filter(None, [root])]:
        before = Scanner(project, scanner.base, scanner.macros)
        before.stop_at, before.blocks = path.resolve(), scanner.blocks
        before.file(preamble)
        scanner.macros = before.macros
    scanner.file(path, text)
    return scanner


def _group_end(text: str, start: int) -> int:
    depth = 0
    for brace in re.compile(r"(?<!\\)[{}]").finditer(text, start, start + MAX_ASIDE):
        depth += 1 if brace[0] == "{" else -1
        if depth <= 0:
            return brace.end()
    return start


class _Pass:
    def __init__(self, scanner: Scanner, source: Source) -> None:
        self.scanner, self.source, self.is_latex = scanner, source, source.dialect == "latex"
        layout = None if self.is_latex else Layout(source)
        self.marks = sorted(layout.marks.items(), reverse=True) if layout else []
        self.text = layout.text if layout else source.text
        self.stream = Stream(self.text, scanner.macros)
        self.aside_end = 0  # of the last footnote or caption
        self.absent: set[str] = set()  # patterns that the rest of the text is known to lack

    def emit(self, kind: str, text: str = "", level: int = 0, names: tuple[str, ...] = ()) -> None:
        self.scanner.pieces.append(Mark(kind, text, level, self.source, self.stream.at, names))

    def run(self, end: int) -> None:
        stream = self.stream
        while stream.at <= end or stream.pending:
            if not stream.pending:
                if not self.is_latex and (stream.at == 0 or self.text[stream.at - 1] == "\n"):
                    self._line_start()
                if found := _RUN.match(self.text, stream.at):
                    self.emit("prose", found[0])
                    stream.at = found.end()
            token = stream.take()
            if token is None:
                break
            try:
                self._token(token)
            except SymltError:  # a broken command in prose: go on after its name
                stream.pending.clear()
                stream.at = max(token.end, token.start + 1)
        self.emit("paragraph")
        self.scanner.macros = stream.macros

    def _line_start(self) -> None:
        at = self.stream.at
        while self.marks and self.marks[-1][0] <= at:
            self.scanner.pieces += self.marks.pop()[1]
        end = self.text.find("\n", at)
        line = self.text[at : len(self.text) if end < 0 else end]
        if re.match(r"\s*(!\[|\[\^\w+\]:)", line):
            self.aside_end = at + len(line)
        if not self.is_latex and line.startswith("%") and _DIRECTIVE.match(line):
            self._comment(self.stream.skip_line())
        elif self.source.dialect == "text" and is_bare_formula(line) and line.count("\\begin") == line.count("\\end"):
            self.stream.at += len(line)
            try:
                tokens, problem = expanded(line, self.stream.macros), ""
            except SymltError as error:
                tokens, problem = expanded(line, {}), str(error)
            tokens = [Token(token.text, token.start + at, token.end + at) for token in tokens]
            self.scanner.pieces.append(Formula(self.source, tokens, True, self.stream.macros, problem))

    def _comment(self, comment: str) -> None:
        if found := _DIRECTIVE.match(comment):
            self.emit("directive", found[1])

    def _skip_past(self, pattern: str) -> str:
        found = None if pattern in self.absent else re.compile(pattern).search(self.text, self.stream.at)
        self.absent |= {pattern} if found is None else set()
        if found is None or self.stream.pending:
            return ""
        start, self.stream.at = self.stream.at, found.end()
        return self.text[start : found.start()]

    def _token(self, token: Token) -> None:
        text, stream = token.text, self.stream
        if text in _CLOSERS:
            if text != "$" or self.is_latex or self._opens_formula(token):
                self._formula(token, _CLOSERS[text], text in ("$$", "\\["))
        elif text == "%" and self.is_latex:
            self._comment(stream.skip_line())
        elif text == "<" and not self.is_latex and self.text.startswith("!--", stream.at):
            self._comment(self._skip_past("-->")[3:])
        elif self.source.dialect == "markdown" and (struck := _STRUCK_MARKDOWN.match(self.text, token.start)):
            stream.at = struck.end()
        elif text == "`" and not self.is_latex:
            if found := re.compile(r"(`*)[^\n]+?`\1").match(self.text, stream.at):
                stream.at = found.end()
        elif text == "\\par":
            self.emit("paragraph")
        elif text[0] == "\\":
            self._command(token)
        elif text not in "{}":
            self.emit("prose", " " if text == "~" else text)

    def _opens_formula(self, dollar: Token) -> bool:
        """In Markdown, a dollar sign with no partner in its paragraph, or between two prices, is money."""
        found = re.compile(r"((?:[^$\n\\]|\\.|\n(?![ \t]*\n))++)\$(\d?)", re.S).match(self.text, dollar.end)
        return bool(self.stream.pending) or bool(found and not (found[2] and re.match(r"\d[^\\=<>]*\s$", found[1])))

    def _command(self, token: Token) -> None:
        text, stream = token.text, self.stream
        if text in DEFINERS:
            stream.define(text)
        elif text in ("\\begin", "\\end"):
            self._environment(token, spell(stream.argument()).strip())
        elif text in _HEADINGS:
            stream.accept("*")
            stream.optional()
            self.emit("heading", spell(heading := stream.argument()), _HEADINGS[text])
            self._title(heading)
        elif text in _INCLUDES:
            self._include(token)
        elif text == "\\newtheorem":
            stream.accept("*")
            name, _, title = spell(stream.argument()), stream.optional(), spell(stream.argument())
            self.scanner.blocks[name.lower()] = BLOCKS.get(title.strip().lower(), "theorem")
        elif text == "\\label" or text in _REFERENCES:
            self.emit("label" if text == "\\label" else "reference", spell(stream.argument()))
        elif _NOT_WRITING.fullmatch(text):
            stream.accept("*")
            stream.optional()
            stream.argument()
        elif text in ("\\verb", "\\lstinline") and (delimiter := stream.take()):
            self._skip_past(re.escape(delimiter.text.replace("{", "}")))
        elif text in _ASIDES and not stream.pending:
            self.aside_end = max(self.aside_end, _group_end(self.text, stream.at))
        elif text in _STRUCK:
            stream.optional()
            kept = stream.argument() if text == "\\replaced" else []
            stream.argument()
            stream.pending += reversed(kept)
        elif text == "\\iffalse":
            self._skip_past(r"\\(fi|else)(?![A-Za-z])")
        elif text in ("\\item", "\\qed"):
            self.emit(text[1:])
        elif text in ("\\paragraph", "\\subparagraph"):
            self.emit("run-in", self.text[stream.at : _group_end(self.text, stream.at)])
            self.emit("paragraph")
        elif not stream.expand(token):
            self.emit("prose", " ✗ " if text == "\\xmark" else " ")

    def _title(self, tokens: list[Token]) -> None:
        """One with a formula is read again as text, since it may give a condition."""
        ends = [token for token in tokens if token.text in ("$", "\\(", "\\)")]
        if ends and not len(ends) % 2:
            self.emit("title")
            self.stream.pending += [tokens[-1]._replace(text="\\par"), *reversed(tokens)]

    def _include(self, command: Token) -> None:
        self.stream.optional()
        braced = self.text[self.stream.at : self.stream.at + 9].lstrip().startswith("{") or self.stream.pending
        names = spell(self.stream.argument()) if braced else self.stream.skip_line().split("%")[0]
        is_style = command.text in _STYLES
        for name in names.split(",") if is_style else [names]:
            try:
                self._read(spell(expanded(name, self.stream.macros)).strip().strip('"'), is_style)
            except SymltError as error:
                if not (is_style or self.scanner.stop_at):  # most styles are TeX's own
                    place = f"{self.source.name}:{self.source.place(command.start)[0]}"
                    warnings.warn(f"{place}: an include is left out: {error}", SymltWarning, stacklevel=1)

    def _read(self, name: str, is_style: bool) -> None:
        scanner, count = self.scanner, len(self.scanner.pieces)
        path = scanner.project.find(name, [scanner.base, Path(self.source.name).parent], ".sty" if is_style else ".tex")
        if path is None:
            raise SymltError(f"the project has no file {name[:80]!r}")
        plain = Path(os.path.normpath(path))  # another file, if ".." follows a symbolic link
        scanner.macros = self.stream.macros
        scanner.file(plain if plain.resolve() == path.resolve() else path)
        self.stream.macros = scanner.macros
        if is_style or scanner.project.excludes(path):
            del scanner.pieces[count:]

    def _environment(self, token: Token, name: str) -> None:
        kind, begins = self.scanner.blocks.get(name.rstrip("*").lower()), token.text == "\\begin"
        title = spell(tokens := (self.stream.optional() if kind and begins else None) or [])
        if not (_DISPLAYS.fullmatch(name) or _CODE.fullmatch(name)):
            self.emit("begin" if begins else "end", f"{name} {title}")
        if kind:
            self.emit("open" if begins else "close", kind, names=names_in(title if kind == "proof" else name))
            for label in re.findall(r"ref\{([^}]*)\}", title):
                self.emit("reference", label)
            self._title(tokens)
        elif begins and _DISPLAYS.fullmatch(name):
            if name.startswith(("alignat", "IEEE")):
                self.stream.argument()
            self._formula(token, f"\\end{{{name}}}", True)
        elif begins and _CODE.fullmatch(name):
            self._skip_past(re.escape(f"\\end{{{name}}}"))
        elif name == "document" and not begins:
            self.stream.at = len(self.text)
        elif name == "frame":
            self.emit("break")
            self.emit("paragraph")
        else:
            self.stream.expand(token, f"{token.text}{{{name}}}")

    def _formula(self, opener: Token, closer: str, display: bool) -> None:
        tokens: list[Token] = []
        problem = ""
        try:
            self._collect(tokens, closer, display)
        except SymltError as error:
            problem = str(error)
            self.stream.pending.clear()
            if "not closed" in problem:  # give the rest of the text back
                end = self.text.find("\n", opener.end + 2)
                self.stream.at = min(self.stream.at, end) if end >= 0 else self.stream.at
                tokens = [token for token in tokens if token.start < self.stream.at]
            else:
                start = self.stream.at
                rest = expanded(self._skip_past(re.escape(closer))[:MAX_FORMULA], {})
                tokens += [Token(token.text, token.start + start, token.end + start) for token in rest]
        is_aside = opener.start < self.aside_end
        self.scanner.pieces.append(Formula(self.source, tokens, display, self.stream.macros, problem, is_aside))

    def _collect(self, tokens: list[Token], closer: str, display: bool) -> None:
        stream, depth = self.stream, 0
        while token := stream.take():
            text = token.text
            if text == "$$" and closer == "$":  # two formulas that touch
                stream.pending.append(Token("$", token.start + 1, token.end))
                return
            if text == closer and (depth <= 0 or closer != "$" or "\\text" not in spell(tokens[-80:])):
                return
            if text == "\\par" and (not display or (self.is_latex and closer == "$$")):
                break
            if len(tokens) > MAX_FORMULA:
                raise SymltError(f"the formula is longer than {MAX_FORMULA} tokens")
            if (
                text == "%"
                and (self.is_latex or not (tokens and tokens[-1].text.isdigit()))
                and (self.is_latex or display)
            ):
                self._comment(stream.skip_line())
            elif text in DEFINERS:
                stream.define(text)
            elif text == "\\label":
                self.emit("label", spell(stream.argument()))
            elif text in ("\\begin", "\\end"):
                name = spell(argument := stream.argument()).strip()
                whole = Token(f"{text}{{{name}}}", token.start, max([token.end, *(part.end + 1 for part in argument)]))
                if whole.text == closer:
                    return
                if not stream.expand(whole):
                    tokens.append(whole)
            elif not stream.expand(token):
                depth += (text == "{") - (text == "}")
                tokens.append(token)
        raise SymltError("the formula is not closed")
