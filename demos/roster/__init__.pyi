from .faces import make_deck as make_deck
from .grouping import make_groups as make_groups
from .ranking import standings as standings
from .students import Roster as Roster, Student as Student
