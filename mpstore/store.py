"""The Python interface. Each method is the function behind a command."""

import functools
from collections.abc import Callable
from contextlib import closing
from typing import Any, Concatenate, Self

import pandas as pd

from mpstore.database import migrate, views
from mpstore.database.access import grant
from mpstore.database.backup import backup
from mpstore.database.connection import Database, Location
from mpstore.database.rows import Row
from mpstore.frames import frame_of, plain
from mpstore.pictures.plot import plot
from mpstore.pictures.report import report
from mpstore.planning import plan
from mpstore.posteriors.check import check
from mpstore.queries import (
    advice,
    amounts,
    encounter,
    estimates,
    history,
    prior_comparison,
    recomputed,
    records,
    trends,
)
from mpstore.queries.export import export
from mpstore.writing import campaigns, corrections, enrolment, groups, merging, results, sites
from mpstore.writing.importing import import_records
from mpstore.writing.undo import undo
from mpstore.writing.upgrade import Upgrade, upgrade


def _plainly[**Arguments, Answer](
    function: Callable[Arguments, Answer],
) -> Callable[Arguments, Answer]:
    """Lets a function take values out of frames and arrays."""

    @functools.wraps(function)
    def converted(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        return function(*map(plain, args), **plain(kwargs))

    return converted


def _method[**Arguments, Answer](
    function: Callable[Concatenate[Database, Arguments], Answer],
) -> Callable[Concatenate[Store, Arguments], Answer]:
    @functools.wraps(function)
    def method(store: Store, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Answer:
        return _plainly(function)(store.database, *args, **kwargs)

    return method


def _framed[**Arguments](
    function: Callable[Arguments, list[Row]], like: Callable[[], views.Query] | None = None
) -> Callable[Arguments, pd.DataFrame]:
    """An empty answer has the columns of the view that it is `like`."""

    @functools.wraps(function)
    def framed(*args: Arguments.args, **kwargs: Arguments.kwargs) -> pd.DataFrame:
        rows = function(*args, **kwargs)
        return frame_of(rows, like().selected_columns.keys() if like and not rows else ())

    return framed


def _divide(total_budget: float, sites: pd.DataFrame | list[Row], **settings: Any) -> list[Row]:
    """One budget over several sites: a frame, or rows, of site, expect and maybe patchiness."""
    rows = plain(sites.to_dict("records")) if isinstance(sites, pd.DataFrame) else sites
    return plan.divide(total_budget, rows, **settings)


class Store:
    """An existing store: a file or a postgresql:// URL; by default MPSTORE_DB, else mpstore.db.

    Questions return pandas frames, and writes return a receipt. A refusal raises
    `mpstore.Refusal`, and has changed nothing.
    """

    def __init__(self, location: Location = None) -> None:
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
        self.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"Store({self.database.name!r})"

    # Setting up
    add_site = _method(sites.add_site)
    add_campaign = _method(campaigns.add_campaign)
    add_group = _method(groups.add_group)
    enrol = _method(enrolment.enrol)
    divide_budget = _method(enrolment.divide_budget)
    close_campaign = _method(campaigns.close_campaign)
    reopen_campaign = _method(campaigns.reopen_campaign)

    # Logging
    log_quadrant = _method(results.log_quadrant)
    log_count = _method(results.log_count)
    log_polymers = _method(results.log_polymers)
    log_blank = _method(results.log_blank)
    log_survey = _method(results.log_survey)
    log_finding = _method(results.log_finding)
    import_records = _method(import_records)

    # Microplastics
    abundance = _method(_framed(estimates.abundance, views.site_abundance))
    abundance_by = _method(_framed(recomputed.abundance_by))
    composition = _method(_framed(estimates.composition, views.site_composition))
    compare = _method(_framed(recomputed.compare))
    next = _method(advice.next_step)
    campaign_status = _method(_framed(estimates.campaign_status, views.campaign_progress))

    # Planning, which needs no store: Store.plan(expect=200, budget_quadrants=12)
    plan_sensitivity = staticmethod(_plainly(_framed(plan.sensitivity)))
    plan_second_stage = staticmethod(_plainly(_framed(plan.second_stage)))
    plan_suppose = staticmethod(_plainly(_framed(plan.suppose)))
    plan_cheapest = staticmethod(_plainly(plan.cheapest))
    plan_divide = staticmethod(_plainly(_framed(_divide)))
    plan = staticmethod(_plainly(plan.plan))

    # Beach litter
    priors = _method(_framed(prior_comparison.priors))
    where = _method(_framed(encounter.where))
    encounter = _method(_framed(encounter.encounter, views.site_encounter))
    litter = _method(_framed(amounts.litter, views.site_litter))
    top_items = _method(_framed(amounts.top_items))
    assess = _method(_framed(amounts.assess))
    trend = _method(_framed(trends.trend))
    series = _method(_framed(trends.series))
    outliers = _method(_framed(trends.outliers))

    # Correcting
    edit = _method(corrections.edit_record)
    remove = _method(corrections.remove_record)
    edit_site = _method(sites.edit_site)
    merge_sites = _method(merging.merge_sites)
    remove_site = _method(sites.remove_site)
    edit_campaign = _method(campaigns.edit_campaign)
    remove_campaign = _method(campaigns.remove_campaign)
    edit_group = _method(groups.edit_group)
    remove_group = _method(groups.remove_group)
    undo = _method(undo)
    change = _method(_framed(history.change_details))
    history = _method(_framed(history.history))

    # Looking
    summary = _method(_framed(estimates.summary, views.site_summary))
    sites = _method(_framed(records.sites))
    campaigns = _method(_framed(records.campaigns))
    groups = _method(_framed(records.groups))
    view = _method(_framed(records.view))
    records = _method(_framed(records.records))

    # Sharing and upkeep
    plot = _method(plot)
    report = _method(report)
    check = _method(_framed(check))
    export = _method(export)
    backup = _method(backup)
    grant = _method(grant)

    @staticmethod
    def upgrade(location: Location) -> Upgrade:
        """Bring a store up to this version's format. An older store cannot be opened until then."""
        with closing(Database(location)) as database:
            return upgrade(database)
