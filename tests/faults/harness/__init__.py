"""Games played through faults, and audited afterwards. See docs/faults.md."""
