"""Each command, beside the Store method that does the same. `n` is new in every round."""

import datetime as dt
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from mpstore import Store

SITE = "site-0"
IN = {"campaign": "c0"}


class Work(NamedTuple):
    name: str
    line: str
    method: Callable[[Store, int], object] | None
    # The most that it may take, in F: on a small store, a large one and the awkward one.
    limits: tuple[float, float, float] | None = None
    # Whether it concerns one site, and so should hardly feel the size of the store.
    one_site: bool = False
    # What 0.1.0 took on the large store, in F, where the target is half of that.
    released: float | None = None

    def words(self, n: int) -> list[str]:
        return self.line.format(n=n, day=day(n)).split()


def day(n: int) -> dt.date:
    return dt.date(2026, 1, 1) + dt.timedelta(n)


def _within(limit: float) -> dict:
    return {"limits": (limit, limit, limit), "one_site": True}


def write_sheet(n: int) -> None:
    """The file that the import of this number reads."""
    rows = "".join(f"{SITE},c1,I{n}-{k},{k}\n" for k in range(10))
    Path(f"sheet-{n}.csv").write_text(f"site,campaign,quadrant,count\n{rows}")


EVERYDAY = [
    Work("--help", "--help", None, (0.3, 0.3, 0.3)),
    Work("summary SITE", f"summary {SITE}", lambda s, n: s.summary(SITE), **_within(1)),
    Work("abundance SITE", f"abundance {SITE}", lambda s, n: s.abundance(SITE), **_within(1)),
    Work("abundance", "abundance", lambda s, n: s.abundance(), (1, 1, 1)),
    Work("composition SITE", f"composition {SITE}", lambda s, n: s.composition(SITE), **_within(1)),
    Work(
        "log quadrant",
        f"log quadrant {SITE} N{{n}} --campaign c0",
        lambda s, n: s.log_quadrant(SITE, f"N{n}", **IN),
        **_within(1.2),
    ),
    Work(
        "log count",
        f"log count {SITE} N{{n}} 25 --campaign c0",
        lambda s, n: s.log_count(SITE, f"N{n}", 25, **IN),
        **_within(1.2),
    ),
    Work(
        "log polymers",
        f"log polymers {SITE} PE=2 --campaign c0",
        lambda s, n: s.log_polymers(SITE, {"PE": 2}, **IN),
        **_within(1.2),
    ),
    Work(
        "next",
        f"next {SITE} --campaign c2",
        lambda s, n: s.next(SITE, campaign="c2"),
        **_within(1.2),
    ),
    Work(
        "next --region",
        "next --region region-0 --on 2026-01-01",
        lambda s, n: s.next(region="region-0", on="2026-01-01"),
        (1.2, 1.2, 5),
    ),
    Work(
        "plan",
        "plan --expect 200 --budget-quadrants 12",
        lambda s, n: s.plan(expect=200, budget_quadrants=12),
        (1.2, 1.2, 1.2),
    ),
    Work(
        "log survey",
        f"log survey {SITE} G27=12 G96=1 --date {{day}} --length 50",
        lambda s, n: s.log_survey(SITE, {"G27": 12, "G96": 1}, date=day(n), length_m=50),
        (1.2, 1.2, 1.2),
    ),
    Work(
        "log blank",
        "log blank N{n} 2 --campaign c0",
        lambda s, n: s.log_blank(f"N{n}", 2, **IN),
        (1.2, 1.5, 5),
    ),
]

