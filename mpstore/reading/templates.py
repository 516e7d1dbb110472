"""Empty sheets for the field and the lab."""

from pathlib import Path

from mpstore.errors import Refusal
from mpstore.reading.vocabulary import SHEET_KINDS


def template_text(kind: str) -> str:
    return ",".join(field.name for field in SHEET_KINDS[kind].usual) + "\n"


def column_meanings(kind: str) -> list[str]:
    required = SHEET_KINDS[kind].required
    return [
        f"  {field.name:17} {field.meaning}{' Required.' if field.name in required else ''}"
        for field in SHEET_KINDS[kind].usual
    ]


def write_template(kind: str, path: Path) -> None:
    if path.suffix.lower().startswith((".xls", ".ods")):
        raise Refusal(f"A template is a CSV file, which Excel opens. Call it {path.stem}.csv.")
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(template_text(kind))
    except FileExistsError:
        raise Refusal(f"{path} exists, and was left as it is. Choose another name.") from None
