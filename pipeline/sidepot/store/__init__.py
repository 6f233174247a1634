"""The Parquet tables and the manifest that commits them."""
