"""The engine, which plays any ruleset and knows no variant."""
