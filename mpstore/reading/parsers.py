"""The parser for each field of a table, which depends on all that its column holds."""

from mpstore.errors import Refusal
from mpstore.reading import cells
from mpstore.reading.coordinates import parse_coordinate
from mpstore.reading.dates import DAY_FIRST, UnclearOrder, column_order, parse_date
from mpstore.reading.formats import DIVERTED, WIDTH
from mpstore.reading.numbers import MARKS, POINT, NotANumber, decimal_marks, parse_number
from mpstore.reading.options import NeedsOptions, Options
from mpstore.reading.sheets import Column
from mpstore.reading.vocabulary import SHEET_KINDS, is_cell_count
from mpstore.records import tags
from mpstore.records.fields import COUNT, Number, Rule, as_date, as_note, as_yes_or_no
from mpstore.records.words import lines_in_words
lazy from mpstore.reading.table import Table


def rule_of(kind: str, field: str) -> Rule:
    if field == DIVERTED:
        return as_yes_or_no
    if field == WIDTH:
        return rule_of(kind, "length_m")
    if field.startswith(tags.PREFIX):
        return cells.tag
    if is_cell_count(field):
        return COUNT
    fields = SHEET_KINDS[kind].fields
    return fields[field].rule if field in fields else as_note  # it has no cells


def is_count(kind: str, field: str) -> bool:
    return isinstance(rule := rule_of(kind, field), Number) and rule.whole


def parser(table: Table, field: str) -> cells.Parser:
    rule, texts = rule_of(table.kind, field), table.texts(field)
    if rule is as_yes_or_no:
        return cells.yes_or_no
    if rule is as_date:
        order = _date_order(table, field, texts)
        return lambda text: rule(parse_date(text, order))
    if field in ("latitude", "longitude"):
        return lambda text: rule(parse_coordinate(text, field))
    if not isinstance(rule, Number):
        if field == "event":
            return lambda text: rule(cells.event(text))
        return rule if rule is as_note else lambda text: rule(" ".join(text.split()))
    if rule.whole:
        marks = _marks(table, field, whole=True)
        return lambda text: rule(parse_number(text, *marks))
    if field in ("score", "fraction_counted"):
        surely = field == "score" and (table.options.min_score or 0) > 1
        parse = cells.share(texts.values, table.header(field), field == "score", surely)
    else:
        parse = cells.measure(table.names.get(field, field), *_marks(table, field, whole=False))

    def number(text: str) -> float:
        value = parse(text)
        if field == "size_mm" and value == 0:
            raise NotANumber("is no size")
        # A correlation can be negative, which is no match at all.
        return rule(0 if field == "score" and -1 <= value < 0 else value)

    return number


def _delimiter(table: Table, field: str) -> str | None:
    """That of the file which the field comes from."""
    return (table.joined_from(field) or table.sheet).delimiter


def _marks(table: Table, field: str, whole: bool) -> tuple[str | None, str | None]:
    """The decimal and the thousands mark, as far as they are known."""
    if stated := table.options.decimal:
        return MARKS[stated], next(mark for name, mark in MARKS.items() if name != stated)
    marks = decimal_marks(table.texts(field).values)
    if not marks and not whole:
        if (delimiter := _delimiter(table, field)) in (",", None):
            return POINT, None
        numeric = (
            name
            for name in table.names
            if isinstance(rule_of(table.kind, name), Number)
            and _delimiter(table, name) == delimiter
        )
        marks = decimal_marks(text for name in numeric for text in table.texts(name).values)
    return marks.pop() if len(marks) == 1 else None, None


def _date_order(table: Table, field: str, texts: Column) -> str | None:
    options, sheet = table.options, table.sheet
    if not table.columns_of(field):
        return options.dates
    for stated in dict.fromkeys((options.dates, options.dates or table.layout.format.dates)):
        try:
            return column_order(texts.values, stated, workbook=_delimiter(table, field) is None)
        except UnclearOrder as error:
            unclear = error
    shown = [pair for pair in enumerate(texts.values) if pair[1] in unclear.texts][:20]
    listed = (
        f"  {text}: {lines_in_words(sheet.lines[texts.codes == code].tolist(), 20)}"
        for code, text in shown
    )
    more = [f"  and {len(unclear.texts) - 20:,} more dates"] if len(unclear.texts) > 20 else []
    heading = f'{sheet.name}: the column "{table.header(field)}" {unclear}:'
    message = "\n".join([heading, *listed, *more])
    if "--dates" in heading and not options.dates:
        raise NeedsOptions(message, Options(dates=DAY_FIRST))
    raise Refusal(message)
