"""How much litter each beach holds."""

from mpstore.pictures import ranking
from mpstore.pictures.bars import litter_bars
from mpstore.pictures.ranking import MOST_ROWS
from mpstore.pictures.site_map import litter_layer
from mpstore.queries.amounts import site_litter
from mpstore.report.materials import USES
from mpstore.report.section import INTERVALS, Section, amount, table
from mpstore.report.sites import maps
from mpstore.report.subject import Subject
from mpstore.report.wording import BARS, patchy_priors, spread

_MOST_OF_MANY = 15


def section(subject: Subject) -> Section:
    result = Section("Litter by beach")
    if not len(subject.pool.surveys):
        return result
    rows = subject.named(site_litter(subject.connection, **subject.litter))
    if not rows:
        result.findings.append("No survey gives an amount of macro litter per 100 m.")
        return result
    result.findings += spread(litter_bars(rows), "items per 100 m")
    if len(rows) > 1:
        picture = ranking.litter(rows, MOST_ROWS if len(rows) <= MOST_ROWS else _MOST_OF_MANY)
        result.figures.append((picture, f"Each site's average macro litter. {BARS}"))
    result.figures += maps(subject, litter_layer(rows))
    if subject.site:
        groups = [*(target.name for target in subject.targets + subject.groups), *USES]
        of_groups = site_litter(subject.connection, *groups, **subject.litter)
        rows += subject.named(row for row in of_groups if row.target != "macro")
    lines = [
        {
            "Group" if subject.site else "Site": row.target if subject.site else row.place.name,
            "Items per 100 m": amount(row.per_100m, row.items),
            "Surveys": row.surveys,
            "Items": row.items,
        }
        for row in sorted(rows, key=lambda row: -row.per_100m.point)
    ]
    place = result.tables if subject.site else result.appendix
    place.append(table("Beach litter", lines, INTERVALS, "litter"))
    result.methods.append(
        "Each site's counts were modelled as negative binomial, with mean λ × length and size k,"
        f" under {patchy_priors('survey')}. Its items per 100 m are the posterior median of λ."
    )
    return result
