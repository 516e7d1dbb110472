"""Shares and abundances of shapes, colours and sizes. Records are made up unless from `shared`."""

import numpy as np
import pandas as pd
import pytest
from example_stores import import_rows

from mpstore import Refusal, Store
from mpstore.records.appearance import class_name, size_order

PLACE = {"site": "North", "campaign": "c"}


def shares(store, of, **options):
    return store.composition(of=of, **options).set_index(of)["share"].to_dict()


def test_fibre_and_fiber_are_one_shape(mpstore, shared):
    options = "--counts --set campaign=c --set area_m2=1"
    mpstore(f"import polymers {options}", shared / "cases/fibre-fiber.csv")
    [row] = mpstore.json("composition --of shape")
    assert (row["shape"], row["identified"], row["share"]) == ("fibre", 4, 1)
    assert row["share_low"] < 0.6
    assert [(r["shape"], r["particles"]) for r in mpstore.json("abundance --by shape")] == [
        ("fibre", 4)
    ]


@pytest.mark.parametrize(
    ("kind", "words", "usual"),
    [
        ("shape", "Fibers,FIBRES,fibra,Fasern", "fibre"),
        ("shape", "Nurdles,pellets", "pellet"),
        ("colour", "Gray,gris,grau", "grey"),
        ("colour", "weiß,Blanco", "white"),
        ("shape", "Fishing line", "Fishing line"),
    ],
)
def test_one_vocabulary(kind, words, usual):
    assert {class_name(kind, word) for word in words.split(",")} == {usual}


def test_size_classes_go_from_the_smallest():
    names = ["under 0.1 mm", "300-1000 µm", "<1mm", "1-5 mm", ">5 mm", "large"]
    assert sorted([*names[3:], *names[:3]], key=size_order) == names


def test_counts_by_class_are_shares_of_the_whole_count(store):
    import_rows(
        store, "quadrants", quadrant=["a", "b"], area_m2=1, fraction_counted=[1, 0.5], **PLACE
    )
    store.log_count("North", "a", 20, campaign="c", shapes={"fibre": 12}, colours={"azul": 20})
    store.log_count("North", "b", 10, campaign="c", shapes={"fiber": 6, "film": 4, "foam": 0})
    assert shares(store, "shape") == pytest.approx(
        {"fibre": 0.6, "not sorted": 0.2, "film": 0.2, "foam": 0}
    )
    assert shares(store, "colour") == {"blue": 1}
    assert store.composition(of="size").empty


def test_rows_and_counts_give_the_same_shares(store):
    shapes = {"a": {"fibre": 9, "film": 2}, "b": {"fibre": 1, "film": 14}}
    rows = [
        (label, shape)
        for label, own in shapes.items()
        for shape, n in own.items()
        for _ in range(n)
    ]
    counts = {"quadrant": list(shapes), "count": [11, 15], "area_m2": 1, "site": "North"}
    import_rows(store, "quadrants", campaign="rows", **counts)
    labels, listed = map(list, zip(*rows, strict=True))
    import_rows(
        store,
        "polymers",
        site="North",
        campaign="rows",
        quadrant=labels,
        shape=listed,
        polymer="PE",
    )
    import_rows(store, "quadrants", {"add": True}, campaign="counts", **counts)
    for label, own in shapes.items():
        store.log_count("North", label, sum(own.values()), campaign="counts", shapes=own)
    for ask in (
        lambda **o: store.composition(of="shape", **o),
        lambda **o: store.abundance_by("shape", **o),
    ):
        one, other = (ask(campaign=name).drop(columns="campaign") for name in ("rows", "counts"))
        pd.testing.assert_frame_equal(one, other)


def test_colours_are_weighted_by_the_shapes_that_were_chosen(store):
    import_rows(store, "quadrants", quadrant="a", area_m2=1, **PLACE)
    store.log_count("North", "a", 1400, campaign="c", shapes={"fragment": 450, "fibre": 950})
    described = {"shape": ["fragment", "fiber"], "colour": ["black", "blue"], "count": [450, 10]}
    import_rows(store, "polymers", quadrant="a", polymer="PE", **described, **PLACE)
    assert shares(store, "colour")["black"] == pytest.approx(450 / 1400)


