/* Events to and from JSON: the lines of a record, and the bodies of requests.
 *
 *     {"event": "laid", "colour": "red", "face": "3", "from": {"layer": 4, "slot": 2}}
 *     {"event": "corrected", "target": 7, "colour": "blue", "face": "skip"}
 *     {"event": "named", "target": 7, "colour": "green"}
 *     {"event": "uno", "player": 2, "colour": "red"}
 *     {"event": "roll", "roll": "reverse"}     {"event": "turn", "player": 2}
 *     {"event": "undo", "target": 7}           {"event": "put_back"}       {"event": "fall"} */
#ifndef STACKO_REFEREE_NOTATION_EVENT_JSON_H
#define STACKO_REFEREE_NOTATION_EVENT_JSON_H

#include <glib.h>
#include <jansson.h>

#include "referee/text/text.h"
#include "rules/event.h"

json_t *stk_event_to_json(const StkEvent *event);

/* An event that carries a tower is given `tower` to hold it; pass NULL to refuse such events.
 * Errors are in the domain STK_ERROR. */
bool stk_event_from_json(const json_t *json, StkEvent *event, StkTower *tower, GError **error);

/* The same for a player's request, which has no tower: errors about its fields are in `lang`. */
bool stk_event_from_input(const json_t *json, StkLang lang, StkEvent *event, GError **error);

#endif
