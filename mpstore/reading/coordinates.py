"""Latitudes and longitudes: decimal degrees, or degrees and minutes, with or without seconds."""

import math
import re

# O is oeste or ouest.
_SIGNS = {"latitude": {"N": 1, "S": -1}, "longitude": {"E": 1, "W": -1, "O": -1}}
_PART = r"([0-9]+(?:[.,][0-9]+)?)"
_MINUTE, _SECOND = "['’‘′´`]", """(?:["”“″]|['’‘′´`]{1,2})"""
_ANGLE = re.compile(
    rf"([NSEWO]?) ?([+-]?) ?{_PART}"
    rf"(?:(?: ?[°º˚:D] ?| ){_PART}(?:(?: ?(?:{_MINUTE}|:) ?| ){_PART})? ?{_SECOND}?| ?[°º˚])?"
    r" ?([NSEWO]?)"
)
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]+)?E[+-][0-9]{1,3}")
_EARTH_RADIUS_KM = 6371


def parse_coordinate(text: str, axis: str) -> float:
    """Signed degrees. `axis` is "latitude" or "longitude"."""
    text = " ".join(text.upper().replace("−", "-").split())
    if _SCIENTIFIC.fullmatch(text):
        return float(text.replace(",", "."))
    found = _ANGLE.fullmatch(text)
    if not found or (found[1] and found[6]):
        raise ValueError("is not a coordinate. Write it like 46.3981 or 46°23'53\"N")
    written = [part.replace(",", ".") for part in found.group(3, 4, 5) if part]
    parts = [float(part) for part in written]
    if any("." in part for part in written[:-1]):
        raise ValueError("has decimals before its last part")
    if any(part >= 60 for part in parts[1:]):
        raise ValueError("has 60 or more minutes or seconds")
    sign = -1 if found[2] == "-" else 1
    if letter := found[1] or found[6]:
        if letter not in _SIGNS[axis]:
            raise ValueError(f"is not a {axis}. Are the two columns swapped?")
        if found[2] and _SIGNS[axis][letter] != sign:
            raise ValueError("has a sign that contradicts its letter")
        sign = _SIGNS[axis][letter]
    return sign * sum(part / 60**place for place, part in enumerate(parts))


def span_km(positions: list[tuple[float, float]]) -> float:
    """The diagonal of the box around some (latitude, longitude) pairs, through the globe."""
    points = [
        (math.cos(north) * math.cos(east), math.cos(north) * math.sin(east), math.sin(north))
        for north, east in (map(math.radians, position) for position in positions)
    ]
    sides = (max(axis) - min(axis) for axis in zip(*points, strict=True))
    return _EARTH_RADIUS_KM * math.hypot(*sides)
