"""One module an export format. `exporters` lists them."""
