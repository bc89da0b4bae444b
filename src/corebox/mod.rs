//! Corebox, the mech game: catalog, kits, board, attacks, the melee exchange, games and bots.
