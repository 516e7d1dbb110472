"""What the particles are: their polymers, shapes, sizes and colours."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from mpstore.analysis.composition import LOG_STRENGTH_SD, STRENGTH_MEDIAN
from mpstore.analysis.selection import Weighted
from mpstore.errors import Refusal
from mpstore.output import sentences
from mpstore.output.sentences import listed, percent
from mpstore.pictures import ranking
from mpstore.pictures.naming import polymer_name
from mpstore.pictures.sizes import histogram
from mpstore.posteriors.classes import load_classes
from mpstore.posteriors.visits import Visit, weigh_together
from mpstore.queries.classes import measured_sizes
from mpstore.records.appearance import class_key, size_order
from mpstore.records.words import counted
from mpstore.report.section import INTERVALS, Section, share, table
from mpstore.report.study import Study
from mpstore.report.subject import Subject

_MOST_DRAWN = 12
_MOST_NAMED = 3
_ENOUGH, _RARE = 10, 0.001


class _Described(NamedTuple):
    """A visit's particles by class, and the weights that allow for how they were chosen."""

    visit: Visit
    totals: Mapping[str, int]
    weighted: Weighted

    @property
    def whole(self) -> float:
        """The particles that they stand for."""
        found = sum((sample.particles or 0) / sample.fraction for sample in self.visit.counted)
        return max(found, sum(self.totals.values()))


class _Class(NamedTuple):
    name: str
    described: int
    # Of all the particles of the visits, and of each visit's.
    share: float
    by_visit: list[float]


def section(subject: Subject) -> Section:
    result, study = Section("The particles"), subject.study
    weigh_together(study.visits)
    # Other units, meshes and depths catch other particles.
    sets = {
        f" in samples by {alike.measure.noun}{alike.method}" * (len(study.sets) > 1): alike.visits
        for alike in study.sets
    }
    if uncounted := [visit for visit in study.visits if not visit.counted]:
        sets[" with no count yet" if sets else ""] = uncounted
    for method, visits in sets.items():
        identified = [
            _Described(v, {name: v.by_category[name] for name in v.categories}, v.weighted)
            for v in visits
            if v.weighted
        ]
        _add(result, "polymer", method, identified)
    result.findings += sentences.share_cautions(study.polymers, _MOST_NAMED)
    every = sum(row.particles_identified for row in study.progress)
    if (left_out := every - sum(visit.identified for visit in study.visits)) > 0:
        result.findings.append(
            f"Left out: {counted(left_out, 'identified particle')}, from outside the period, or"
            " from no one quadrat of a visit that is shown in parts."
        )
    elif not every and any(row.particles for row in study.abundance):
        result.findings.append(
            "No particle has been identified, so it is not known how many are plastic."
        )
    _add_polymers_by_visit(result, study)
    for kind, (method, visits) in product(("shape", "size", "colour"), sets.items()):
        found = load_classes(subject.connection, visits, kind)
        _add(result, kind, method, [_Described(c.visit, c.totals, c.weighted) for c in found])
    for method, visits in sets.items():
        with suppress(Refusal):  # of visits that are not counted yet, and differ in mesh
            if sizes := measured_sizes(subject.connection, [visits]):
                caption = f"Particles measured{method}. The mesh sets how many small ones are seen."
                result.figures.append((histogram(sizes), caption))
    if result.tables:
        result.methods.append(
            "A share of all the particles is the mean of the visits' observed shares, weighted by"
            " the particles that each counted."
        )
    result.methods += _polymer_methods(study, [visit for visit in study.visits if visit.weighted])
    return result


def _classes(kind: str, visits: Sequence[_Described]) -> list[_Class]:
    spelling: dict[str, str] = {}
    described, weight = Counter[str](), defaultdict[str, float](float)
    by_visit = defaultdict[str, list[float]](list)
    for one in visits:
        parts, whole = one.weighted.by_quadrant.sum(axis=0).tolist(), one.whole
        for (word, number), part in zip(one.totals.items(), parts, strict=False):
            if number:
                name = spelling.setdefault(class_key(kind, word), word)
                described[name] += number
                weight[name] += part * whole
                by_visit[name].append(part)
    for own in by_visit.values():
        if len(own) < len(visits):
            own.append(0)
    total = sum(weight.values())
    names = sorted(described, key=size_order if kind == "size" else lambda name: -weight[name])
    return [_Class(n, described[n], weight[n] / total, by_visit[n]) for n in names]


def _worth(visits: Sequence[_Described]) -> float:
    """How many particles of equal weight these are worth together: Kish's number."""
    wholes = [one.whole for one in visits]
    spread = sum(n**2 / one.weighted.worth for n, one in zip(wholes, visits, strict=True))
    return sum(wholes) ** 2 / spread


