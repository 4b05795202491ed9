"""Passages that hold false formulas on purpose: quizzes, lists of mistakes, and bogus proofs."""

import re
from dataclasses import dataclass

from symlt.drafts.context.sentences import Sentence, any_of, gist
from symlt.drafts.files.pieces import Mark

_TITLE = any_of(
    r"(common|frequent|typical|classic|some) (mistakes|errors)|common mistake|pitfalls|fallac(y|ies)|misconceptions?|"
    r"errata|true ?(or|/) ?false|quiz(zes)?|multiple.choice|(find|spot|locate|identify) the (error|mistake|flaw|gap)|"
    r"(false|bogus|fake|wrong|flawed|faulty|incorrect) (proof|claim|theorem|argument|derivation|solution|statement)s?",
    "よくある(間違い|誤り|ミス)|正誤|真偽|誤答|常见(错误|误区)|正误|判断题|选择题|易错",
)
_LEAD_IN = any_of(
    r"which (one )?of (the following|these)|(none|not all|only (one|some)) of the following|"
    r"following (\w+ ){0,3}(is|are) (false|wrong|incorrect|flawed|invalid)|"
    r"prove or (disprove|refute|give a counter)\w*|"
    r"(select|choose|circle|tick|pick) (the|all) (correct|true|right|false)|what (is|went|goes) wrong|"
    r"(decide|determine|say|state) (whether|which|if) each",
    "正しいものを|誤っているものを|どれか|下列.{0,8}(哪|正确的是|错误的是)|判断下列",
)
_LABEL = re.compile(
    r"\W*([lcr|]+\W*)?(wrong|incorrect|printed)\W*($|right|correct|should)", re.I
)  # or the head of a table
_ENVIRONMENT = re.compile(
    r"(onepar)?(choices|checkboxes)|false|bogus|mistake|wrong|non-?example|proof .{1,2}Proof\W", re.I
)
_OPTION = re.compile(r"\s*(\(?\w{1,3}[.)]|\w\s*$|\|)\s*")


@dataclass
class Quiz:
    """`words` are those that have announced one, for as long as it lasts."""

    words: str = ""
    last: int | None = None  # paragraph; under a heading, it lasts to the next heading
    inside: str = ""  # the environment that holds it

    def heading(self, title: str) -> None:
        found = _TITLE.search(title)
        self.words, self.last = found[0] if found else "", None

    def environment(self, mark: Mark, paragraph: int) -> None:
        name = mark.text.partition(" ")[0]
        if mark.kind == "end" and name == self.inside:
            self.inside, self.last = "", paragraph + 1  # its last sentence may be still to come
        elif (
            mark.kind == "begin"
            and not self.inside
            and (found := _ENVIRONMENT.match(mark.text) or _TITLE.search(mark.text))
        ):
            self.words, self.inside, self.last = found[0], name, None

    def read(self, sentence: Sentence) -> None:
        """A lead-in covers its paragraph, the next, and the list that follows."""
        text, is_headed = sentence.text, self.words and self.last is None
        if not is_headed and (found := _TITLE.search(text) or _LEAD_IN.search(text) or _LABEL.match(text)):
            self.words, self.last = gist(found[0]), sentence.paragraph + 1
        elif self.last is not None and sentence.paragraph > self.last:
            is_listed = sentence.is_item or _OPTION.match(text)
            self.words, self.last = (self.words, sentence.paragraph) if is_listed else ("", None)
