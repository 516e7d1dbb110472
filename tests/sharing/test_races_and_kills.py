import datetime as dt
import random
import signal
import time

import sqlalchemy as sa
from children import needs_posix, start
from example_stores import everything, fill, sql

from mpstore import Store

pytestmark = needs_posix


def log_25(location, writer):
    with Store(location) as store:
        for number in range(writer * 25, writer * 25 + 25):
            if number % 2:
                store.log_quadrant("North", f"Q{number}", campaign="spring", count=number)
            else:
                day = dt.date(2020, 1, 1) + dt.timedelta(number)
                store.log_survey("North", {"G27": number}, date=day, length_m=100)


def test_eight_writers_lose_nothing(mpstore, location, database, tmp_path):
    mpstore("site add North")
    mpstore("campaign add spring")
    if not database.path:  # the default under which a writer would miss what it had waited for
        name = sa.make_url(location).database
        sql(
            location, f"ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'"
        )
    writers = [start(log_25, location, writer) for writer in range(8)]
    copies = []
    while any(writer.is_alive() for writer in writers) and len(copies) < 4:
        time.sleep(0.5)
        with Store(location) as store:
            copy = tmp_path / f"copy-{len(copies)}"
            copies.append(store.backup(copy) if database.path else store.export(copy).directory)
    for writer in writers:
        writer.join()

    assert [writer.exitcode for writer in writers] == [0] * 8
    (found,) = mpstore.json("abundance")
    assert (found["quadrants"], found["particles"]) == (100, sum(range(1, 200, 2)))
    litter = sql(location, "SELECT surveys, items FROM site_litter WHERE target = 'total'")
    assert litter == [(100, sum(range(0, 200, 2)))]
    assert sql(location, "SELECT count(*) FROM changes") == [(202,)]
    assert mpstore.json("check") == []
    # So are the copies that were taken meanwhile sound.
    assert copies
    for copy in copies:
        with Store(copy) if database.path else Store.create(f"{copy}.db") as store:
            if not database.path:
                store.import_records("package", copy)
            assert store.check().empty


def test_a_kill_leaves_the_old_state_or_the_new(new_location, next_release, tmp_path, monkeypatch):
    sheet = tmp_path / "made-up.csv"
    rows = (
        f"Beach {site},2020-01-{day:02},G{item},{site + day + item},100"
        for site in range(5)
        for day in range(1, 11)
        for item in range(1, 41)
    )
    sheet.write_text("\n".join(["site,date,item,count,length_m", *rows]))

    def importing(location):
        with Store(location) as store:
            store.import_records("surveys", sheet)

    def logging(location):
        with Store(location) as store:
            store.log_count("North", "Q3", 11, campaign="spring")

    with Store(new_location(fill)) as store:
        package = store.export(tmp_path / "package").directory

    def old_store():
        with monkeypatch.context() as patch:
            patch.setattr("mpstore.database.connection.REVISION", "0002")
            with Store(location := new_location()) as store:
                store.import_records("package", package)
        return location

    chance = random.Random(1)
    for work, kills in ((importing, 17), (logging, 17), (Store.upgrade, 16)):
        if work is Store.upgrade:
            next_release()
        work(warm := old_store())
        new = everything(warm)
        location = old_store()
        began = time.perf_counter()
        start(work, location).join()
        duration = time.perf_counter() - began
        old = everything(location := old_store())
        assert old != new
        while kills:
            process = start(work, location)
            process.join(chance.uniform(0, duration))
            process.kill()
            process.join()
            assert process.exitcode in (0, -signal.SIGKILL)
            kills -= process.exitcode != 0
            state = everything(location)
            assert state == new or (state == old and process.exitcode != 0)
            if state == new:
                location = old_store()
        work(location)  # and nothing that a kill left is in the way
        assert everything(location) == new
