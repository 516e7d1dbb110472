"""Setting up a campaign, and closing or removing it."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from typing import Any

from mpstore.database import lookup, schema, snapshots
from mpstore.database.connection import Database
from mpstore.database.rows import Row, fetch, fetch_keys
from mpstore.errors import Refusal
from mpstore.planning.settings import COSTS, DEFAULTS, FIELDS, RATIOS, DesignSettings, option
from mpstore.records import polymers
from mpstore.records.fields import DEFAULT_MAX_DAYS_APART
from mpstore.records.kinds import checked
from mpstore.records.names import name_key, several
from mpstore.records.words import edits_in_words
from mpstore.writing import removal
from mpstore.writing.change import changing
from mpstore.writing.enrolment import enrol_in
from mpstore.writing.ledger import Change
from mpstore.writing.receipt import Receipt
from mpstore.writing.rules import closed_campaign

type Categories = Iterable[str] | Mapping[str, Any]

_OWN_SETTINGS = ("max_days_apart", "gamma_shape", "gamma_rate", "allow_mixed", "notes")
_UNSHOWN = ("key", "parts", "area_assumed")
_IN_QUADRANTS, _IN_MONEY = ("budget_quadrants", *RATIOS), ("budget", *COSTS)


def add_campaign(
    database: Database,
    /,
    name: str,
    *,
    sites: Iterable[str] = (),
    from_last: bool = False,
    **settings: Any,
) -> Receipt:
    """Add a campaign, and enrol any sites in it.

    The settings are those of `plan`, and max_days_apart, gamma_shape, gamma_rate, allow_mixed,
    notes and categories: a list of polymers, or each one's prior weight. None is required.
    """
    name = checked("campaign", name)
    with changing(database, "add campaign", f"campaign {name}") as change:
        if fetch_keys(change.connection, schema.campaigns, [name_key(name)]):
            raise Refusal(f'There is already a campaign "{name}". Use `mpstore campaign edit`.')
        row: Row = {"name": name, "key": name_key(name), "closed": False}
        unstated = {"area": DEFAULTS["area"], "area_assumed": True, "parts": [[], []]}
        row |= checked_settings(unstated, settings)
        change.insert(schema.campaigns, [row])
        if sites or from_last:
            enrol_in(change, row, sites, from_last=from_last)
    return change.receipt


def edit_campaign(
    database: Database,
    /,
    campaign: str,
    *,
    name: str | None = None,
    clear: Iterable[str] = (),
    **settings: Any,
) -> Receipt:
    """Rename a campaign or change its settings. `clear` names those to put back to their defaults.

    Quadrants keep the area that they were logged with.
    """
    with changing(database, "edit campaign") as change:
        old = lookup.campaign(change.connection, campaign)
        snapshots.add_parts(change.connection, schema.campaigns, [old])
        cleared = {word.lstrip("-").replace("-", "_") for word in several(clear)}
        _require_known(cleared)
        # A budget in the other unit takes the place of the old one and its prices.
        for stated, replaced in (("budget", _IN_QUADRANTS), ("budget_quadrants", _IN_MONEY)):
            cleared.update(replaced if settings.get(stated) is not None else ())
        kept = {key: value for key, value in old.items() if key not in cleared}
        if "categories" in cleared:
            kept["parts"] = [[], []]
        values = checked_settings(kept, settings)
        if name is not None:
            values.update(name=checked("campaign", name), key=name_key(name))
            if values["key"] != old["key"] and fetch_keys(
                change.connection, schema.campaigns, [values["key"]]
            ):
                raise Refusal(f'There is already a campaign "{name}".')
        if old["closed"] and set(snapshots.differing(old, values)) - {"name", "key", "notes"}:
            raise closed_campaign(old["name"])
        if old["area"] and values["area"] != old["area"]:
            change.receipt.notes.append(
                "Stored quadrants keep their area. To correct those of a sheet, import it again"
                " with `--set area_m2=AREA --update`."
            )
        change.update(schema.campaigns, [(old, values)])
        before, after = DesignSettings.in_row(old), DesignSettings.in_row(values)
        if before.budget_unit != after.budget_unit:
            _clear_at_sites(change, old["id"], "budget", "budgets")
        if before.measure is not after.measure:
            if after.expect and settings.get("expect") is None:
                raise Refusal(f"Give --expect too, as it would now be per {after.measure.unit}.")
            _clear_at_sites(change, old["id"], "expect", "expectations")
        change.receipt.summary = f"{old['name']}: {edits_in_words(_shown(old), _shown(values))}"
    return change.receipt


def _clear_at_sites(change: Change, campaign_id: int, column: str, noun: str) -> None:
    visits = fetch(change.connection, schema.visits.select().filter_by(campaign_id=campaign_id))
    change.update(schema.visits, [(visit, {column: None}) for visit in visits])
    if any(visit[column] for visit in visits):
        change.receipt.notes.append(f"The sites' own {noun}, in the old unit, are cleared.")


def _shown(row: Row) -> Row:
    categories = sorted(zip(*row["parts"], strict=True))
    listed = ",".join(name if w is None else f"{name}={w:g}" for name, w in categories)
    return {n: v for n, v in row.items() if n not in _UNSHOWN} | {"categories": listed}


def _require_known(names: Iterable[str]) -> None:
    known = (*FIELDS, *_OWN_SETTINGS, "categories")
    for name in set(names).difference(known):
        raise Refusal(f'"{name}" is not a campaign setting. They are: {", ".join(known)}.')


def checked_settings(current: Row, settings: Mapping[str, Any]) -> Row:
    """Every setting's column, checked, with the stated ones in place of the current ones."""
    _require_known(settings)
    row = current | {name: value for name, value in settings.items() if value is not None}
    values = asdict(DesignSettings.in_row(row)) | {
        name: checked(name, row.get(name)) for name in _OWN_SETTINGS
    }
    values["area_assumed"] = row.get("area_assumed") if settings.get("area") is None else None
    if values["max_days_apart"] is None:
        values["max_days_apart"] = DEFAULT_MAX_DAYS_APART
    values["parts"] = _categories(row["categories"]) if "categories" in row else row["parts"]
    if any(values["parts"][1]) and values["polymer_weight"] is not None:
        raise Refusal(
            f"The categories' own weights leave nothing for {option('polymer_weight')} to set."
            " Give one or the other."
        )
    return values


