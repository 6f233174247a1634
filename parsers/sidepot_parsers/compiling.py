"""What mypyc needs to be told, without making it a dependency."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mypy_extensions import mypyc_attr
else:

    def mypyc_attr(**_attributes):
        return lambda definition: definition


__all__ = ["mypyc_attr"]
