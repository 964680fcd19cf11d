"""Text to tokens. All that differs between the ways that people type ends here."""

from __future__ import annotations

import re
import unicodedata
from typing import NamedTuple

from rummy_dsl import limits
from rummy_dsl.cards import RANK_NAMES, SUIT_NAMES, parse_card, tidy
from rummy_dsl.codes import Code
from rummy_dsl.diagnostics import Findings, Mistake, past_limit
from rummy_dsl.model.kinds import RANK_PLURALS
from rummy_dsl.model.settings import FIELDS, SETTINGS
from rummy_dsl.model.vocabulary import ATTRIBUTES, ENDINGS, FUNCTIONS, NAMES
from rummy_dsl.syntax.document import Comment, Source, plain_key
from rummy_dsl.tree import Place


class Token(NamedTuple):
    type: str
    """A terminal of the grammar: its name (`NUMBER`), or its text (`where`, `{`)."""
    value: int | str
    place: Place
    text: str = ""


KEYWORDS = frozenset([
    "and", "or", "not", "if", "then", "else", "is", "in", "to", "of", "by", "where", "below", "above", "instead",
    "inherited",
])  # fmt: skip
TRUTHS = {"yes": True, "no": False, "true": True, "false": False}
CLOSERS = {"{": "}", "(": ")", "[": "]"}
_QUOTES = "\"“”„'‘’‚«"
_SIGNS = {"==": "is", "!=": "is not", "≠": "is not", "..": "to", "…": "to", "×": "*", "÷": "/", ";": ","}
_SIGNS |= dict.fromkeys("‐‑‒–—―−", "-")
_COMPARISONS = {"<": "<", ">": ">", "<=": "<=", ">=": ">=", "≤": "<=", "≥": ">="}
_PHRASES = {"or less": "or fewer", "is in": "in", "is not in": "not in"}
_CONTINUED = frozenset([*KEYWORDS - {"inherited"}, "is not", "not in", "*", "/", "+", "COMPARE", ":", ","])
_COMPOUNDS = frozenset(
    [*NAMES, *FUNCTIONS, *ENDINGS, "lay_off"]
    + [name for attributes in ATTRIBUTES.values() for name in attributes]
    + [choice for setting in (*SETTINGS.values(), *FIELDS.values()) for choice in setting.choices]
)

_RANK = f"(?:{'|'.join(RANK_PLURALS)})"
_RANKS = rf"{_RANK}(?:\ +to\ +{_RANK})?"
_TEXT = r""""(?:[^"\\\n]|\\.)*" | [“”„][^“”"\n]*[“”"] | '[^'\n]*' | [‘’‚](?:[^‘’\n]|’(?=\w))*[‘’] | «[^»\n]*»"""
_TOKEN = re.compile(
    rf"""(?P<text>{_TEXT})
    | (?P<card>(?:(?:10|[2-9atjqk])[cdhs♣♦♥♠♧♢♡♤][\ufe0e\ufe0f]?|(?:10|[2-9])r|jk)(?!\w))
    | (?P<number>[0-9]+(?:,[0-9]{{3}}(?![0-9]))*(?:\.[0-9]+)?)
    | (?P<kind>(?:(?:red|black)[\ _]+(?:cards|{_RANKS})|{_RANK}\ +to\ +{_RANK}|false\ +jokers)\b)
    | (?P<phrase>(?:or\ +(?:more|fewer|less)|per[\ _]+deck|is\ +not\ +in|is\ +not|is\ +in|not\ +in)\b)
    | (?P<word>[^\W\d][\w\u0300-\u036f]*)
    | (?P<sign>[<>=!]=|\.\.|.)""",
    re.VERBOSE | re.IGNORECASE,
)
_BLANK = re.compile(r"[ \u200b-\u200d\u2060\ufeff]*")
_GAP = re.compile(r"(?:\s|\#[^\n]*)*+")
_WORD = r"[\w\u0300-\u036f]+"
_KEY = re.compile(rf"{_WORD}(?:(?:[.\-‐-―]| +(?!by\b(?! *(?::|$))|instead\b)(?=[^\W\d])){_WORD})*", re.IGNORECASE)
_HEADING = re.compile(r"(variant|house[ _-]rule|extends|with)(?![\w-])(?! *[{.])", re.IGNORECASE)
_REFERENCE = re.compile(rf"{_TEXT} | [\w./\\‐-―-]+", re.VERBOSE)
_EXAMPLE = re.compile(r"example(?= *[\"“”„'‘«])", re.IGNORECASE)
_MEMBER = re.compile(r"as(?= +(?!(?:and|or|then|else|by)\b)[^\W\d]\w*\s*(?:where\b|,))", re.IGNORECASE)
_PART = re.compile(r"(pure[ _]+)?(set|run|meld)s?\b(?![.(])", re.IGNORECASE)
# After a number and a space, a name that ends a part can only be a kind of meld that the file declares.
_OWN_PART = re.compile(
    r"(?<= )(pure +)?([^\W\d]\w*)(?= *(?:of\b|and\b|else\b|[,;})#]|$))", re.IGNORECASE | re.MULTILINE
)
_HYPHENATED = re.compile(r"[a-z]+(?:-[a-z]+){1,4}", re.IGNORECASE)
_GOES_ON = re.compile(r"\{|(?:and|or|then|else|where)\b(?!\.\w| *(?:[:{]|by\b|instead\b))", re.IGNORECASE)


