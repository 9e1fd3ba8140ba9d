"""Pictures as SVG and PDF. `lowering` turns a scene into the few `items` that both formats have."""
