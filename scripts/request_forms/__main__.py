"""Writes each API's request_forms.json."""

import sys

from conformance.apis import APIS
from conformance.core.errors import ConformanceError
from scripts.request_forms.derive import forms_file

try:
    for api in APIS.values():
        if api.request_forms:
            api.request_forms.write_text(forms_file(api), encoding="utf-8")
except ConformanceError as error:
    sys.exit(str(error))
