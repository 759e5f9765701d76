/* One thing that the referee announces. */
#ifndef STACKO_REFEREE_CALLS_CALL_H
#define STACKO_REFEREE_CALLS_CALL_H

#include "referee/text/text.h"
#include "rules/game.h"

typedef enum {
    STK_CALL_GAME,     /* the tower is seen, and a game begins */
    STK_CALL_TURN,     /* whose turn it is and what they may take; made whenever that changes */
    STK_CALL_MOVE,     /* `ruling`: a block was laid, legally or not */
    STK_CALL_AMENDED,  /* `ruling`: its block or its verdict is no longer what was announced */
    STK_CALL_PUT_BACK, /* `ruling` */
    STK_CALL_UNDONE,
    STK_CALL_NAMED, /* `ruling` */
    STK_CALL_UNO,
    STK_CALL_ROLL,
    STK_CALL_TWO_HANDS, /* `player`: an opponent may call UNO */
    STK_CALL_FALL,      /* with the winner; made again if an amendment changes either */
    STK_CALL_NOTICE,    /* about the view or the tower; `key` says which */
    STK_CALL_KIND_COUNT,
} StkCallKind;

/* Valid only while the listener runs. */
typedef struct {
    StkCallKind kind;
    const char *key; /* of its message in the catalogue */
    int game;        /* from 1 */
    double time;     /* negative when not known */
    int player;      /* whom it is about, or 0 */
    const StkRuling *ruling;
    bool urgent; /* spoken also under "fouls only": fouls, UNO calls, questions, the fall */
    char *text[STK_LANG_COUNT];
    char *speech[STK_LANG_COUNT]; /* shorter; NULL for a call that is not spoken */
} StkCall;

const char *stk_call_kind_name(StkCallKind kind);

/* {"call": "move", "key", "game", "time", "player", "move": id, "verdict", "urgent",
 *  "text": {"en", "mn"}, "speech": {"en", "mn"} or null} */
json_t *stk_call_to_json(const StkCall *call);

#endif
