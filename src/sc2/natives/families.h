/* Every family of natives. Of two natives with one name, that of the earlier family counts. */

/* Triggers and time. */

/* Units. */

/* Players and places. */

/* Stored values. */

/* What players are shown. */

/* Melee games and computer players. */

/* The rest. */
FAMILY(MISSING, missing_natives)
