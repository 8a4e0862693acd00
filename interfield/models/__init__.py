"""What is trained or computed as in a paper.

``topics`` and ``walk`` are Cross-domain Topic Learning (Tang, Wu, Sun and Su, KDD 2012), and ``links`` is the
Pairwise RBM (Tang et al., ICDM 2009). ``encoder``, ``terms`` and ``ranker`` are what Interfield adds to them.
"""
