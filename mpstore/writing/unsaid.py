"""What a stored survey or group keeps, where its sheet only seems to say otherwise."""

from collections.abc import Iterator

from mpstore.records.items import LookedFor, code_order
from mpstore.records.record import Record, Values
from mpstore.records.words import counted
from mpstore.writing.comparing import combined
from mpstore.writing.matching import Match
from mpstore.writing.plan import Plan


def keep_members(plan: Plan) -> None:
    """A group keeps its items while a rejected row may be one of them."""
    for match, earlier in _known(plan):
        if _may_lack_a_row(plan, match):
            values = match.given[0].values
            members = {*earlier["members"], *values["members"]}
            values["members"] = tuple(sorted(members, key=code_order))
            _restate(plan, match)


def keep_items(plan: Plan) -> None:
    """A survey keeps its counts while a rejected row may be one, and gains no item unasked."""
    memory, lists_kept = plan.memory, 0
    for match, earlier in _known(plan):
        values, listed = match.given[0].values, earlier["looked_for"]
        if _may_lack_a_row(plan, match) and (
            values.get("inferred") or not values.get("zeros_written")
        ):
            missing = earlier["counts"].keys() - match.now["counts"].keys()
            values["counts"] |= {code: earlier["counts"][code] for code in sorted(missing)}
        follow, is_kept = bool(match.entries) and not memory.rejected, False
        for record in match.given:
            if record.values.get("inferred"):
                is_kept |= _keep_inferred_list(record.values, listed, follow)
            elif record.left_empty - listed.codes:
                _drop_new_columns(record, listed, follow and memory.has_renamed_header(match.file))
        _restate(plan, match)
        lists_kept += is_kept and bool(match.entries)
    if lists_kept:
        plan.writer.note(
            f"What {counted(lists_kept, 'stored survey')} looked for stays as it was,"
            " though the sheet now suggests a longer list. To change it, state it with --items."
        )


def _known(plan: Plan) -> Iterator[tuple[Match, Values]]:
    """Each match that may have changed, with its earlier values."""
    for match in plan.in_question:
        if earlier := plan.last(match) or (match.stored and match.stored.values):
            yield match, earlier


def _restate(plan: Plan, match: Match) -> None:
    given = combined(plan.kind, [record.values for record in match.given])
    match.now = plan.naming.current(plan.kind, given)


def _may_lack_a_row(plan: Plan, match: Match) -> bool:
    may_lack = any(plan.memory.may_be_rejected(plan.kind, entry) for entry in match.entries)
    plan.memory.kept_for_rejected |= may_lack
    return may_lack


def _keep_inferred_list(survey: Values, earlier: LookedFor, follow: bool) -> bool:
    """It may `follow` the whole sheet, but never to become only longer. True if it does not."""
    inferred: LookedFor = survey["looked_for"]
    is_longer = inferred.lists >= earlier.lists and all(map(inferred.covers, earlier.codes))
    if is_longer or not follow:
        survey["looked_for"] = earlier.covering(survey["counts"])
    return bool(inferred != survey["looked_for"])


def _drop_new_columns(survey: Record, earlier: LookedFor, renamed: bool) -> None:
    """An empty cell in a new column was not looked for. A `renamed` column is no new one."""
    now = survey.values["looked_for"]
    if not renamed or len(now.codes) != len(earlier.codes):
        unasked = {code for code in survey.left_empty if not earlier.covers(code)}
        survey.values["looked_for"] = now._replace(codes=now.codes - unasked)
