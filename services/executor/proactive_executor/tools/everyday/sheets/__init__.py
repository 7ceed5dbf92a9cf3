"""Tables of text, as programs export them and as spreadsheets save them again."""
