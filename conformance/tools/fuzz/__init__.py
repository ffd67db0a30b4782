"""Draws cases from a seed, and proposes smaller versions of one that fails.

A generated case is plain data, as a case file holds it. It rests on nothing that a specification leaves free: keys are
in alphabetical order with the required ones first, and no value can be read in two ways in any format.
"""