class Lexer:
    """Reads a stretch of a source. `inside` is what the stretch stands in: a section, a key or brackets."""

    def __init__(self, source: Source, findings: Findings, inside: str, start: int, end: int) -> None:
        self.source, self.findings = source, findings
        self.at, self.end = start, end
        self.tokens: list[Token] = []
        self.comments: list[Comment] = []
        self._inside = [inside]
        self._openers: list[Token] = []
        self._tables_due: list[int] = []  # The depths at which a `by` waits for its `{`.
        self._in_header = False
        self._gap_end = 0  # The line ends before this have been judged already.

    def run(self) -> list[Token]:
        text = self.source.text
        while True:
            self.at = self._skip(_BLANK)
            if self.at >= self.end:
                break
            if text[self.at] == "#":
                self._comment()
            elif text[self.at] == "\n":
                self._line_end()
            elif not (self._entry_start() or self._header()):
                self._token()
        if self._openers:
            raise _unclosed(self._likely_unclosed())
        return self.tokens

    @property
    def _last(self) -> str:
        return self.tokens[-1].type if self.tokens else "BREAK"

    def _match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.source.text, self.at, self.end)

    def _skip(self, pattern: re.Pattern[str]) -> int:
        found = self._match(pattern)
        return found.end() if found else self.at

    def _emit(self, type: str, value: int | str, end: int) -> Token:
        token = Token(type, value, self.source.place(self.at, end), self.source.text[self.at : end])
        self.tokens.append(token)
        self.at = end
        if len(self.tokens) > limits.WORDS:
            raise too_many_words(token.place)
        return token

    def _refuse(self, end: int, code: Code, message: str, fix: str) -> None:
        self.findings.add(code, self._emit("BROKEN", "", end).place, message, fix)

    def _end_of_line(self) -> int:
        end = self.source.text.find("\n", self.at, self.end)
        return self.end if end < 0 else end

    def _comment(self) -> None:
        end = self._end_of_line()
        self.comments.append(self.source.comment(self.at, end))
        self.at = end

    def _line_end(self) -> None:
        if self._inside[-1] in ("section", "table") and self._last != "BREAK" and not self._line_goes_on():
            self._in_header = False
            self._break()
        else:
            self.at += 1

    def _line_goes_on(self) -> bool:
        if self._last == "{" or self.at < self._gap_end:
            return self._last != "{"
        text, following = self.source.text, self._skip(_GAP)
        self._gap_end = following
        key = _KEY.match(text, following)
        if _GOES_ON.match(text, following):
            return True
        if key and text[key.end() : key.end() + 40].lstrip(" ").startswith((":", "{")):
            return False
        return text[following : following + 1] not in "}" and self._last in _CONTINUED

    def _break(self) -> None:
        while self._tables_due and self._tables_due[-1] >= len(self._inside):
            self._tables_due.pop()
        self._emit("BREAK", "", self.at + 1)

    def _entry_start(self) -> bool:
        if self._inside[-1] not in ("section", "key") or self._last not in ("BREAK", "{"):
            return False
        if self._inside == ["section"] and self._match(_HEADING):
            self._in_header = True
            return False
        if found := self._match(_EXAMPLE):
            self._emit("example", "example", found.end())
        elif found := self._match(_KEY):
            self._emit("KEY", plain_key(_composed(found[0])), found.end())
        return bool(found)

    def _header(self) -> bool:
        if not self._in_header:
            return False
        if found := self._match(_HEADING):
            self._emit("HEADING", plain_key(found[0]), found.end())
        elif self._last == "REFERENCE" and self.source.text[self.at : self.at + 4].lower() == "and ":
            self._emit(",", ",", self.at + 3)
        elif found := self._match(_REFERENCE):
            bare = found[0][0] not in _QUOTES
            self._emit("REFERENCE", re.sub("[‐-―]", "-", found[0]) if bare else unquoted(found[0]), found.end())
        return bool(found)

    def _token(self) -> None:
        if found := self._match(_MEMBER):
            self._emit("as", "as", found.end())
            return
        if self._last in ("NUMBER", "NAME", ")") and (found := self._match(_PART)):
            self._emit("PART", ("pure " if found[1] else "") + found[2].lower(), found.end())
            return
        if self._last == "NUMBER" and (found := self._match(_OWN_PART)) and is_plain_name(found[2].lower()):
            self._emit("PART", ("pure " if found[1] else "") + _composed(found[2].lower()), found.end())
            return
        found = self._match(_TOKEN)
        assert found is not None  # A sign is any character.
        text, end = found[0], found.end()
        match found.lastgroup:
            case "text":
                self._emit("TEXT", unquoted(text), end)
            case "card":
                self._card(text, end)
            case "number":
                self._number(text, end)
            case "kind":
                self._emit("KIND", _spaced(text.casefold().replace("ı", "i").replace("\u0307", "")), end)
            case "phrase":
                phrase = _PHRASES.get(_spaced(text), _spaced(text))
                self._emit(phrase, phrase, end)
            case "word":
                self._word(_composed(text.lower()), end)
            case _:
                self._sign(_SIGNS.get(text, text), end)

    def _card(self, text: str, end: int) -> None:
        token = self._emit("KIND", tidy(text.casefold()), end)
        if text[-1] == "s":
            rank = parse_card(str(token.value)).rank - 1
            message = f"`{text}` is read as one card, the {RANK_NAMES[rank]} of spades."
            fix = f"Write `{RANK_PLURALS[rank]}` for the whole rank, or `{token.value}` for that card."
            self.findings.add(Code.DOUBTFUL, token.place, message, fix)

    def _number(self, text: str, end: int) -> None:
        digits = text.replace(",", "")
        if "." in text:
            whole = digits.replace(".", "")
            fix = (
                f"If the dot parts thousands, write `{whole[:20]}`."
                if text[-4:-3] == "."
                else "Write a whole number. For a half, divide: `/ 2`."
            )
            self._refuse(end, Code.NUMBER, f"`{text[:20]}` is not a whole number.", fix)
        elif "," in text and (self._inside[-1] == "list" or text.index(",") > 3):
            fix = f"Write `{digits[:20]}` for one, or `{text[:20].replace(',', ', ')}` for more."
            self._refuse(end, Code.NUMBER, f"`{text[:20]}` could be one number or more than one.", fix)
        elif len(digits) > 20 or int(digits) > limits.NUMBER:
            self._refuse(end, Code.LIMIT, "This number is too large.", f"The limit is {limits.NUMBER:,}.")
        else:
            self._emit("NUMBER", int(digits), end)

    def _word(self, word: str, end: int) -> None:
        if (found := self._match(_HYPHENATED)) and plain_key(found[0]) in _COMPOUNDS:
            word, end = plain_key(found[0]), found.end()
        if word in KEYWORDS and self._last != ".":
            if word == "by":
                self._tables_due.append(len(self._inside))
            self._emit(word, word, end)
        elif self._last == "NAME" and len(self.tokens[-1].text) < limits.NAME_LENGTH and self._on_line_of_last():
            self._join(word, end)
        elif word in TRUTHS and self._last != ".":
            self._emit("TRUTH", TRUTHS[word], end)
        else:
            self._emit("NAME", word, end)

    def _on_line_of_last(self) -> bool:
        return self.source.text[self.at - 1] == " " and self.source.text.endswith(self.tokens[-1].text, 0, self.at - 1)

    def _join(self, word: str, end: int) -> None:
        """`any depth` is `any_depth`: two names never stand side by side for another reason."""
        first = self.tokens.pop()
        self.at -= len(first.text) + 1
        self._emit("NAME", f"{first.value}_{word}", end)

    def _sign(self, sign: str, end: int) -> None:
        if sign in _COMPARISONS:
            self._emit("COMPARE", _COMPARISONS[sign], end)
        elif sign in CLOSERS:
            self._open(sign, end)
        elif sign in CLOSERS.values():
            self._close(self._emit(sign, sign, end))
        elif sign == "," and self._inside[-1] in ("section", "table") and not self._in_header:
            self._break()
        elif sign in _QUOTES and not (sign in "'’" and self._last == "NAME"):
            rest = self.source.text[self.at : self._end_of_line()]
            end = self.at + len(rest.rstrip(" }]),"))
            self._refuse(end, Code.UNCLOSED, "This text has no closing quote.", 'End it with `"`, on the same line.')
        else:
            self._emit(sign, sign, end)

    def _open(self, sign: str, end: int) -> None:
        if sign != "{":
            inside = "list" if sign == "[" or self._last in ("NAME", "KEY") else "brackets"
        elif self._tables_due and self._tables_due[-1] == len(self._inside):
            inside = "table"
            self._tables_due.pop()
        else:
            inside = "section"
        self._in_header = False
        self._inside.append(inside)
        self._openers.append(self._emit(sign, sign, end))
        if len(self._openers) > limits.NESTING:
            raise past_limit(self._openers[-1].place, "This is nested too deeply.", limits.NESTING, "levels")

    def _close(self, closer: Token) -> None:
        if not any(CLOSERS[opener.type] == closer.type for opener in self._openers):
            if self._openers and self._openers[-1].place.line == closer.place.line and closer.type != ")":
                raise _unclosed(self._openers[-1])
            opener = next(opener for opener in CLOSERS if CLOSERS[opener] == closer.type)
            fix = f"Remove it, or add the `{opener}` that it should close."
            raise Mistake(Code.UNCLOSED, closer.place, f"This `{closer.type}` closes nothing.", fix)
        if CLOSERS[self._openers[-1].type] != closer.type:
            raise _unclosed(self._openers[-1])
        self._openers.pop()
        self._inside.pop()

    def _likely_unclosed(self) -> Token:
        """The indentation shows which brace lost its partner: the first whose lines run out before it closes."""
        open_braces: list[tuple[Token, int]] = []
        line = indent = 0
        for token in self.tokens:
            if token.type != "BREAK" and token.place.line != line:
                line, indent = token.place.line, token.place.column
                if open_braces and indent + (token.type == "}") <= open_braces[-1][1] and token.type != "{":
                    return open_braces[-1][0] if self._openers[-1].type == "{" else self._openers[-1]
            if token.type == "{":
                open_braces.append((token, indent))
            elif token.type == "}":
                open_braces.pop()
        return self._openers[-1]


