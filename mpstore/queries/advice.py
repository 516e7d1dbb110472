"""What to do next at a site."""

import sqlalchemy as sa

from mpstore.analysis.draw import draw_particles
from mpstore.answers.steps import Advice, Drawn
from mpstore.errors import Refusal
from mpstore.output.plan_sentences import next_step_sentences
from mpstore.posteriors.abundance import abundance_rows
from mpstore.posteriors.progress import advice, has_budget
from mpstore.posteriors.visits import Visit, load_visit
from mpstore.records.names import label_key, name_key

MOST_DRAWN = 1_000_000


def next_step(
    connection: sa.Connection,
    site: str,
    *,
    campaign: str,
    fraction: float | None = None,
    draw: bool = False,
    seed: int = 0,
) -> Advice:
    """Quadrants still to collect, particles to identify, and the budget left.

    With `draw`, it also says which particles: spread over the quadrants and at random in each,
    and the same again for the same records and seed.
    """
    visit = load_visit(connection, site, campaign)
    name = visit.campaign["name"]
    if not has_budget(visit):
        raise Refusal(
            f'The campaign "{name}" has no budget to plan with. Give it one, as in'
            f' `mpstore campaign edit "{name}" --expect 200 --budget-quadrants 12`.'
        )
    if visit.not_pooled:
        raise Refusal(
            f"The samples at {visit} have {visit.not_pooled}, so there is no estimate to plan from."
            " Correct them, or put unlike ones in campaigns of their own."
        )
    abundance = next(iter(abundance_rows([visit], models=[visit.model])), None)
    step = advice(visit, abundance, fraction)
    if step is None:
        raise Refusal(
            "With nothing counted yet, the plan needs an expected abundance. Give --expect to"
            " `mpstore campaign edit`, or to `mpstore campaign enrol` for this site alone."
        )
    sentences = next_step_sentences(step)
    if visit.campaign["closed"]:
        sentences.insert(0, f"{name} is closed. If it were reopened:")
    drawn = _draw(visit, step.identify, seed) if draw else None
    return Advice(visit.row["site"], name, step, sentences, drawn)


def _draw(visit: Visit, wanted: int, seed: int) -> list[Drawn]:
    if wanted + visit.analysed.total() > MOST_DRAWN:
        raise Refusal(f"A draw can hold at most {MOST_DRAWN:,} particles.")
    analysed = visit.analysed
    quadrants = {label_key(quadrant.label): quadrant for quadrant in visit.counted}
    wholes = {key: (q.particles or 0) / q.fraction for key, q in quadrants.items()}
    drawn = draw_particles(
        {key: quadrant.particles or 0 for key, quadrant in quadrants.items()},
        {key: analysed[quadrant.id] for key, quadrant in quadrants.items()},
        analysed[None],
        wanted,
        f"{seed}/{name_key(visit.row['site'])}/{visit.campaign['key']}",
        wholes if visit.model == "patchy" else {},
    )
    return [
        Drawn(quadrants[key].label, quadrants[key].particles or 0, len(numbers), numbers)
        for key, numbers in drawn.items()
    ]
