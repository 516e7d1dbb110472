"""Records without counts: found-or-not surveys, and published tallies."""

from mpstore.reading.headers import require
from mpstore.reading.sites import check_sites, sites_of
from mpstore.reading.table import Table
from mpstore.records.kinds import Batch, Finding, Tally


def read_findings(table: Table) -> Batch:
    require(table.sheet, table.layout, table.options, ["target", "found"])
    for field in ("target", "found"):
        table.read(field, required=True)
    fields = ("site", "date", "target", "found", "survey", "campaign")
    table.check(*fields)
    check_sites(table)
    findings = [
        Finding(present=values.pop("found"), **values)
        for values in table.records(table.kept(), *fields)
    ]
    return Batch(sites=sites_of(table), findings=findings)


def read_tallies(table: Table) -> Batch:
    fields = ("site", "target", "surveys", "found", "until", "campaign")
    table.check(*fields)
    check_sites(table)
    tallies = [Tally(**values) for values in table.records(table.kept(), *fields)]
    return Batch(sites=sites_of(table), tallies=tallies)
