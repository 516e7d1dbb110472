"""What the methods' arguments and results mean. A design's settings are in planning/settings."""

from mpstore.pictures.plot import KINDS


def _only_in(methods: str, **meanings: str) -> dict[str, str]:
    return {f"{m}.{name}": text for m in methods.split() for name, text in meanings.items()}


_LITTER = "encounter priors where litter top_items assess trend series outliers"
_LOGS = "log_quadrant log_count log_polymers log_blank log_spike log_survey log_finding"

# By an argument's name, or by "method.name" where it means something else in that method.
ARGUMENTS = frozendict(
    location="A file or a postgresql:// URL. Default: MPSTORE_DB, else mpstore.db.",
    # Places and campaigns
    site="A site's name or alias.",
    sites="The sites' names or aliases.",
    region='A region, by its path ("Mexico/Sinaloa") or by the end of it.',
    latitude="In decimal degrees north.",
    longitude="In decimal degrees east.",
    aliases="Other names for it.",
    add_aliases="Other names to add.",
    remove_aliases="Other names to drop.",
    into="The site that remains.",
    name="Its name.",
    notes="Free text.",
    campaign="A campaign's name.",
    from_last="Take each site's expectation and patchiness from its last campaign.",
    max_days_apart="The most days between one site's quadrants. Default: 14.",
    categories='Its own polymer categories, as a list or with their prior weights: {"PE": 1}.',
    gamma_shape="The shape of the poisson model's prior. Default: 0.5.",
    gamma_rate="The rate of that prior, in m². Default: 0.",
    clear="The settings to put back to their defaults.",
    members="Item codes, or other groups.",
    # Records
    quadrant="The quadrant's label.",
    blank="The blank's label.",
    spike="The spiked sample's label.",
    added="The particles put into it.",
    recovered="How many of them were found again.",
    tags='Labels of your own: {"zone": "strandline"}. In an edit, None takes one off.',
    insist="Store a measure that looks as if it were in the wrong unit.",
    allow_mixed="Pool or compare samples whose meshes or depths differ.",
    date='A date, or text such as "2026-03-14".',
    count="The suspected particles counted.",
    shapes='How many had each shape: {"fibre": 12}.',
    colours='How many had each colour: {"blue": 4}.',
    sizes='How many were in each size class: {"1-5mm": 9}.',
    tallies='How many were of each polymer: {"PE": 52, "NPP": 2}.',
    counts='How many of each item were found: {"G27": 12}.',
    items="What was looked for: the lists G, J and OSPAR, groups or codes.",
    found="Whether it was found.",
    kind='The kind of record, such as "quadrant", "blank", "identification" or "survey".',
    words="A site first, then such as a quadrant's label or a survey's date.",
    id="The record's id, as `records` gives it.",
    values='The fields to set: {"count": 32}.',
    with_records="Also remove the records that belong to it.",
    change_id="A change's id, as `history` gives it.",
    limit="Only the latest so many.",
    rejected_dir="The folder for the file of rejected rows.",
    # Questions
    where='Use only the records with these tags or fields: "zone=dune", "year!=2020", a list of'
    ' those, or {"zone": "dune"}.',
    include='Also use "clean-ups", or "short" stretches of 10 m or less, or both.',
    word="A code, a list, a built-in group, or a part of a name.",
    per='"m2", "kg" or "l". Default: the first that every sample has a measure in.',
    recovery="Also divide by the share that the spiked samples recovered.",
    of='"polymer", "shape", "colour" or "size".',
    level="The intervals' probability, such as 0.95.",
    campaigns="One campaign for two sites, or two: the earlier, then the later.",
    reference="The value that the others are compared with. Default: the first.",
    change_on="Compare the records from this day on with those before.",
    control="A region whose own change is allowed for.",
    draw="Also draw which particles to identify.",
    seed="Another seed gives another draw.",
    target='An item, a group, or codes joined by "+".',
    targets='Each is an item, a group, or codes joined by "+".',
    each_item="A row for every item.",
    by='"site" or "region". Regions are at every level.',
    depth='With by="region", the deepest level to show: 1 is the top.',
    since="Use only records from this day on.",
    until="Use only records up to this day.",
    prior='"learned", "uniform", "pooled", "scaled", "campaign:NAME" or "beta:A,B".',
    priors='Further priors to compare, as "campaign:NAME" or "beta:A,B".',
    baseline="The prior that the Bayes factors are for.",
    pool="The region to borrow from, if not the top-level one.",
    at_least="Count as found only from this many items up.",
    start="A site, or a latitude and a longitude.",
    hours="The time that you have.",
    speed_kmh="Along straight lines, so allow for the roads.",
    survey_minutes="The time that each survey takes.",
    round_trip="Be back at the start within the time.",
    number="How many items to give for each place.",
    share_of="The target that percent_of_total is a percentage of.",
    only='"falling" or "rising".',
    reduction="The fall to detect, over all the years: 0.3 is 30%.",
    years="The years of surveys.",
    surveys_per_year="At each beach. Default: as in the last year of the records.",
    on="The day to advise for. Later surveys are ignored. Default: today.",
    # Plans
    vary='The setting to vary, such as "expect".',
    quadrants="The design's number of quadrants, if not the plan's. `suppose` takes several.",
    particles="The total counts to advise on.",
    **dict.fromkeys(("per_m2", "suppose"), "The true abundance to suppose, per m²."),
    **dict.fromkeys(("shares", "share"), 'The true shares to suppose: {"PE": 60, "PP": 40}.'),
    abundance_error="The relative standard error to reach: 0.2 is ±20%.",
    share_error="The standard error of a share to reach: 0.05 is ±5 points.",
    total_budget="In money if there are costs, and otherwise in quadrants.",
    # Sharing and upkeep
    output="The file to write. One of that name is replaced.",
    top="The most rows to draw. Default: 40, or 10 items.",
    show='What colours the map: "abundance", "litter" or "chance".',
    directory="A new or empty folder.",
    layout='"package", "samples", "litteR" or "emodnet".',
    title="The package's title.",
    authors="Its authors' names.",
    licence='An id, such as "CC-BY-4.0", or a web address.',
    file="A new file.",
    role="An existing PostgreSQL role.",
    revoke="Take the access back.",
    repair="Put the stored posteriors right.",
    **_only_in("add_site edit_site", region='Its region, as a path: "Mexico/Sinaloa".'),
    **_only_in("edit_site edit_campaign", name="Its new name."),
    **_only_in("merge_sites", add="The two sites' lab rows without ids are of other particles."),
    **_only_in("add_campaign", sites="Sites to enrol."),
    **_only_in(_LOGS, campaign="The campaign that it belongs to."),
    **_only_in(
        "abundance abundance_by composition compare",
        model='"patchy" or "poisson". Default: each campaign\'s own.',
    ),
    **_only_in("abundance_by", by='"polymer", "shape", "colour" or "size".'),
    **_only_in(
        "abundance_by composition plot", sizes="The edges of the classes of measured sizes, in mm."
    ),
    **_only_in(
        _LITTER,
        site="Only this site. Its own numbers stay the same.",
        region="Only this region. Its own numbers stay the same.",
        campaign="Use only this campaign's records.",
    ),
    **_only_in(
        "top_items assess trend",
        by='"site", "region" (at every level), or "all" for the chosen sites together.',
    ),
    **_only_in(
        "abundance composition litter plot",
        by='"site"; or "region", "campaign", "year", "season", any tag or "all", for the typical'
        " beach of each.",
    ),
    **_only_in("abundance litter", prior='"own", or "learned" to lean on the other sites.'),
    **_only_in(
        "compare",
        by='The tag whose values to compare; or "season", "year", "campaign" or "region".',
        target="The litter item or group to compare. Without one, it is microplastics.",
    ),
    **_only_in("power", sites="How many beaches. Default: as in the last year of the records."),
    **_only_in("litter", length_m="Also predict a survey of so many metres."),
    **_only_in("plan_sensitivity", values="The values to give it."),
    **_only_in("plan_divide", sites="A frame or a list of dicts, with a row for each site."),
    **_only_in("view", name='The view, such as "survey_totals".'),
    **_only_in(
        "plot",
        kind=f"One of: {', '.join(KINDS)}.",
        output="A .png, .svg or .pdf file to write. One of that name is replaced.",
    ),
)

# By the name of the result's class.
RESULTS = frozendict(
    Receipt="A receipt, with the `change_id` that `undo` takes (None if nothing changed), a"
    " `summary` and any `notes`.",
    ImportReport="What was stored, rejected and ignored. Printing it gives a summary.",
    Export="The `directory`, the number of `rows` in each file or sheet, and any `notes`.",
    Upgrade="The old format, the new one, and the backup that was made first, if any.",
    Figure="A matplotlib Figure.",
    Path="The path of the file written.",
    Self="The open store.",
)
