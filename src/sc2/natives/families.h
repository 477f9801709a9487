/* Every family of natives. Of two natives with one name, that of the earlier family counts. */

/* Triggers and time. */
FAMILY(TRIGGERS, trigger_natives)
FAMILY(TRIGGER_QUEUE, trigger_queue_natives)
FAMILY(EVENTS, event_natives)
FAMILY(UNIT_EVENTS, unit_event_natives)
FAMILY(WATCHED_EVENTS, watched_event_natives)
FAMILY(TIME, time_natives)
FAMILY(TIME_OF_DAY, time_of_day_natives)
FAMILY(LOOPS, loop_natives)
FAMILY(RESTART, restart_natives)

/* Units. */
FAMILY(UNITS, unit_natives)
FAMILY(UNIT_REFS, unit_ref_natives)
FAMILY(UNIT_TYPES, unit_type_natives)
FAMILY(UNIT_PROPERTIES, unit_property_natives)
FAMILY(UNIT_STATES, unit_state_natives)
FAMILY(UNIT_GROUPS, unit_group_natives)
FAMILY(UNIT_QUERIES, unit_query_natives)
FAMILY(SELECTION, selection_natives)
FAMILY(ORDERS, order_natives)
FAMILY(ORDERING, ordering_natives)
FAMILY(ABILITIES, ability_natives)
FAMILY(BEHAVIORS, behavior_natives)
FAMILY(EFFECTS, effect_natives)
FAMILY(WEAPONS, weapon_natives)
FAMILY(CARGO, cargo_natives)
FAMILY(MAGAZINES, magazine_natives)

/* Players and places. */
FAMILY(PLAYERS, player_natives)
FAMILY(PLAYER_GROUPS, player_group_natives)
FAMILY(PROPERTIES, property_natives)
FAMILY(POINTS, point_natives)
FAMILY(REGIONS, region_natives)
FAMILY(SIGHT, sight_natives)

/* Stored values. */
FAMILY(CATALOGS, catalog_natives)
FAMILY(WORDING, wording_natives)
FAMILY(DATA_TABLES, data_table_natives)
FAMILY(BANKS, bank_natives)

/* What players are shown. */
FAMILY(WIDGETS, widget_natives)
FAMILY(OBJECTIVES, objective_natives)
FAMILY(DIALOGS, dialog_natives)
FAMILY(CAMERAS, camera_natives)

/* Melee games and computer players. */
FAMILY(MELEE, melee_natives)
FAMILY(TECH, tech_natives)
FAMILY(AI, ai_natives)
FAMILY(BULLIES, bully_natives)
FAMILY(CREEP, creep_natives)

/* The rest. */
FAMILY(RECORDED, recorded_state)
FAMILY(SOUNDS, sound_natives)
FAMILY(SCENERY, scenery_natives)
FAMILY(INTERFACE, interface_natives)
FAMILY(RECORDED_LIBRARY, recorded_library_natives)
FAMILY(MISSING, missing_natives)
FAMILY(MISSING_LIBRARY, missing_library_natives)
