from .extras import install_hint as install_hint
from .parallel import cores as cores, in_threads as in_threads
from .signals import uninterrupted as uninterrupted
