import shutil

import pytest
from pictured import add_awkward_records
from playwright.sync_api import sync_playwright

from mpstore import Store
from mpstore.database.connection import Database
from mpstore.writing.demo import create_demo

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
PHONE, DESKTOP, A4_TEXT = 360, 1280, 680
FIGURE_POINTS, LABEL_POINTS = 4.4 * 72, 9


@pytest.mark.skipif(not CHROMIUM, reason="the browser test needs chromium on the PATH")
def test_the_report_fits_screens_and_paper_and_asks_for_nothing(tmp_path):
    create_demo(Database(tmp_path / "demo.db"))
    with Store(tmp_path / "demo.db") as store:
        add_awkward_records(store)
        address = store.report(tmp_path / "report.html").as_uri()
    requests, complaints = [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page(offline=True)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.on("dialog", lambda dialog: (complaints.append(dialog.message), dialog.dismiss()))
        page.goto(address)
        for width, media in ((PHONE, "screen"), (DESKTOP, "screen"), (A4_TEXT, "print")):
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(media=media)
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            images = page.evaluate("[...document.images].map(i => [i.naturalWidth, i.width])")
            assert len(images) >= 8
            for natural, shown in images:
                assert natural > 0
                assert LABEL_POINTS * shown / FIGURE_POINTS >= 9, "labels are too small to read"
        # Paper cannot scroll.
        cut_off = "t => t.scrollWidth > t.clientWidth + 1 || t.scrollHeight > t.clientHeight + 1"
        assert not page.evaluate(f"[...document.querySelectorAll('.table')].some({cut_off})")
    assert [url for url in requests if not url.startswith("data:")] == [address]
    assert not complaints
