"""The build puts the compiled packs here."""
