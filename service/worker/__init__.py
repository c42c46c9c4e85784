"""Work that no request waits for: bots' turns, clocks, webhooks and sweeps."""
