"""Counts and corrections, in English."""

from collections.abc import Mapping, Sequence

from mpstore.errors import some_of


def plural(noun: str) -> str:
    if noun.endswith("y") and noun[-2] not in "aeiou":
        return noun[:-1] + "ies"
    return noun + ("es" if noun.endswith(("s", "ch")) else "s")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun if number == 1 else plural(noun)}"


def value_in_words(value: object) -> str:
    if value in (None, ""):
        return "empty"
    return f"{value:.12g}" if isinstance(value, float) else str(value)


def edits_in_words(old: Mapping[str, object], new: Mapping[str, object]) -> str:
    """Each value that differs, as in "count 23 → 25"."""
    return ", ".join(
        f"{name} {value_in_words(old.get(name))} → {value_in_words(value)}"
        for name, value in new.items()
        if value != old.get(name)
    )


def lines_in_words(lines: Sequence[int], most: int = 8) -> str:
    """As in "line 4", or "lines 4-9, 12"."""
    runs: list[list[int]] = []
    for line in sorted(set(lines)):
        if runs and runs[-1][1] == line - 1:
            runs[-1][1] = line
        else:
            runs.append([line, line])
    spans = (str(first) if first == last else f"{first}-{last}" for first, last in runs)
    return f"line{'s' * (len(set(lines)) > 1)} {some_of(spans, most)}"


def own_word(word: str) -> str:
    """In the name of a command, an option, a kind or a field, quadrat stands for quadrant."""
    return word.replace("quadrat", "quadrant")
