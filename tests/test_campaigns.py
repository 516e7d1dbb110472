"""Running a campaign: enrolment, budgets, closing, and taking expectations from the last one."""

import pytest


@pytest.fixture
def coast(mpstore):
    for site in ("Clean", "Dirty"):
        mpstore(f"site add {site} --region Coast")
    mpstore("campaign add spring --expect 200 --budget-quadrants 12")
    return mpstore


def by_site(rows):
    return {row["site"]: row for row in rows}


def test_enrolled_sites_have_their_own_plans_before_any_record(coast):
    coast("campaign enrol spring --region coast")
    coast("campaign enrol spring Dirty --expect 800")
    status = by_site(coast.json("campaign status spring"))
    assert (status["Clean"]["quadrants_planned"], status["Dirty"]["quadrants_planned"]) == (10, 9)
    assert status["Clean"]["next_step"].startswith("Collect 10 quadrants.")
    assert "--budget-quadrants" in coast.refused("campaign enrol spring Dirty --budget 500")


def test_money_spent_follows_the_stated_costs(coast):
    costs = "--fixed-cost 100 --quadrant-cost 40 --count-cost 0.5 --id-cost 4"
    coast(f"campaign edit spring --budget 1000 {costs}")
    coast("log quadrant Clean Q1 --campaign spring --count 20")
    coast("log quadrant Clean Q2 --campaign spring")
    coast("log polymers Clean PE=5 NO_RESULT=2 NOT_ANALYSED=3 --campaign spring")
    (status,) = coast.json("campaign status")
    assert status["budget_spent"] == pytest.approx(100 + 2 * 40 + 20 * 0.5 + 7 * 4)
    assert status["budget_left"] == pytest.approx(1000 - 218)


def test_a_divided_budget_becomes_the_sites_own(coast):
    coast("campaign enrol spring Clean --expect 20")
    coast("campaign enrol spring Dirty --expect 2000")
    coast("campaign divide spring --total-budget 30")
    planned = by_site(coast.json("plan --total-budget 30 --site Clean=20 --site Dirty=2000"))
    status = by_site(coast.json("campaign status"))
    assert sum(row["budget"] for row in status.values()) == pytest.approx(30)
    for site, row in status.items():
        assert row["quadrants_planned"] == planned[site]["quadrants"]


def test_a_new_campaign_takes_each_sites_last_result(coast):
    for n, count in enumerate([80, 170, 330]):
        coast(f"log quadrant Dirty Q{n} --campaign spring --count {count}")
    coast("campaign add autumn --budget-quadrants 12 --from-last")
    (last,), (enrolled,) = coast.json("abundance"), coast.json("list enrolments --campaign autumn")
    assert (enrolled["expect"], enrolled["patchiness"]) == (last["per_m2"], last["patchiness"])
    assert "expected abundance" in coast.refused("next Clean --campaign autumn")


def test_a_closed_campaign_takes_no_change_until_reopened(coast):
    coast("log quadrant Clean Q1 --campaign spring --count 3")
    coast("campaign close spring")
    for line in (
        "log quadrant Clean Q2 --campaign spring",
        "log blank B1 2 --campaign spring",
        "edit quadrant Clean Q1 count=4",
        "site remove Clean --with-records",
        "campaign edit spring --gamma-shape 3",
        "undo 4",
    ):
        assert "closed" in coast.refused(line)
    coast("campaign reopen spring")
    coast("edit quadrant Clean Q1 count=4")
    assert coast.json("abundance")[0]["particles"] == 4


def test_the_summary_shows_the_latest_campaign_by_date(coast):
    coast("campaign add earlier")
    coast("log quadrant Clean Q1 --campaign spring --count 3 --date 2026-03-01")
    coast("log quadrant Clean Q1 --campaign earlier --count 900 --date 2025-03-01")
    (row,) = coast.json("summary Clean")
    assert (row["campaign"], row["particles"]) == ("spring", 3)


def test_next_needs_a_budget_and_says_how_to_give_one(coast):
    coast("campaign add bare")
    coast("log quadrant Clean Q1 --campaign bare --count 3")
    assert "campaign edit" in coast.refused("next Clean --campaign bare")


def test_a_division_leaves_each_site_what_it_has_spent(coast):
    coast("campaign enrol spring Clean Dirty")
    for n in range(14):
        coast(f"log quadrant Dirty Q{n} --campaign spring")
    coast("campaign divide spring --total-budget 20")
    left = {
        site: row["budget_left"] for site, row in by_site(coast.json("campaign status")).items()
    }
    assert left == pytest.approx({"Clean": 6, "Dirty": 0})
    assert "already spent" in coast.refused("campaign divide spring --total-budget 14")
