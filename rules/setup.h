/* What is agreed before a game: how many play, and by which house rules. */
#ifndef STACKO_RULES_SETUP_H
#define STACKO_RULES_SETUP_H

enum {
    STK_MIN_PLAYERS = 2,
    STK_MAX_PLAYERS = 10,
};

typedef enum {
    STK_RULE_MATCH_SYMBOL = 1 << 0,
    STK_RULE_WILD_PAYS = 1 << 1,
    STK_RULE_STRICT = 1 << 2,
    STK_RULE_DIE = 1 << 3,
    STK_RULE_HINTS = 1 << 4, /* changes no verdict: the page marks what the tower can spare */
    STK_RULE_LAST = STK_RULE_HINTS,
} StkRule;

typedef struct {
    int players;
    unsigned rules; /* StkRule flags */
} StkSetup;

/* The name that --rule takes ("wild-pays"), or NULL if `rule` is not exactly one flag. */
const char *stk_rule_name(unsigned rule);

#endif
