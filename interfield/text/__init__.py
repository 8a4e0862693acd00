"""Text processing: normalisation, stemming, personal names and sentence boundaries."""
