"""Practice on MiniWoB++. Only this package can read a page's instruction and reward."""
