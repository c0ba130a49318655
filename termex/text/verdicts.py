# cython: boundscheck=False, wraparound=False, cdivision=True
"""Gives Python the enum that verdicts.pxd declares."""
