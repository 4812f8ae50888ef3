"""Swiss tournaments: pairing, scoring and rounds."""
