"""How a run reaches its server: the secrets, limits and proxies that the options ask for."""

import urllib.request
from dataclasses import replace

from conformance.apis import APIS
from conformance.catalog.case import Case
from conformance.core.files import MIB
from conformance.core.jsonvalues import compact
from conformance.core.options import RunOptions
from conformance.wire.address import parse_address
from conformance.wire.client import Endpoint, Limits
from conformance.wire.credentials import secrets_in_command
from conformance.wire.secrets import gather_secrets


class Access:
    """Reads the environment once, so that it cannot change under a run."""

    def __init__(self, options: RunOptions, runner_key: str = "") -> None:
        self._given = (options, runner_key)
        typed = options.endpoint if options.endpoint is not None else "127.0.0.1"
        address = parse_address(typed, [api.path for api in APIS.values()])
        self.bases = address.bases
        public = {word for api in APIS.values() for word in api.public_words()}
        header = (options.api_key_header or "").strip().lower()
        auth = (lambda key: {header: key}) if options.api_key_header else None
        in_arguments = set(secrets_in_command(options.server_arg).values) - public
        self._secrets = {}
        for name, api in APIS.items():
            sent = gather_secrets(
                address, options.api_key_env, options.header, auth or api.auth, public, runner_key
            )
            values = sorted({*sent.values, *in_arguments}, key=len, reverse=True)
            self._secrets[name] = replace(sent, values=tuple(values))
        self.secrets = next(iter(self._secrets.values()))
        """These are blanked in whatever a server says outside a response, such as its log."""
        max_body = int(options.max_body * MIB)
        is_given = options.stall_timeout != Limits.stall_seconds
        self._limits = Limits(
            options.stall_timeout, options.request_timeout, max_body, options.max_wait, is_given
        )
        self._use_proxies = not options.runner and bool(urllib.request.getproxies())

    def __reduce__(self) -> tuple[type["Access"], tuple[RunOptions, str]]:
        """A worker reads the key from its own environment, so that the key does not cross the network."""
        return Access, self._given

    def endpoint(self, url: str, api: str, case: Case | None = None) -> Endpoint:
        secrets = self._secrets[api]
        if case and (only := case.spec.request.key_header) in secrets.headers:
            others = APIS[api].auth("").keys() - {only}
            secrets = replace(
                secrets,
                headers={name: value for name, value in secrets.headers.items() if name not in others},
            )
        if case and secrets.values:
            secrets = secrets.except_in(compact([turn.model_dump() for turn in case.spec.turns]))
        return Endpoint(url, secrets, self._limits, self._use_proxies)
