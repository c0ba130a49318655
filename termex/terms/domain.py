# cython: boundscheck=False, wraparound=False, cdivision=True
import cython
from cython.cimports.termex.terms.ranking import Score


@cython.cclass
class Domain(Score):
    pass
