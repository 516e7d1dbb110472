"""Microplastics results that are not stored, and are worked out from the records when asked."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import sqlalchemy as sa

from mpstore.analysis.abundance import RatePosterior, Samples
from mpstore.analysis.blanks import CorrectedPosterior
from mpstore.analysis.composition import JEFFREYS
from mpstore.analysis.confirmed import confirmed_intervals
from mpstore.analysis.ratio import ratio
from mpstore.analysis.types import DEFAULT_LEVEL
from mpstore.answers.columns import POSITION, Answers, Columns
from mpstore.answers.comparisons import ClassAbundance, Comparison
from mpstore.answers.parts import Estimate, Place, blanks_are_dirtier
from mpstore.database import lookup, schema, views
from mpstore.database.rows import Row, among, fetch, grouped
from mpstore.errors import Refusal
from mpstore.planning.settings import MODELS
from mpstore.posteriors import abundance
from mpstore.posteriors.abundance import estimate_of
from mpstore.posteriors.composition import composition_rows, shares_of
from mpstore.posteriors.visits import Visit, load_visits, visit_batches
from mpstore.queries.places import at_places, checked_choice, checked_level, in_name_order
from mpstore.records.names import several


def abundance_at(connection: sa.Connection, stored: Columns, level: float) -> None:
    """Give stored rows the intervals of another level."""
    for model in MODELS:
        rows = zip(stored["visit_id"], stored["model"], strict=True)
        batches = visit_batches(connection, (key for key, own in rows if own == model))
        fresh = (abundance.abundance_rows(visits, level, [model]) for visits in batches)
        _overwrite(stored, "model", chain.from_iterable(fresh))


def composition_at(
    connection: sa.Connection, stored: Columns, level: float, model: str | None
) -> None:
    batches = visit_batches(connection, set(stored["visit_id"]))
    fresh = (composition_rows(visits, level, model) for visits in batches)
    _overwrite(stored, "polymer", chain.from_iterable(fresh))


def _overwrite(stored: Columns, key: str, fresh: Iterable[Row]) -> None:
    """`key` is the column that tells a visit's rows apart."""
    numbers = {pair: n for n, pair in enumerate(zip(stored["visit_id"], stored[key], strict=True))}
    for row in fresh:
        n = numbers[row["visit_id"], row[key]]
        for name, value in row.items():
            if name in stored:
                stored[name][n] = value


def counted_visits(
    connection: sa.Connection,
    site: str | None = None,
    region: str | None = None,
    campaign: str | None = None,
) -> list[Visit]:
    """The visits with a counted quadrant, in the order that they began."""
    query = sa.select(schema.visits.c.id).select_from(views.NAMED_VISITS)
    ids = connection.scalars(at_places(connection, query, site, region, campaign)).all()
    return [visit for visit in load_visits(connection, ids) if visit.counted]


def best_rates(visits: Sequence[Visit], model: str | None) -> dict[int, RatePosterior]:
    """Each visit's rate, corrected for blanks where it can be."""
    rates: dict[int, RatePosterior] = {}
    for name in MODELS:
        alike = [visit for visit in visits if (model or visit.model) == name]
        raw = abundance.raw_rates(alike, name)
        rates.update(zip((visit.id for visit in alike), raw, strict=True))
        rates |= abundance.corrected_rates(alike, raw)
    return rates


def abundance_by(
    connection: sa.Connection,
    by: str,
    site: str | None = None,
    *,
    campaign: str | None = None,
    region: str | None = None,
    model: str | None = None,
    level: float = DEFAULT_LEVEL,
) -> Answers[ClassAbundance]:
    """Particles per m² of each "polymer", "shape" or "size" class.

    Polymers are corrected for blanks where there are any. Classes are not: a blank has none.
    """
    checked_choice("--by", by, "polymer", "shape", "size")
    checked_choice("--model", model, None, *MODELS)
    checked_level(level)
    visits = counted_visits(connection, site, region, campaign)
    without, headings = [POSITION], {"label": by}
    if by == "polymer":
        rows = _by_polymer(visits, model, level)
        without.append("quadrants")
        headings["particles"] = "identified"
    else:
        rows = _by_class(connection, visits, by, model, level)
        without += ["above_blanks", "unidentified_part"]
    return Answers(ClassAbundance, in_name_order(rows), without=without, headings=headings)


def _naming(visit: Visit, model: str | None) -> tuple[Place, str, str]:
    return visit.place, visit.campaign["name"], model or visit.model


def _above_blanks(rate: RatePosterior | None) -> float | None:
    return rate.above_blanks if isinstance(rate, CorrectedPosterior) else None


def _by_polymer(visits: list[Visit], model: str | None, level: float) -> Iterator[ClassAbundance]:
    identified = [(visit, shares) for visit in visits if (shares := shares_of(visit, model))]
    rates = best_rates([visit for visit, _ in identified], model)
    # Each polymer has its own Beta and, as with shares, that of one not seen, for a least limit.
    betas = {
        (visit.id, polymer): ((visit.id, a, b), (visit.id, JEFFREYS, effective + JEFFREYS))
        for visit, shares in identified
        for polymer, a, b, effective in zip(
            visit.categories, shares.a, shares.b, shares.effective, strict=True
        )
    }
    wanted = dict.fromkeys(beta for pair in betas.values() for beta in pair)
    keys, a, b = zip(*wanted, strict=True) if wanted else ((), (), ())
    products = confirmed_intervals([rates[key] for key in keys], a, b, level)
    known = dict(zip(wanted, products, strict=True))
    for visit, shares in identified:
        assert visit.weighted  # it has shares
        cautions = _above_blanks(rates[visit.id]), visit.weighted.unidentified_part
        rows = []
        for polymer, seen in zip(visit.categories, shares.seen, strict=True):
            interval, unseen = (known[beta] for beta in betas[visit.id, polymer])
            if seen < 1:
                interval = interval._replace(high=max(interval.high, unseen.high))
            if not seen:
                interval = interval._replace(low=0.0)
            figures = len(visit.counted), visit.by_category[polymer], estimate_of(interval)
            rows.append(ClassAbundance(*_naming(visit, model), polymer, *figures, *cautions))
        yield from sorted(rows, key=lambda row: -row.per_m2.point if row.particles else 0)


