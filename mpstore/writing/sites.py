"""Adding, correcting and removing sites."""

from collections.abc import Iterable, Mapping

from mpstore.database import lookup, schema
from mpstore.database.connection import Database
from mpstore.database.rows import Row, fetch
from mpstore.errors import Refusal
from mpstore.records.kinds import ALIAS, SITE, checked
from mpstore.records.names import name_key, several
from mpstore.records.record import Record
from mpstore.records.tags import as_fields
from mpstore.records.validation import valid
from mpstore.records.words import edits_in_words
from mpstore.writing import removal
from mpstore.writing.change import changing
from mpstore.writing.ledger import Change
from mpstore.writing.loading import load
from mpstore.writing.receipt import Receipt
from mpstore.writing.save import save
from mpstore.writing.storing import write
from mpstore.writing.writer import Writer


def add_site(
    database: Database,
    name: str,
    *,
    region: str | None = None,
    latitude: float | None = None,
    longitude: float | None = None,
    aliases: Iterable[str] = (),
    notes: str | None = None,
    tags: Mapping[str, str | None] | None = None,
) -> Receipt:
    """Add a site. Regions nest by path, as in "Mexico/Sinaloa"."""
    name, others = checked("site", name), several(aliases)
    details = {"latitude": latitude, "longitude": longitude, "notes": notes}
    site = Record.of(site=name, region=region, **details, **as_fields(SITE, tags))
    named = [Record.of(site=name, alias=one) for one in others if name_key(one) != name_key(name)]
    with changing(database, "add site", f"site {name}") as change:
        for one in (name, *others):
            _require_free(change, one)
        save(change, {SITE: [site], ALIAS: named})
    return change.receipt


def _require_free(change: Change, name: str, owner: Row | None = None) -> None:
    for other in lookup.sites_by_key(change.connection, [name_key(name)]).values():
        if owner is None or other["id"] != owner["id"]:
            raise Refusal(
                f'"{name}" already names the site "{other["name"]}". Correct it with'
                " `mpstore site edit`, or join two sites with `mpstore site merge`."
            )


def edit_site(
    database: Database,
    site: str,
    *,
    name: str | None = None,
    region: str | None = None,
    latitude: float | None = None,
    longitude: float | None = None,
    notes: str | None = None,
    tags: Mapping[str, str | None] | None = None,
    add_aliases: Iterable[str] = (),
    remove_aliases: Iterable[str] = (),
) -> Receipt:
    """Rename, move or describe a site. An empty region takes it out of its region.

    An old name stays as an alias, so that files which use it still find the site.
    """
    with changing(database, "edit site") as change:
        old = lookup.site(change.connection, site)
        [(_, was)] = load(change.connection, SITE, [old])
        stated = {"site": name, "latitude": latitude, "longitude": longitude, "notes": notes}
        stated = {key: value for key, value in stated.items() if value is not None}
        new = Record.of(**was | stated | as_fields(SITE, tags))
        if region is not None:
            new = Record.of(**new.values | {"region": region.strip() or None})
        writer = Writer(change)
        valid(SITE, [new], writer.problems)
        writer.require_sound()
        added = [checked("name", alias) for alias in several(add_aliases)]
        dropped = {name_key(alias) for alias in several(remove_aliases)}
        aliases = fetch(
            change.connection, schema.site_aliases.select().filter_by(site_id=old["id"])
        )
        if unknown := dropped - {alias["key"] for alias in aliases}:
            raise Refusal(f'"{unknown.pop()}" is not an alias of {old["name"]}.')
        if name is not None:
            _require_free(change, name, old)
            dropped.add(name_key(name))
            added.append(old["name"])
        change.delete(schema.site_aliases, [alias for alias in aliases if alias["key"] in dropped])
        write(writer, SITE, [(old, new)])
        writer.require_sound()
        give_aliases(writer, old | {"name": new.values["site"]}, added)
        edits = edits_in_words(was, dict.fromkeys(was) | new.values)
        change.receipt.summary = f"{old['name']}: {edits or 'its aliases'}"
    return change.receipt


def give_aliases(writer: Writer, site: Row, names: Iterable[str]) -> None:
    for name in names:
        _require_free(writer.change, name, site)
        if not lookup.sites_by_key(writer.connection, [name_key(name)]):
            write(writer, ALIAS, [(None, Record.of(site=site["name"], alias=name))])
            writer.note(f'"{name}" is now an alias of {site["name"]}.')


def remove_site(database: Database, site: str, *, with_records: bool = False) -> Receipt:
    """Remove a site. One that has records is refused, unless they are to go too."""
    with changing(database, "remove site") as change:
        row = lookup.site(change.connection, site)
        removal.remove(change, schema.sites, row, f"the site {row['name']}", with_records)
    return change.receipt
