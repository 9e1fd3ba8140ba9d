"""Threads, signals and optional dependencies."""
