"""Questions asked of the tables: filters, statistics, audits and results."""