OTHERS = [
    Work("summary", "summary", lambda s, n: s.summary()),
    Work("composition", "composition", lambda s, n: s.composition()),
    Work(
        "abundance --level",
        "abundance --level 0.95",
        lambda s, n: s.abundance(level=0.95),
        released=14,
    ),
    Work(
        "abundance --by polymer",
        "abundance --by polymer --campaign c0",
        lambda s, n: s.abundance_by("polymer", **IN),
    ),
    Work(
        "compare",
        "compare --campaign c2 --campaign c3",
        lambda s, n: s.compare(campaigns=["c2", "c3"]),
    ),
    Work(
        "abundance --where",
        "abundance --campaign c0 --where quadrant!=Q1",
        lambda s, n: s.abundance(where="quadrant!=Q1", **IN),
    ),
    Work(
        "abundance SITE --where",
        f"abundance {SITE} --where quadrant!=Q1",
        lambda s, n: s.abundance(SITE, where="quadrant!=Q1"),
    ),
    Work(
        "composition --of shape",
        "composition --of shape --campaign c0",
        lambda s, n: s.composition(of="shape", **IN),
    ),
    Work("quality", "quality", lambda s, n: s.quality()),
    Work("campaign status", "campaign status c0", lambda s, n: s.campaign_status("c0")),
    Work("encounter", "encounter fhp", lambda s, n: s.encounter("fhp")),
    Work(
        "encounter --each-item",
        "encounter --each-item",
        lambda s, n: s.encounter(each_item=True),
        released=12,
    ),
    Work("priors", "priors fhp", lambda s, n: s.priors("fhp")),
    Work("where", f"where fhp --from {SITE}", lambda s, n: s.where("fhp", start=SITE)),
    Work("litter", "litter", lambda s, n: s.litter()),
    Work("assess", "assess", lambda s, n: s.assess()),
    Work("trend", "trend", lambda s, n: s.trend()),
    Work("litter --by region", "litter --by region", lambda s, n: s.litter(by="region")),
    Work(
        "compare --by season",
        "compare --by season --target macro",
        lambda s, n: s.compare(by="season", target="macro"),
    ),
    Work("trend --by region", "trend --by region", lambda s, n: s.trend(by="region")),
    Work("abundance --by all", "abundance --by all", lambda s, n: s.abundance(by="all")),
    Work(
        "litter --prior learned", "litter --prior learned", lambda s, n: s.litter(prior="learned")
    ),
    Work(
        "abundance --prior learned",
        "abundance --prior learned --campaign c0",
        lambda s, n: s.abundance(prior="learned", **IN),
    ),
    Work(
        "composition --by all",
        "composition --by all --campaign c0",
        lambda s, n: s.composition(by="all", **IN),
    ),
    Work("items", "items", lambda s, n: s.items()),
    Work("power", "power --region region-0", lambda s, n: s.power(region="region-0")),
    Work("list", "list quadrants", lambda s, n: s.records("quadrants")),
    Work("history", "history", lambda s, n: s.history()),
    Work(
        "site add",
        "site add new-{n} --region region-0",
        lambda s, n: s.add_site(f"new-{n}", region="region-0"),
    ),
    Work(
        "site merge", "site merge new-{n} site-1", lambda s, n: s.merge_sites(f"new-{n}", "site-1")
    ),
    Work("campaign add", "campaign add new-{n}", lambda s, n: s.add_campaign(f"new-{n}")),
    Work(
        "campaign edit",
        "campaign edit c4 --expect {n}",
        lambda s, n: s.edit_campaign("c4", expect=n),
    ),
    Work(
        "import, 10 quadrants",
        "import quadrants sheet-{n}.csv",
        lambda s, n: s.import_records("quadrants", f"sheet-{n}.csv"),
    ),
    Work(
        "edit",
        f"edit quadrant {SITE} Q1 --campaign c1 count={{n}}",
        lambda s, n: s.edit("quadrant", SITE, "Q1", campaign="c1", values={"count": n}),
    ),
    Work(
        "remove",
        f"remove quadrant {SITE} I{{n}}-0 --campaign c1",
        lambda s, n: s.remove("quadrant", SITE, f"I{n}-0", campaign="c1"),
    ),
    Work("undo", "undo", lambda s, n: s.undo()),
    Work("plot", "plot litter -o plot-{n}.png", lambda s, n: s.plot("litter", f"plot-{n}.png")),
    Work(
        "report",
        "report -o report-{n}.html",
        lambda s, n: s.report(f"report-{n}.html"),
        released=23,
    ),
    Work("export", "export export-{n}", lambda s, n: s.export(f"export-{n}")),
    Work(
        "export --layout samples",
        "export samples-{n} --layout samples",
        lambda s, n: s.export(f"samples-{n}", layout="samples"),
    ),
    Work("backup", "backup backup-{n}.db", lambda s, n: s.backup(f"backup-{n}.db")),
    Work("upgrade", "upgrade", lambda s, n: s.upgrade(s.database.name)),
    Work("check", "check", lambda s, n: s.check(), released=46),
    Work(
        "group add", "group add new-{n} G1 G2", lambda s, n: s.add_group(f"new-{n}", ["G1", "G2"])
    ),
]
