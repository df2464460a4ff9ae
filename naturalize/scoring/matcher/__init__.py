"""DeepMatch: how well a phrase (a name or a doc summary) fits a method's signature and body.

``tokens`` and ``encoding`` turn texts into arrays, ``inputs`` pairs them up, ``network`` scores
the pairs, ``model`` holds the weights, and ``objects`` and ``proposals`` find names for a body.
"""
