"""Deciding what changes, on the proxy. docs/method.md describes the stages."""
