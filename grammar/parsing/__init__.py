"""Chart parsing for any PCFG. `grammar.pcfg` is the way in."""
