"""Art made with pixeltools. Nothing here opens a window."""