def test_rows_that_describe_nothing_give_no_weight_to_any(store):
    rows = {"shape": ["film", None, None], "colour": ["blue", "red", None], "count": [90, 10, 500]}
    import_rows(store, "polymers", polymer="PE", **rows, **PLACE)
    assert shares(store, "colour") == pytest.approx({"blue": 0.9, "red": 0.1})


def measured(store, counts):
    sizes = [0.05, 0.3, 0.7, 1, 2, 4.9, 0.4, 0.5]
    import_rows(store, "quadrants", quadrant=["a", "b"], count=counts, dry_mass_kg=0.5, **PLACE)
    import_rows(store, "polymers", quadrant=list("aaaabbbb"), size_mm=sizes, polymer="PE", **PLACE)


def test_measured_sizes_fall_into_classes(store):
    measured(store, [4, 4])
    assert shares(store, "size") == pytest.approx(
        {"under 0.1 mm": 1 / 8, "0.3-1 mm": 4 / 8, "1-5 mm": 3 / 8}
    )
    rows = store.abundance_by("size", sizes=[0.5], model="poisson")
    assert rows["size"].tolist() == ["under 0.5 mm", "0.5 mm or more"]
    # The median of Gamma(n + ½) is near n + ⅙.
    assert rows["per_kg"].tolist() == pytest.approx([3 + 1 / 6, 5 + 1 / 6], rel=0.01)
    [axes] = store.plot("sizes").axes
    assert sum(bar.get_height() for bar in axes.patches) == 8
    assert axes.lines[0].get_xdata()[0] == pytest.approx(0.6)
    with pytest.raises(Refusal, match="only for sizes"):
        store.composition(sizes=[1])


def test_a_measured_part_stands_for_the_whole_count(store):
    measured(store, [400, 400])
    rows = store.abundance_by("size", sizes=[0.5], model="poisson")
    assert rows["particles"].tolist() == [3, 5]
    assert rows["per_kg"].tolist() == pytest.approx([300, 500], rel=0.1)
    assert rows["per_kg_high"][0] > 450


def test_intervals_from_five_real_cores_hold_their_beachs_shares(shared, new_sqlite):
    cores = pd.read_csv(shared / "data/plastock/micro_results.csv")
    cores = cores[cores.groupby("Plage")["added"].transform("size") >= 10]
    headers = {"fibre": "fibres", "hard": "fdure", "soft": "souple"}
    sums = cores.groupby("Plage")[list(headers.values())].sum()
    truth = sums.div(sums.sum(axis=1), axis=0)
    random = np.random.default_rng(5)
    draws = [
        cores.groupby("Plage").sample(5, random_state=random).assign(campaign=f"draw {n}")
        for n in range(15)
    ]
    with Store(new_sqlite()) as store:
        columns = {"count": "added"} | {f"shape:{name}": h for name, h in headers.items()}
        store.import_records(
            "quadrants", pd.concat(draws), columns=columns, values={"area_m2": 0.01}
        )
        held = {}
        for model in ("patchy", "poisson"):
            rows = store.composition(of="shape", model=model)
            true = [truth[headers[row.shape]][row.site] for row in rows.itertuples()]
            held[model] = ((rows["share_low"] <= true) & (true <= rows["share_high"])).mean()
    assert 0.85 <= held["patchy"] <= 0.95
    assert held["poisson"] < 0.5


def test_classes_of_the_cleanest_quadrant_do_not_stand_for_the_site(store):
    import_rows(store, "quadrants", quadrant=list("abc"), area_m2=1, count=[20, 200, 380], **PLACE)
    store.log_count("North", "a", 20, campaign="c", shapes={"fibre": 10, "film": 10})
    rows = store.abundance_by("shape", model="poisson")
    assert rows["per_m2"].tolist() == pytest.approx([100, 100], rel=0.05)
