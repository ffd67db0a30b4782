"""Rewrites each API's list of one-field changes, and measures the vendors' SDKs on them.

scripts.measure puts the same changes to the clients that run as programs of their own.
"""

from conformance.core.clients.fields import effects_on, write_fields
from conformance.core.clients.files import write_measured
from conformance.core.clients.profiles import PROFILES
from conformance.core.records.client import Measurement
from conformance.core.records.strictness import MeasuredField
from conformance.core.text import say
from scripts.strictness import sdk
from scripts.strictness.agreement import data_file, disagreement, trials
from scripts.strictness.chat import CHAT
from scripts.strictness.exchange import Change, GoodExchange
from scripts.strictness.messages import MESSAGES
from scripts.strictness.responses import RESPONSES


def main() -> None:
    for good in (CHAT, RESPONSES, MESSAGES):
        release = sdk.client_of(good)
        fields = [field for stream in (True, False) for field in _measured(release, good, stream)]
        _save(release, good.api, fields)
        write_fields(data_file(good), fields)
        _compare_with_the_rules(good)


def _measured(release: str, good: GoodExchange, stream: bool) -> list[MeasuredField]:
    fields = list(good.fields(stream))
    for field in fields:
        for value_class, effects in field.changes.items():
            if effect := sdk.effect(good, stream, Change(field.site, field.path, value_class)):
                effects[release] = effect
    return fields


def _save(release: str, api: str, fields: list[MeasuredField]) -> None:
    name, _, version = release.partition("@")
    measured = PROFILES[name].measured
    sections = measured.setdefault(version, {})
    sections[api] = sections.get(api, Measurement()).model_copy(
        update={"fields": effects_on(release, fields)}
    )
    write_measured(PROFILES[name].path, measured)


def _compare_with_the_rules(good: GoodExchange) -> None:
    tried = list(trials(good, with_partly_measured=True))
    disagreements = list(filter(None, map(disagreement, tried)))
    for line in disagreements:
        say(line)
    broke = sum(bool(trial.broke) for trial in tried)
    say(
        f"{good.api}: {len(tried):,} changes; {broke:,} break a client; the rules disagree on {len(disagreements):,}"
    )


if __name__ == "__main__":
    main()
