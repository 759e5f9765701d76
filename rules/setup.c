#include "rules/setup.h"

#include <stddef.h>

const char *stk_rule_name(unsigned rule)
{
    switch (rule) {
    case STK_RULE_MATCH_SYMBOL:
        return "match-symbol";
    case STK_RULE_WILD_PAYS:
        return "wild-pays";
    case STK_RULE_STRICT:
        return "strict";
    case STK_RULE_DIE:
        return "die";
    case STK_RULE_HINTS:
        return "hints";
    default:
        return NULL;
    }
}
