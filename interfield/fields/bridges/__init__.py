"""Where fields meet: diversity, brokerage and flows, counted from the papers with no trained model."""
