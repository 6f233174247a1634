"""The Winning Poker Network, whose `old` format gave way to a `new` one in 2019."""