def _add(result: Section, kind: str, method: str, visits: Sequence[_Described]) -> None:
    if not visits:
        return
    classes, name = _classes(kind, visits), polymer_name if kind == "polymer" else str
    number = sum(row.described for row in classes)
    at = f"at {visits[0].visit}" if len(visits) == 1 else f"on {len(visits):,} visits"
    known = f"{counted(number, 'particle')}{' identified' * (kind == 'polymer')} {at}{method}"
    # Most of the weight is on a few particles, which stand for many more.
    is_thin = _worth(visits) < min(_ENOUGH, sum(one.whole for one in visits) / 3)
    if is_thin:
        classes.sort(key=lambda row: -row.described)
        parts = [f"{row.described:,} {name(row.name)}" for row in classes]
        result.findings.append(
            f"By {kind}, the {known} include {listed(parts, 4)}. Too few are from where most were"
            " counted to give a share of them all."
        )
    else:
        commonest = sorted(classes, key=lambda row: -row.share)
        parts = [
            f"{percent(row.share)} {name(row.name)}" for row in commonest if row.share >= _RARE
        ]
        result.findings.append(f"By {kind}, from {known}: {listed(parts, 4)}.")
    title = f"{kind.capitalize()}s{method}"
    if not is_thin and kind != "colour" and classes[1:] and (kind != "polymer" or visits[1:]):
        bars = [(name(row.name), row.share) for row in classes[:_MOST_DRAWN]]
        picture = ranking.parts(title, bars, meaning="Share of the suspected particles")
        result.figures.append((picture, f"From {known}."))
    lines = [
        {
            kind.capitalize(): name(row.name),
            "Particles": row.described,
            "Share": None if is_thin else share(row.share),
            "Lowest visit": share(min(row.by_visit)) if visits[1:] else None,
            "Highest visit": share(max(row.by_visit)) if visits[1:] else None,
        }
        for row in classes
    ]
    result.tables.append(table(title, lines))


def _add_polymers_by_visit(result: Section, study: Study) -> None:
    rows = study.polymers
    if len({(row.site, row.campaign) for row in rows}) == 1:
        caption = "What the suspected particles are made of, estimated from those identified."
        result.figures.append((ranking.shares(rows), caption))
    detected = [row for row in rows if row.detected]
    lines = (
        {
            "Site": row.site,
            "Campaign": row.campaign,
            "Polymer": polymer_name(row.polymer),
            "Share": share(row.share),
            "Identified": row.identified,
        }
        for row in detected
    )
    notes = [INTERVALS, "Polymers that were not detected are left out."]
    note = " ".join([*notes, *sentences.share_cautions(rows)])
    title = "Polymer shares on each visit"
    result.appendix.append(table(title, lines, note, "composition", len(detected)))


def _polymer_methods(study: Study, visits: Sequence[Visit]) -> Iterator[str]:
    if not visits:
        return
    campaigns = {visit.campaign["name"]: visit.campaign for visit in visits}.values()
    priors = {
        "weights " + ", ".join(f"{name} {weight:g}" for name, weight in row["categories"].items())
        if any(row["categories"].values())
        else f"total weight {row['polymer_weight'] or 1:g}"
        for row in campaigns
    }
    halved = "" if any(row["categories"] for row in campaigns) else ", half of it on non-plastic"
    yield (
        "Each visit's polymers were modelled as multinomial, under a Dirichlet prior with"
        f" {' or '.join(sorted(priors))}{halved}. Its shares are posterior means. A polymer not"
        " seen in n particles is given the upper limit of Beta(½, n + ½), or the Dirichlet's if"
        " that is higher. The lower limit of a polymer beside which less than one of the n was"
        " seen mirrors that."
    )
    evenness = (v.weighted.sum_of_squares * v.identified for v in visits if v.weighted)
    if not all(math.isclose(one, 1) for one in evenness):
        yield (
            "Each identified particle was weighted by the number that it stands for, given its"
            " quadrat's count, the fraction counted and, where recorded, its shape."
            f" Where a quadrat or one of its shapes had m < {STRENGTH_MEDIAN} identified, they"
            f" kept m ÷ {STRENGTH_MEDIAN} of their weight beyond an equal one; the rest went to the"
            f" site's quadrats in proportion to m ÷ (m + {STRENGTH_MEDIAN})."
        )
    if any(visit.model == "patchy" for visit in visits):
        yield (
            "As particles from one quadrat are not independent, the intervals use an effective"
            " number of particles. For each polymer, the quadrats' shares were taken as Beta about"
            f" the site's, with a strength s under the prior log s ~ Normal(log {STRENGTH_MEDIAN},"
            f" {LOG_STRENGTH_SD:g}²)."
        )
    if any(row.rates.confirmed is not None for row in study.abundance):
        yield "Confirmed abundance is λ × the plastic share, with the uncertainty of both."
