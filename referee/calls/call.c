#include "referee/calls/call.h"

#include "referee/notation/block_json.h"

static json_t *in_each_language(char *const texts[STK_LANG_COUNT])
{
    if (!texts[STK_LANG_EN])
        return json_null();
    json_t *json = json_object();
    for (StkLang lang = 0; lang < STK_LANG_COUNT; lang++)
        json_object_set_new(json, stk_lang_code(lang), json_string(texts[lang]));
    return json;
}

const char *stk_call_kind_name(StkCallKind kind)
{
    static const char *const names[STK_CALL_KIND_COUNT] = {
        "game",  "turn", "move", "amended",   "put_back", "undone",
        "named", "uno",  "roll", "two_hands", "fall",     "notice",
    };
    return names[kind];
}

json_t *stk_call_to_json(const StkCall *call)
{
    const StkRuling *ruling = call->ruling;
    return json_pack("{s:s, s:s, s:i, s:o, s:o, s:o, s:s?, s:b, s:o, s:o}", "call",
                     stk_call_kind_name(call->kind), "key", call->key, "game", call->game, "time",
                     stk_json_time(call->time), "player", stk_json_counted(call->player), "move",
                     stk_json_counted(ruling ? ruling->id : 0), "verdict",
                     ruling ? stk_verdict_name(ruling->verdict) : NULL, "urgent", call->urgent,
                     "text", in_each_language(call->text), "speech",
                     in_each_language(call->speech));
}
