"""Pictures as SVG and PDF. `lowering` turns a picture into the few `items` that both formats have."""
