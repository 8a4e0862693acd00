"""Results as files for other programs: CSV, JSON Lines, GraphML, VOSviewer and figures."""
