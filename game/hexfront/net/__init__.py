"""Games over a network: a server that referees sessions, and the clients that play in them."""