def is_plain_name(text: str) -> bool:
    """Whether a word in an expression would be read as a name, and not as a keyword or a card."""
    found = _TOKEN.fullmatch(text)
    return found is not None and found.lastgroup == "word" and text not in KEYWORDS and text not in TRUTHS


def is_kind(text: str) -> bool:
    """Whether this is a kind of card, spelled just as the kit spells it."""
    words = (
        rf"(?:red|black) cards|(?:red |black )?{_RANKS}|{'|'.join(SUIT_NAMES)}|stars|(?:false )?jokers|skips|wilds|none"
    )
    return "  " not in text and re.fullmatch(f"{words}|[A2-9TJQK][CDHSR]|JK|FJ|SP", text) is not None


def unquoted(text: str) -> str:
    inner = text[1:-1]
    return re.sub(r'\\(["\\n])', lambda found: found[1].replace("n", "\n"), inner) if text[0] == '"' else inner


def too_many_words(place: Place) -> Mistake:
    return past_limit(place, "The file holds too much.", limits.WORDS, "words and signs")


def _unclosed(opener: Token) -> Mistake:
    fix = f"Add `{CLOSERS[opener.type]}` where it should end."
    return Mistake(Code.UNCLOSED, opener.place, f"This `{opener.type}` is never closed.", fix)


def _spaced(text: str) -> str:
    return " ".join(text.lower().replace("_", " ").split())


def _composed(text: str) -> str:
    return unicodedata.normalize("NFC", text)
