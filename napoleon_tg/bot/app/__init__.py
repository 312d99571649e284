"""The drawn table: a Mini App that plays a hand. It is a second way in, and a second painter, around the same core."""
