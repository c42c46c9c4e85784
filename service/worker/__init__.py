"""Work done outside the web workers: bots' turns, clocks, webhooks, sweeps and searches."""
