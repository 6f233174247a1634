"""One module a format. Each lists what it reads in `FORMATS`."""

import importlib
import pkgutil
import sys

from sidepot_parsers.formats import Format

FORMATS: dict[str, Format] = {}

for _module in pkgutil.iter_modules(__path__):
    try:
        _formats = getattr(importlib.import_module(f"{__name__}.{_module.name}"), "FORMATS", [])
    except Exception as _error:
        print(f"rooms/{_module.name} does not import: {_error!r}", file=sys.stderr)
    else:
        FORMATS.update({format.name: format for format in _formats})