def _categories(stated: Categories) -> list[list[Any]]:
    if isinstance(stated, str):
        words = (word.partition("=") for word in stated.split(",") if word.strip())
        stated = {name: weight if equals else None for name, equals, weight in words}
    weights = stated if isinstance(stated, Mapping) else dict.fromkeys(stated)
    categories: dict[str, tuple[str, float | None]] = {}
    for word, weight in weights.items():
        name, usual = checked("name", word), polymers.recognise(word)
        if usual in polymers.WITHOUT_POLYMER:
            raise Refusal(f'"{name}" is no polymer, so it cannot be a category.')
        # A plastic that is usually lumped into OTHER keeps its own name.
        name = usual if usual and (usual != polymers.OTHER or name_key(name) == "other") else name
        if name_key(name) in categories:
            raise Refusal(f"The category {name} is given twice.")
        categories[name_key(name)] = name, checked("prior_weight", weight)
    names, stated_weights = ([one[i] for one in categories.values()] for i in (0, 1))
    if len(names) < 2 or len({weight is None for weight in stated_weights}) > 1:
        raise Refusal(
            "Give two or more categories, as PE,PP,OTHER,NPP or each with a weight: PE=1."
        )
    return [names, stated_weights]


def close_campaign(database: Database, campaign: str) -> Receipt:
    """Lock a campaign's records against any change."""
    return _set_closed(database, campaign, True)


def reopen_campaign(database: Database, campaign: str) -> Receipt:
    """Unlock a closed campaign."""
    return _set_closed(database, campaign, False)


def _set_closed(database: Database, campaign: str, closed: bool) -> Receipt:
    with changing(database, "close campaign" if closed else "reopen campaign") as change:
        row = lookup.campaign(change.connection, campaign)
        change.update(schema.campaigns, [(row, {"closed": closed})])
        change.receipt.summary = f"campaign {row['name']} is {'closed' if closed else 'open'}"
    return change.receipt


def remove_campaign(database: Database, campaign: str, *, with_records: bool = False) -> Receipt:
    """Remove a campaign. One that has records is refused, unless they are to go too."""
    with changing(database, "remove campaign") as change:
        row = lookup.campaign(change.connection, campaign)
        if row["closed"]:
            raise closed_campaign(row["name"])
        removal.remove(change, schema.campaigns, row, f"the campaign {row['name']}", with_records)
    return change.receipt
