"""Topic models: ACT and CTL (Tang, Wu, Sun and Su, KDD 2012). Training starts at ``ctl.fit_ctl``."""
