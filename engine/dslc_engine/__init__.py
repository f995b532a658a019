"""The native engine of dslc. Nothing here is public: use the `dslc` package."""
