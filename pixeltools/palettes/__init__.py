"""Lists of colours: their files, and moving a picture onto one."""
