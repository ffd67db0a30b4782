"""Reads verdicts from the site's pages as a visitor sees them."""

from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

from playwright.sync_api import Locator, Page

_VERDICTS = """part => Object.fromEntries([...part.querySelectorAll('.cell:not([hidden])')].map(cell => [
  cell.dataset.client,
  [...cell.querySelectorAll('.standing b')].map(each => each.textContent).join('; ').replace('; except', ', except'),
]).filter(([, label]) => label !== 'not run'))"""
_ROWS = f"""() => [...document.querySelectorAll('.view .server')].map(row => ({{
  model: row.closest('.view').dataset.model,
  title: row.querySelector('h3').textContent,
  page: row.querySelector('h3 a').href,
  verdicts: ({_VERDICTS})(row),
}}))"""


def verdicts_in(part: Locator) -> dict[str, str]:
    return part.evaluate(_VERDICTS)


def check_the_first_screen(page: Page, site: Path) -> dict[str, dict[str, str]]:
    """Follows each server's link, for all models and for each one. Gives the verdicts over all models."""
    rows, behind = page.evaluate(_ROWS), {}
    assert {bool(row["model"]) for row in rows} == {True, False}
    for row in rows:
        address = urlsplit(row["page"])
        if row["page"] not in behind:
            page.goto(row["page"])
            behind[row["page"]] = verdicts_in(page.locator(":target" if address.fragment else "#verdicts"))
        assert row["verdicts"] == behind[row["page"]], row
        if not address.fragment:
            badge = Path(unquote(address.path)).with_name("badge.svg")
            assert badge.is_relative_to(site)
            drawn = " ".join(each.text or "" for each in ElementTree.parse(badge).findall(".//{*}text"))
            assert all(f": {label}" in drawn for label in row["verdicts"].values()), drawn
    return {row["title"]: row["verdicts"] for row in rows if not row["model"]}
