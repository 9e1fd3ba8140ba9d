"""The matte of flat art and fine detail, found among the picture's own pixels."""
