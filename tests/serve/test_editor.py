import shutil

import pytest

pytestmark = pytest.mark.heavy


@pytest.fixture
def page(server):
    """A request to another server, a dialog, or an error in a script fails the test."""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("needs Chromium")
    faults = []

    def keep_home(route):
        if route.request.url.startswith(server.address):
            return route.continue_()
        faults.append(route.request.url)
        return route.abort()

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.route("**/*", keep_home)
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: faults.append(dialog.message))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.goto(server.address)
        yield page
    assert faults == []


def test_the_editor_runs_queries_and_questions_offline_and_leads_to_the_explorer(page):
    tab = page.locator(".tabPanel.active")
    tab.locator(".yasqe_queryButton").click()
    tab.locator(".yasr td", has_text="Lantern").wait_for()

    tab.locator(".CodeMirror").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.type("SELECT * { ?a kg:outp", delay=20)
    page.locator(".CodeMirror-hint", has_text="kg:outperforms").wait_for()
    page.keyboard.press("Escape")

    page.select_option("[name=question]", "datasets")
    page.click("#example button")
    tab.locator(".yasr td", has_text="Riddles").first.wait_for()

    tab.locator(".CodeMirror").click()
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.insert_text("SELECT ?title { ?paper <http://purl.org/dc/terms/title> ?title }")
    tab.locator(".yasqe_queryButton").click()
    tab.locator(".yasr td", has_text="<img src=x").first.wait_for()
    assert page.locator(".yasr td img").count() == 0

    with page.expect_download() as download:
        tab.locator(".yasr_downloadIcon").click()
    saved = download.value.path().read_text(encoding="utf-8")
    assert saved.startswith("\ufeff") and "\"'=SUM(1) <img" in saved and '"=' not in saved

    page.fill("[name=name]", "Lanturn")
    page.click("#example button")
    page.get_by_text('Did you mean "Lantern"').wait_for()

    page.click("text=Explorer")
    page.get_by_text("The explorer").wait_for()
