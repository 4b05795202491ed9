"""Comments that choose steps by their place: `symlt: ignore`, `off`, `on` and `use LEMMA`."""

from symlt.drafts.context.facts import Link
from symlt.drafts.files.pieces import Mark
from symlt.errors import SymltError


def _meant(links: list[Link], mark: Mark) -> list[Link]:
    """The steps on the comment's own line; or else on the next line of its formula, or in the next formula."""
    source = mark.source
    assert source is not None

    def on_line(offset: int) -> list[Link]:
        return [link for link in links if source.place(link.sign.start)[0] == source.place(offset)[0]]

    later = [link for link in links if link.sign.start >= mark.offset]
    first = min([link for link in later if link.role != "given"] or later, key=lambda k: k.sign.start, default=None)
    if on_line(mark.offset) or first is None:
        return on_line(mark.offset)
    formula = first.statement.formula
    is_inside = formula.tokens[0].start < mark.offset
    return on_line(first.sign.start) if is_inside else [link for link in later if link.statement.formula is formula]


def controlled(links: list[Link], comments: list[Mark]) -> list[Link]:
    """The steps that are to be checked, with the lemmas named for them."""
    skipped: set[Link] = set()
    for mark in comments:
        assert mark.source is not None
        own = [link for link in links if link.statement.formula.source is mark.source]
        word, *names = mark.text.replace(",", " ").split() or [""]
        try:
            if word == "use" and names:
                from symlt.lemmas.library import lemma

                uses = tuple(lemma(name).name for name in names)
                for link in _meant(own, mark):
                    link.uses += uses
            elif word == "ignore":
                skipped.update(_meant(own, mark))
            elif word in ("off", "on") and not names:
                later = {link for link in own if link.sign.start >= mark.offset}
                skipped = skipped | later if word == "off" else skipped - later
            else:
                raise SymltError(f"unknown comment 'symlt: {mark.text[:40]}' (known: assume, use, ignore, off, on)")
        except SymltError as error:
            raise SymltError(f"{mark.source.name}:{mark.source.place(mark.offset)[0]}: {error}") from None
    return [link for link in links if link not in skipped]
