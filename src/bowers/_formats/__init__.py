"""What records and views share as JSON: strict reading, results and ruleset names."""