def _by_class(
    connection: sa.Connection, visits: list[Visit], kind: str, model: str | None, level: float
) -> Iterator[ClassAbundance]:
    """From the quadrants that were sorted by this kind. In those, a class with no row had none."""
    classes, quadrants = schema.class_counts, schema.quadrants
    query = sa.select(classes, quadrants.c.visit_id).join(quadrants).where(classes.c.kind == kind)
    query = query.where(among(quadrants.c.visit_id, (v.id for v in visits))).order_by(classes.c.id)
    by_visit = grouped(fetch(connection, query), "visit_id")
    for visit in visits:
        rows = by_visit.get(visit.id, [])
        sorted_ids = {row["quadrant_id"] for row in rows}
        # An empty quadrant had nothing to sort, and leaving it out would overstate every class.
        used = [q for q in visit.counted if q.id in sorted_ids or not q.particles]
        areas = [(quadrant.area_m2 or 0) * quadrant.fraction for quadrant in used]
        for of_class in grouped(rows, "key").values() if used else ():
            found = {row["quadrant_id"]: row["count"] for row in of_class}
            counts = [found.get(quadrant.id, 0) for quadrant in used]
            (rate,) = abundance.fit([Samples(counts, areas)], model or visit.model)
            figures = len(used), sum(counts), estimate_of(rate.interval(level))
            yield ClassAbundance(*_naming(visit, model), of_class[0]["label"], *figures)


def compare(
    connection: sa.Connection,
    *sites: str,
    campaigns: str | Sequence[str] = (),
    model: str | None = None,
    level: float = DEFAULT_LEVEL,
) -> Answers[Comparison]:
    """The second abundance ÷ the first, and the probability that the second is the lower.

    Give two sites (in one campaign, or each in its latest), or two campaigns (at one site, or at
    every site that has both). Blanks are taken off only where both sides have them.
    Where they are dirtier than a side's samples, only the uncorrected ratio is given.
    """
    checked_choice("--model", model, None, *MODELS)
    checked_level(level)
    pairs = _pairs(connection, sites, several(campaigns))
    # Every pair is of the same two campaigns, and so has the same model and blanks.
    models = {visit.model for visit in pairs[0]}
    used = model or (models.pop() if len(models) == 1 else "patchy")
    visits = [visit for pair in pairs for visit in pair]
    raw = rates = abundance.raw_rates(visits, used)
    corrected = abundance.corrected_rates(visits, rates)
    if both := len(corrected) == len(visits):
        rates = [corrected[visit.id] for visit in visits]
    rows = []
    for n, (first, second) in enumerate(pairs):
        before, after = rates[2 * n : 2 * n + 2]
        result = ratio(before, after, level)
        uncorrected = ratio(raw[2 * n], raw[2 * n + 1], level) if both else result
        above = [_above_blanks(corrected.get(visit.id)) for visit in (first, second)]
        dirty = list(map(blanks_are_dirtier, above))
        rows.append(
            Comparison(
                place=first.place,
                campaign=first.campaign["name"],
                second_site=second.row["site"],
                second_campaign=second.campaign["name"],
                model=used,
                blank_corrected=both,
                above_blanks=above[0],
                second_above_blanks=above[1],
                particles=first.particles,
                second_particles=second.particles,
                per_m2=None if dirty[0] else float(before.interval().point),
                second_per_m2=None if dirty[1] else float(after.interval().point),
                ratio=Estimate(None, None, None) if any(dirty) else estimate_of(result.interval),
                probability_lower=None if any(dirty) else float(result.probability_lower),
                uncorrected_ratio=estimate_of(uncorrected.interval),
            )
        )
    return Answers(Comparison, in_name_order(rows), without=[POSITION])


def _pairs(
    connection: sa.Connection, sites: Sequence[str], campaigns: Sequence[str]
) -> list[tuple[Visit, Visit]]:
    if len(sites) > 2 or len(campaigns) > 2 or 2 not in (len(sites), len(campaigns)):
        raise Refusal("Give two sites, or --campaign twice: the earlier one, then the later.")
    if sites:
        pair = [
            _one_visit(connection, sites[side], campaigns[side] if campaigns else None)
            for side in (0, -1)
        ]
        pairs = [(pair[0], pair[1])]
    else:
        before, after = (
            {visit.row["site_id"]: visit for visit in counted_visits(connection, campaign=name)}
            for name in campaigns
        )
        pairs = [(visit, after[site_id]) for site_id, visit in before.items() if site_id in after]
        if not pairs:
            raise Refusal("No site has a counted quadrant in both campaigns.")
    if any(first.id == second.id for first, second in pairs):
        raise Refusal("Both sides are the same site in the same campaign.")
    return pairs


def _one_visit(connection: sa.Connection, site: str, campaign: str | None) -> Visit:
    visits = counted_visits(connection, site, campaign=campaign)
    if not visits:
        raise Refusal(f"{site} has no counted quadrant{f' in {campaign}' if campaign else ''}.")
    at_site = schema.sites.c.id == lookup.site(connection, site)["id"]
    latest = connection.scalar(sa.select(views.latest_visit()).where(at_site))
    return next((visit for visit in visits if visit.id == latest), visits[-1])
