#include "session/call.h"

StkSessionCall stk_session_call_of(const StkCall *call, const StkReferee *referee, StkLang lang)
{
    StkSessionCall result = {
        .size = sizeof result,
        .kind = stk_call_kind_name(call->kind),
        .text = call->text[lang],
        .speech = call->speech[lang],
        .urgent = call->urgent,
        .game = call->game,
        .time = call->time,
        .player = call->player,
    };
    const StkRuling *ruling = call->ruling;
    if (ruling) {
        result.number = ruling->number;
        result.id = ruling->id;
        result.colour = stk_colour_name(ruling->move.guess.block.colour);
        result.face = stk_face_name(ruling->move.guess.block.face);
        result.verdict = stk_verdict_name(ruling->verdict);
        result.reason = stk_reason_name(ruling->reason);
        result.sure = ruling->move.sure;
    }
    if (call->kind == STK_CALL_FALL) {
        const StkFall *fall = &stk_game_state(stk_referee_game(referee, call->game))->fall;
        result.winner = fall->winner;
        result.sure = fall->winner_sure;
    }
    return result;
}
