"""Games played through faults, and audited afterwards. See docs/performance.md."""
