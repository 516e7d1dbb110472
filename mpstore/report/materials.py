"""The shares of materials, single-use plastics and fishing gear in the macro litter."""

import numpy as np

from mpstore.analysis.types import Floats
from mpstore.answers.parts import grouped_by
from mpstore.database.targets import MATERIAL_GROUPS, Target
from mpstore.output.sentences import listed, percent
from mpstore.pictures import ranking
from mpstore.posteriors.pools import NO_REGION_NAME
from mpstore.queries.amounts import macro_by_code
from mpstore.report.section import Section, share, table
from mpstore.report.subject import Subject

USES = frozendict({"single-use": "single-use plastics", "fishery": "fishing gear"})
_USUAL = ("plastic", "rubber", "cloth", "paper", "wood", "metal", "glass")
_UNKNOWN = frozendict({"other-material": "other or unknown"})


def section(subject: Subject) -> Section:
    result = Section("Materials and uses")
    surveys, vocabulary = subject.pool.surveys, subject.vocabulary
    if not (len(surveys) and (by_code := macro_by_code(vocabulary, surveys))):
        return result
    macro = np.sum(list(by_code.values()), axis=0)

    def parts_of(target: Target) -> Floats:
        """Each survey's macro litter of it, over all of that. Both are 0 if it did not look."""
        if target.rule == "members":  # the user's own group of a built-in one's name
            meaning = vocabulary.catalogue.meaning
            codes, looked = [code for code in by_code if meaning(code) <= target.finest], macro > 0
        else:
            codes = [code for code in by_code if vocabulary.is_in(code, target.rule)]
            looked = surveys.counts_of(target)[1]
        return np.array([sum(map(by_code.__getitem__, codes), 0 * macro), macro]) * looked

    parts = {name: parts_of(vocabulary.target(name)) for name in USES}
    # Materials must add up: so each is of all the litter, and no user's group replaces one.
    of_materials = {name: parts_of(Target(name, name)) for name in MATERIAL_GROUPS}
    parts |= {name: np.array([found, macro]) for name, (found, _) in of_materials.items()}

    def shares(numbers: list[int] | slice) -> dict[str, float]:
        sums = {name: own[:, numbers].sum(axis=1) for name, own in parts.items()}
        return {name: float(found / among) for name, (found, among) in sums.items() if among}

    overall = shares(slice(None))
    materials = sorted(filter(overall.get, MATERIAL_GROUPS), key=lambda name: -overall[name])
    by_material = [(_UNKNOWN.get(name, name), overall[name]) for name in materials]
    by_use = [(words, overall[name]) for name, words in USES.items() if name in overall]
    is_of_all = all(parts[name][1].sum() in (0, macro.sum()) for name in USES)
    use = "use" if is_of_all else "use, in the surveys that looked for each"
    for what, named in (("material", by_material[:3]), (use, by_use)):
        if words := [f"{percent(part)} {name}" for name, part in named]:
            result.findings.append(f"By {what}, the macro litter is {listed(words)}.")
    if unsought := [name for name in _USUAL if not of_materials[name][1].any()]:
        result.findings.append(f"Not looked for in any survey: {', '.join(unsought)}.")
    caption = "Single-use plastics and fishing gear are counted under their materials too."
    title, meaning = "Materials and uses", "Share of the macro litter counted"
    result.figures.append((ranking.parts(title, by_material, by_use, meaning=meaning), caption))
    paths = [site["region"] or NO_REGION_NAME for site in subject.pool.sites]
    by_region = grouped_by(range(len(surveys)), lambda n: paths[surveys.site[n]].split("/")[0])
    if len(by_region) > 1:
        columns = {name: _UNKNOWN.get(name, name) for name in materials[:3]} | dict(USES)
        lines = [
            {"Region": region, "Items": int(macro[numbers].sum())}
            | {words.capitalize(): share(own.get(name)) for name, words in columns.items()}
            for region, numbers in sorted(by_region.items())
            if (own := shares(numbers))
        ]
        result.tables.append(table("Shares of the macro litter, by region", lines))
    result.methods.append(
        "Shares are of the same items, and for a use, of the surveys that looked for it. Each"
        " code's material and use are those of mpstore's catalogue, which is model-labelled from"
        " the published lists, unless the programme stated its own."
    )
    return result
