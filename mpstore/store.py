"""The Python interface. Each method is the function behind a command."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing
from typing import Any, Self, TypedDict

import pandas as pd

from mpstore.answers.columns import Answers
from mpstore.answers.plans import SiteBudget
from mpstore.boundary.methods import framed, guarded, in_a_dict, method, static
from mpstore.boundary.what_next import what_next
from mpstore.database import migrate
from mpstore.database.access import grant
from mpstore.database.backup import backup
from mpstore.database.connection import Database, Location
from mpstore.frames import plain
from mpstore.pictures.plot import PlotOptions, plot
from mpstore.planning import plan
from mpstore.planning.settings import DesignSettings
from mpstore.posteriors.check import check
from mpstore.queries import (
    amounts,
    classes,
    comparison,
    encounter,
    estimates,
    history,
    items,
    power,
    prior_comparison,
    quality,
    records,
    trends,
)
from mpstore.queries.export import export
from mpstore.report.command import report
from mpstore.writing import campaigns, corrections, enrolment, groups, merging, results, sites
from mpstore.writing.importing import import_records
from mpstore.writing.undo import undo
from mpstore.writing.upgrade import Upgrade, upgrade


class CampaignSettings(TypedDict, total=False):
    """Those that a campaign has beside its design."""

    max_days_apart: int
    categories: Iterable[str] | Mapping[str, float | None]
    gamma_shape: float
    gamma_rate: float
    allow_mixed: bool
    notes: str


def _divide(
    total_budget: float, sites: pd.DataFrame | Sequence[Mapping[str, Any]], **settings: Any
) -> Answers[SiteBudget]:
    """One budget over several sites, each with its `site`, `expect` and maybe `patchiness`."""
    rows = plain(sites.to_dict("records")) if isinstance(sites, pd.DataFrame) else sites
    return plan.divide(total_budget, rows, **settings)


@guarded
class Store:
    """An existing store: a file or a postgresql:// URL; by default MPSTORE_DB, else mpstore.db.

    Questions return pandas frames, and writes return a receipt. A refusal raises
    `mpstore.Refusal`, and has changed nothing.
    """

    def __init__(self, location: Location = None) -> None:
        """Open a store."""
        self.database = Database(location)
        with self.database.reading():
            pass  # says now, not at the first question, if there is no store

    @classmethod
    def create(cls, location: Location = None) -> Self:
        """Make an empty store and open it. It never overwrites one."""
        with closing(Database(location)) as database:
            migrate.create(database)
        return cls(location)

    def close(self) -> None:
        """Let go of the connections. A `with` block does so at its end."""
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Store({self.database.name!r})"

    # Setting up
    add_site = method(sites.add_site)
    add_campaign = method(campaigns.add_campaign, DesignSettings, CampaignSettings)
    add_group = method(groups.add_group)
    enrol = method(enrolment.enrol)
    divide_budget = method(enrolment.divide_budget)
    close_campaign = method(campaigns.close_campaign)
    reopen_campaign = method(campaigns.reopen_campaign)

    # Logging
    log_quadrant = method(results.log_quadrant)
    log_quadrat = method(results.log_quadrant)
    log_count = method(results.log_count)
    log_polymers = method(results.log_polymers)
    log_blank = method(results.log_blank)
    log_spike = method(results.log_spike)
    log_survey = method(results.log_survey)
    log_finding = method(results.log_finding)
    import_records = method(import_records)

    # Microplastics
    abundance = method(framed(estimates.abundance))
    abundance_by = method(framed(classes.abundance_by))
    composition = method(framed(estimates.composition))
    compare = method(framed(comparison.compare))
    quality = method(framed(quality.quality))
    next = method(what_next)
    campaign_status = method(framed(estimates.campaign_status))

    # Planning, which needs no store: Store.plan(expect=200, budget_quadrants=12)
    plan_sensitivity = static(framed(plan.sensitivity), DesignSettings)
    plan_second_stage = static(framed(plan.second_stage), DesignSettings)
    plan_suppose = static(framed(plan.suppose), DesignSettings)
    plan_cheapest = static(in_a_dict(plan.cheapest), DesignSettings)
    plan_divide = static(framed(_divide), DesignSettings)
    plan = static(in_a_dict(plan.plan), DesignSettings)

    # Beach litter
    priors = method(framed(prior_comparison.priors))
    where = method(framed(encounter.where))
    encounter = method(framed(encounter.encounter))
    litter = method(framed(amounts.litter))
    top_items = method(framed(amounts.top_items))
    assess = method(framed(amounts.assess))
    trend = method(framed(trends.trend))
    series = method(framed(trends.series))
    outliers = method(framed(trends.outliers))
    power = method(framed(power.power))
    items = method(framed(items.items))

    # Correcting
    edit = method(corrections.edit_record)
    remove = method(corrections.remove_record)
    edit_site = method(sites.edit_site)
    merge_sites = method(merging.merge_sites)
    remove_site = method(sites.remove_site)
    edit_campaign = method(campaigns.edit_campaign, DesignSettings, CampaignSettings)
    remove_campaign = method(campaigns.remove_campaign)
    edit_group = method(groups.edit_group)
    remove_group = method(groups.remove_group)
    undo = method(undo)
    change = method(framed(history.change_details))
    history = method(framed(history.history))

    # Looking
    summary = method(framed(estimates.summary))
    sites = method(framed(records.sites))
    campaigns = method(framed(records.campaigns))
    groups = method(framed(records.groups))
    view = method(framed(records.view))
    records = method(framed(records.records))

    # Sharing and upkeep
    plot = method(plot, PlotOptions, DesignSettings)
    report = method(report)
    check = method(framed(check))
    export = method(export)
    backup = method(backup)
    grant = method(grant)

    @staticmethod
    def upgrade(location: Location) -> Upgrade:
        """Bring a store up to this version's format. An older store cannot be opened until then."""
        with closing(Database(location)) as database:
            return upgrade(database)
