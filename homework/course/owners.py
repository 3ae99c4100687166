"""Whose file is this? Answer only when its path leaves no doubt.

A path holds many numbers and words that are nobody's: the 1 of "hw1-1", a website's own numbers,
the "Ann Lee" in "Mary Ann Lee". So a short id or a name counts only where the words around it are
accounted for.
"""

import re
import string
import unicodedata
from collections.abc import Iterator, Mapping

# What Canvas and Moodle put between a student's name and the name of their file.
WEBSITE_NUMBERS = re.compile(r"_(?:LATE_)?(\d+)_\d+_|_\d+_assignsubmission_file_", re.IGNORECASE)
HARMLESS = (
    r"homework|assignment|hw|set|project|answers?|solutions?|solved|submissions?|done|completed?"
    r"|final|late|new|copy|of|by|from|my|version|v\d*|revised|resubmission|notebook"
)
UNMISTAKABLE_ID = re.compile(r"(?=.*\d).{6,}")


class Owners:
    """The class, as {id: full name}, for the files of one assignment."""

    def __init__(self, names: Mapping[str, str], assignment: str) -> None:
        self._names = {student: _words(name) for student, name in names.items()}
        letters = re.escape(assignment.rstrip(string.digits))
        # Words that are nobody's, with the small numbers of sets, versions and copies: "hw1-1",
        # "final 2", "(3)". An id as small as those cannot be told from them.
        self._noise = re.compile(
            rf"\(\d+\)|(?<![^\W_])(?:{letters}|{HARMLESS})(?:[ _-]*[12]?\d(?!\d))*(?![^\W_])",
            re.IGNORECASE,
        )

    def of(self, path: str) -> list[str]:
        """One student if the path is clear, and otherwise none or several."""
        marked = WEBSITE_NUMBERS.sub(lambda found: f" {found[1] or ''}/", path)
        parts = [
            _words(self._noise.sub(" ", part)) for part in marked.removesuffix(".ipynb").split("/")
        ]
        by_id = {student for student in self._names if self._holds_id(parts, student)}
        by_name = {student for student in self._names if self._holds_name(parts, student)}
        namesakes = len({frozenset(self._names[student]) for student in by_name}) == 1
        return sorted(by_id if by_id and by_id <= by_name and namesakes else by_id | by_name)

    def _holds_id(self, parts: list[list[str]], student: str) -> bool:
        spelling = "".join(_words(student))
        for depth, words in enumerate(parts):
            for rest in _without(words, {spelling}):
                if spelling.isdigit():  # a numbered folder may hold anybody's file
                    rest += [word for deeper in parts[depth + 1 :] for word in deeper]
                else:  # no other number can be mistaken for a part of it
                    rest = [word for word in rest if not word.isdigit()]
                if UNMISTAKABLE_ID.fullmatch(spelling) or self._are_own(rest, student):
                    return True
        return False

    def _holds_name(self, parts: list[list[str]], student: str) -> bool:
        return any(
            self._are_own([word for word in rest if word.isalpha()], student)
            for words in parts
            for rest in _without(words, self._spellings(student))
        )

    def _spellings(self, student: str) -> set[str]:
        """The full name run together, starting from any of its words."""
        name = self._names[student]
        return {"".join(name[i:] + name[:i]) for i in range(len(name)) if len(name) > 1}

    def _are_own(self, words: list[str], student: str) -> bool:
        own = {*_words(student), *self._names[student], *self._spellings(student)}
        return own.issuperset(words)


def _without(words: list[str], spellings: set[str]) -> Iterator[list[str]]:
    """For each run of words that spells one of these, the other words."""
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            if "".join(words[start:end]) in spellings:
                yield words[:start] + words[end:]


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))
