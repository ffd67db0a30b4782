"""Draw docs/scorecard.png: the first screen of the site that the results make."""

import contextlib
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click
from playwright.sync_api import Browser, sync_playwright

from conformance.core.errors import ConformanceError
from conformance.core.outputs import OutputFolder
from conformance.reports.compact import gather
from conformance.reports.series import arrange
from conformance.reports.site.site import render_site

ROOT = Path(__file__).resolve().parent.parent


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser"))), None)


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    if not (program := find_chromium()):
        raise ConformanceError("chromium is not on PATH")
    with sync_playwright() as playwright:
        # No page of the site needs a host, so none is looked up.
        offline = [
            "--disable-gpu",
            "--disable-quic",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ]
        with contextlib.closing(playwright.chromium.launch(executable_path=program, args=offline)) as browser:
            yield browser


@click.command(help=f"{__doc__} RESULTS defaults to reports/.")
@click.argument("results", nargs=-1, type=click.Path(path_type=Path))
@click.option("-o", "output", type=click.Path(path_type=Path), default=ROOT / "docs" / "scorecard.png")
def main(results: tuple[Path, ...], output: Path) -> None:
    try:
        reports, _ = gather(results or [ROOT / "reports"], [])
        with tempfile.TemporaryDirectory() as site, chromium() as browser:
            OutputFolder(Path(site), "scorecard").replace_all(render_site(arrange(reports), []))
            page = browser.new_page(viewport={"width": 1240, "height": 800}, color_scheme="light")
            # With every client, the page is too long for a picture.
            page.goto(f"{Path(site, 'index.html').as_uri()}?model=qwen3.5&for=codex")
            bottom = page.evaluate("document.getElementById('features').offsetTop") - 16
            page.screenshot(
                path=output, full_page=True, clip={"x": 0, "y": 0, "width": 1240, "height": bottom}
            )
    except ConformanceError as error:
        raise click.ClickException(str(error)) from None


if __name__ == "__main__":
    main()
