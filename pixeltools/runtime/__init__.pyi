from .extras import install_hint as install_hint
from .parallel import cores as cores, in_threads as in_threads, on_one_core as on_one_core
from .quoting import quote_path as quote_path, quote_word as quote_word
from .signals import uninterrupted as uninterrupted
