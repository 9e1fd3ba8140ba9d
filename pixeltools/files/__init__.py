"""Reading and writing image files. Every command goes through `reading` and `writing`."""
