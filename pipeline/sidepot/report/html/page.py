"""Put the report together: templates, styles and scripts become one file."""

import base64
import hashlib
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from sidepot import __version__
from sidepot.analysis.filters import Filters
from sidepot.analysis.identity import POOL
from sidepot.analysis.rates import RATES
from sidepot.report.html import grid, pool, wording
from sidepot.report.html.views import Leaderboard, views
from sidepot.store.reader import Tables
from sidepot_parsers.errors import SidepotError

_PACKAGE = "sidepot.report.html"
_STYLES = ("colours", "base", "tables", "graph", "grid", "pool")
_SCRIPTS = ("page", "tables", "graph", "grid")


def write_report(tables: Tables, filters: Filters, output: Path) -> int:
    """Write the page, and return how many hands it covers."""
    shown = list(views(tables, filters))
    script = _joined("scripts/{}.js", _SCRIPTS)
    page = (
        _environment()
        .get_template("page.html")
        .render(
            views=shown,
            filters=filters,
            selection=wording.selection(filters),
            version=__version__,
            style=_joined("styles/{}.css", _STYLES),
            script=script,
            script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )
    )
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(page, encoding="utf-8", errors="replace", newline="\n")
    except OSError as error:
        raise SidepotError(f"cannot write {output}: {error.strerror}") from error
    return sum(view.hands for view in shown)


def _joined(pattern: str, names: tuple[str, ...]) -> str:
    folder = files(_PACKAGE)
    return "\n".join((folder / pattern.format(name)).read_text(encoding="utf-8") for name in names)


def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(_PACKAGE),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    for name in ("number", "percent", "money", "tone", "counted", "room", "game"):
        environment.filters[name] = getattr(wording, name)
    environment.tests["leaderboard"] = lambda view: isinstance(view, Leaderboard)
    environment.globals.update(
        rates=RATES,
        rate_labels=wording.RATE_LABELS,
        grid_names=grid.NAMES,
        fewest_chances=pool.FEWEST_CHANCES,
        pool_name=POOL,
    )
    return environment
