"""PokerNow: `rows` puts a log in order, `log` cuts it into hands, and `hands` reads each."""
