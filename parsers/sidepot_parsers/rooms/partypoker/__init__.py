"""partypoker: `hands` reads what is printed, and `omissions` supplies what is not."""
