#include "rules/verdict.h"

#include <stddef.h>

const char *stk_verdict_name(StkVerdict verdict)
{
    static const char *const names[] = {"legal", "illegal", "unsure"};
    return (unsigned)verdict <= STK_UNSURE ? names[verdict] : NULL;
}

const char *stk_reason_name(StkReason reason)
{
    static const char *const names[STK_REASON_COUNT] = {
        [STK_REASON_COLOUR_NOT_NAMED] = "colour_not_named",
        [STK_REASON_ROLL_NOT_KNOWN] = "roll_not_known",
        [STK_REASON_NONE_LEFT] = "none_left",
        [STK_REASON_NO_MATCH] = "no_match",
        [STK_REASON_WRONG_DEBT] = "wrong_debt",
        [STK_REASON_WRONG_PENALTY] = "wrong_penalty",
        [STK_REASON_WILD_DOES_NOT_PAY] = "wild_does_not_pay",
        [STK_REASON_TOO_HIGH] = "too_high",
        [STK_REASON_LAYER_NOT_FULL] = "layer_not_full",
        [STK_REASON_NOT_PUT_BACK] = "not_put_back",
        [STK_REASON_BLOCK_UNSURE] = "block_unsure",
        [STK_REASON_DEMAND_UNSURE] = "demand_unsure",
        [STK_REASON_TOWER_UNSURE] = "tower_unsure",
        [STK_REASON_PLACE_UNSURE] = "place_unsure",
        [STK_REASON_HEARING_UNSURE] = "hearing_unsure",
        [STK_REASON_LAID_ALONG] = "laid_along",
    };
    return (unsigned)reason < STK_REASON_COUNT ? names[reason] : NULL;
}

int stk_ruling_mover(const StkRuling *ruling)
{
    if (!ruling)
        return 0;
    return ruling->moved_by ? ruling->moved_by : ruling->player;
}

bool stk_ruling_mover_is_sure(const StkRuling *ruling)
{
    return ruling && (ruling->moved_by || ruling->player_sure);
}

bool stk_ruling_is_out_of_turn(const StkRuling *ruling)
{
    return ruling && ruling->player_sure && stk_ruling_mover(ruling) != ruling->player;
}
