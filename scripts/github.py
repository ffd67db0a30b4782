"""Downloads a project's release, or an artifact of an earlier run, through GitHub's API.

GITHUB_API_URL and GITHUB_TOKEN are read as Actions defines them. A release needs no token, but shared machines soon
reach the limit on requests without one.
"""

import contextlib
import hashlib
import os
import re
import tempfile
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

import httpx

from conformance.core.errors import LaunchError

NEWEST = "newest"
_LISTED = 30


@dataclass(frozen=True)
class Asset:
    tag: str
    released: str
    url: str
    digest: str | None


def find_asset(repository: str, name: str, tag: str, prereleases: bool = False) -> Asset:
    """`{tag}` in the name stands for the release's. `newest` is the highest that has the asset yet."""
    if tag == NEWEST:
        listed = _ask(f"/repos/{repository}/releases", per_page=_LISTED)
        releases = [each for each in listed if not each["draft"] and (prereleases or not each["prerelease"])]
    else:
        releases = [_ask(f"/repos/{repository}/releases/tags/{tag}")]
    assets = [
        Asset(each["tag_name"], each["published_at"][:10], file["browser_download_url"], file.get("digest"))
        for each in releases
        for file in each["assets"]
        # The tag becomes a folder's name.
        if re.fullmatch(r"\w[\w.-]*", each["tag_name"])
        and (file["name"], file["state"]) == (name.format(tag=each["tag_name"]), "uploaded")
    ]
    if not assets:
        which = f"none of the last {_LISTED} releases of {repository} has"
        raise LaunchError(f"{which if tag == NEWEST else f'{repository} {tag} lacks'} the file {name}")
    return max(assets, key=lambda each: [*map(int, re.findall(r"\d+", each.tag))])


def restore_artifact(repository: str, branch: str, name: str, folder: Path) -> bool:
    """Unpacks the branch's newest artifact of that name. Says whether there is one."""
    listed = _ask(f"/repos/{repository}/actions/artifacts", name=name, per_page=100)["artifacts"]
    # A fork's pull request can upload any name, from a branch of any name.
    ours = [
        each
        for each in listed
        if not each["expired"]
        and (run := each["workflow_run"])["head_repository_id"] == run["repository_id"]
        and run["head_branch"] == branch
    ]
    if newest := max(ours, key=lambda each: each["created_at"], default=None):
        with downloaded(newest["archive_download_url"], headers=_authorization()) as file:
            zipfile.ZipFile(file).extractall(folder)
    return newest is not None


@contextlib.contextmanager
def downloaded(
    url: str, digest: str | None = None, headers: dict[str, str] | None = None
) -> Iterator[IO[bytes]]:
    with tempfile.TemporaryFile() as file:
        seen = hashlib.sha256()
        with _fetching(url, headers or {}) as response:
            for piece in response.iter_bytes():
                seen.update(piece)
                file.write(piece)
        if digest and digest.startswith("sha256:") and digest != f"sha256:{seen.hexdigest()}":
            raise LaunchError(f"{url} does not have the hash that its release gives")
        file.seek(0)
        yield file


def _ask(path: str, **query: str | int) -> Any:
    origin = os.environ.get("GITHUB_API_URL") or "https://api.github.com"
    with _fetching(str(httpx.URL(origin + path, params=query)), _authorization()) as response:
        response.read()
        return response.json()


def _authorization() -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if (token := os.environ.get("GITHUB_TOKEN")) else {}


@contextlib.contextmanager
def _fetching(url: str, headers: dict[str, str]) -> Iterator[httpx.Response]:
    """httpx drops the token where a redirect leads to another host."""
    try:
        with httpx.stream("GET", url, headers=headers, timeout=60, follow_redirects=True) as response:
            if not response.is_success:
                raise LaunchError(f"{url} answers HTTP {response.status_code}")
            yield response
    except (httpx.HTTPError, ValueError) as error:
        raise LaunchError(f"{url} cannot be fetched: {error}") from None
