#include "referee/calls/sentences.h"

#include "referee/text/words.h"

char *stk_sentence_block(const StkRuling *ruling, StkLang lang)
{
    const StkGuess *guess = &ruling->move.guess;
    char *block = stk_words_block(lang, guess->block);
    bool colour_says_all =
        guess->block.face == STK_FACE_UNKNOWN || guess->block.colour == STK_PURPLE;
    bool says_only_what_is_sure = guess->sure || (guess->colour_sure && colour_says_all);
    if (says_only_what_is_sure && ruling->named == STK_COLOUR_UNKNOWN)
        return block;
    char *marked =
        stk_text_format(lang, says_only_what_is_sure ? "block.named" : "block.unsure", "block",
                        block, "colour", stk_words_colour(lang, ruling->named), NULL);
    g_free(block);
    return marked;
}

const char *stk_sentence_move_key(const StkRuling *ruling)
{
    if (ruling->verdict != STK_LEGAL)
        return ruling->verdict == STK_ILLEGAL ? "call.move_foul" : "call.move_unsure";
    return ruling->reason == STK_REASON_NONE ? "call.move" : "call.move_legal_because";
}

char *stk_sentence_move(const StkParty *party, const StkRuling *ruling, StkLang lang)
{
    g_autofree char *player = stk_party_name(party, ruling->player, lang);
    g_autofree char *block = stk_sentence_block(ruling, lang);
    g_autofree char *reason = stk_words_reason(lang, ruling);
    return stk_text_format(lang, stk_sentence_move_key(ruling), "player", player, "block", block,
                           "reason", reason, NULL);
}

const char *stk_sentence_fall_key(const StkFall *fall)
{
    if (fall->player)
        return fall->winner ? "call.fall" : "call.fall_no_winner";
    return fall->winner ? "call.fall_by_itself" : "call.fall_by_itself_no_winner";
}

char *stk_sentence_fall(const StkParty *party, const StkFall *fall, StkLang lang)
{
    g_autofree char *winner = stk_party_name(party, fall->winner, lang);
    return stk_sentence_about(party, fall->player, lang, stk_sentence_fall_key(fall), "winner",
                              winner);
}

char *stk_sentence_about(const StkParty *party, int player, StkLang lang, const char *key,
                         const char *name, const char *value)
{
    g_autofree char *who = stk_party_name(party, player, lang);
    return stk_text_format(lang, key, "player", who, name, value, NULL);
}
