"""Records without counts: found-or-not surveys, and published tallies."""

from mpstore.errors import Refusal
from mpstore.reading.headers import require
from mpstore.reading.sites import check_sites, places_of
from mpstore.reading.table import Table
from mpstore.records.kinds import FINDING, TALLY
from mpstore.records.record import Batch


def read_findings(table: Table) -> Batch:
    require(table.sheet, table.layout, table.options, ["target", "found"])
    if table.tags:
        raise Refusal("Only surveys with counts have tags, and not found-or-not records.")
    for field in ("target", "found"):
        table.read(field, required=True)
    table.check(*FINDING.by_name)
    check_sites(table)
    findings = table.records(table.kept(), *FINDING.by_name, "found")
    for finding in findings:
        finding.values["present"] = finding.values.pop("found")
    return places_of(table) | {FINDING: findings}


def read_tallies(table: Table) -> Batch:
    table.check(*TALLY.by_name)
    check_sites(table)
    return places_of(table) | {TALLY: table.records(table.kept(), *TALLY.by_name)}
