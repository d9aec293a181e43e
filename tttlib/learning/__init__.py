"""Players that get better with experience."""

from tttlib.learning.menace import Menace
from tttlib.learning.temporal_difference import TDLearner
from tttlib.learning.tree import LearningTree

__all__ = ["LearningTree", "Menace", "TDLearner"]
