"""Keeping files safe: atomic writes, no overwriting by accident, and permissions."""
