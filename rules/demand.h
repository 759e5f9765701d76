/* What the next block must be. */
#ifndef STACKO_RULES_DEMAND_H
#define STACKO_RULES_DEMAND_H

#include "rules/block.h"

typedef enum {
    STK_DEMAND_FREE,     /* any block: the first of the game, or the die's Draw Two */
    STK_DEMAND_UNNAMED,  /* any block, because nobody has said which colour the Wild named */
    STK_DEMAND_UNROLLED, /* any block, because nobody has rolled the die */
    STK_DEMAND_UNREAD,   /* any block, because the last one's colour is not known */
    STK_DEMAND_MATCH,
    STK_DEMAND_DEBT,    /* after a Draw Two */
    STK_DEMAND_PENALTY, /* after an UNO call */
} StkDemandKind;

typedef struct {
    StkDemandKind kind;
    StkColour colour; /* a block of this colour fits; when it is unknown, every block does */
    StkFace face;     /* so does one with this face, if it is known */
    bool wild;        /* so does a Wild */
    int owed;         /* blocks still to lay, 2 or 1; 0 on an ordinary turn */
} StkDemand;

typedef enum {
    STK_NO,
    STK_MAYBE,
    STK_YES,
} StkAnswer;

bool stk_demand_fits(StkDemand demand, StkBlock block);

/* Whether the block fits, going only by what is sure of it. STK_NO for NULL. */
StkAnswer stk_demand_fits_guess(StkDemand demand, const StkGuess *guess);

/* The name used in JSON ("debt"). */
const char *stk_demand_name(StkDemandKind kind);

#endif
