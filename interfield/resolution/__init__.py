"""Entity resolution: records and corrections in, one bibliography out."""
