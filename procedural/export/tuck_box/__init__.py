"""A tuck box: its net, its place on paper, and its art."""
