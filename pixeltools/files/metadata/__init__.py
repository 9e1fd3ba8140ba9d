"""What a picture carries besides pixels: EXIF, location and colour profiles."""
