"""The former name of `lazy`."""

from .lazy import lazy_names

__all__ = ["lazy_names"]
