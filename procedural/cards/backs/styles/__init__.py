"""One module a back style. Each covers the field with a pattern that is the same after a half turn."""
