"""The studio: a page in the browser, served from this computer. All of its pictures come from the library."""
