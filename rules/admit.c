#include "rules/admit.h"

#include <stddef.h>

StkEvent stk_event_tidied(const StkEvent *event)
{
    StkEventKind kind = event->kind;
    StkEvent tidy = stk_event(kind);
    if (event->time >= 0)
        tidy.time = event->time;
    if (!stk_event_is_amendment(kind))
        tidy.before = event->before;
    if (stk_event_uses(kind, STK_FIELD_TARGET))
        tidy.target = event->target;
    if (stk_event_uses(kind, STK_FIELD_NEIGHBOUR))
        tidy.neighbour = event->neighbour;
    if (stk_event_uses(kind, STK_FIELD_PLAYER))
        tidy.player = event->player;
    if (stk_event_uses(kind, STK_FIELD_COLOUR))
        tidy.colour = event->colour;
    if (stk_event_uses(kind, STK_FIELD_ROLL))
        tidy.roll = event->roll;
    if (stk_event_uses(kind, STK_FIELD_CAUSE))
        tidy.cause = event->cause;
    if (stk_event_uses(kind, STK_FIELD_HEARING) &&
        (event->hearing == STK_HEARD || event->hearing == STK_HEARD_UNSURE))
        tidy.hearing = event->hearing;
    if (stk_event_uses(kind, STK_FIELD_MOVE))
        tidy.move = event->move;
    if (stk_event_uses(kind, STK_FIELD_MOVE) &&
        (event->lie == STK_LIE_ACROSS || event->lie == STK_LIE_ALONG))
        tidy.lie = event->lie;
    if (stk_event_uses(kind, STK_FIELD_TOWER))
        tidy.tower = event->tower;
    return tidy;
}

static bool within(int value, int lowest, int highest)
{
    return value >= lowest && value <= highest;
}

static bool is_block(StkBlock block)
{
    return within(block.colour, STK_COLOUR_UNKNOWN, STK_PURPLE) &&
           within(block.face, STK_FACE_UNKNOWN, STK_WILD);
}

static bool is_place(StkPlace place)
{
    return within(place.layer, 0, STK_MAX_LAYERS) && within(place.slot, 0, STK_SLOTS);
}

static bool is_move(const StkMove *move)
{
    StkBlock block = move->guess.block;
    bool exists = (block.colour == STK_PURPLE) == (block.face == STK_WILD);
    return is_block(block) && is_block(move->guess.runner_up) && (exists || !move->guess.sure) &&
           is_place(move->from) && is_place(move->to) && move->seen_id >= 0;
}

static bool is_tower(const StkTower *tower)
{
    if (!tower || !within(tower->layers, 0, STK_MAX_LAYERS))
        return false;
    for (int layer = 0; layer < tower->layers; layer++)
        for (int slot = 0; slot < STK_SLOTS; slot++)
            if (tower->slots[layer][slot].filled &&
                !is_block(tower->slots[layer][slot].guess.block))
                return false;
    return true;
}

static bool is_well_formed(const StkEvent *event)
{
    StkEventKind kind = event->kind;
    bool needs_colour = kind == STK_EVENT_UNO || kind == STK_EVENT_NAMED;
    if (!stk_event_name(kind) || !is_move(&event->move))
        return false;
    if (stk_event_uses(kind, STK_FIELD_CAUSE) && !stk_fall_cause_name(event->cause))
        return false;
    if (!within(event->colour, needs_colour ? STK_RED : STK_COLOUR_UNKNOWN, STK_YELLOW))
        return false;
    if (kind == STK_EVENT_CORRECTED && event->move.guess.block.colour == STK_COLOUR_UNKNOWN &&
        event->lie == STK_LIE_UNSAID)
        return false;
    if (kind == STK_EVENT_ROLL && !stk_roll_name(event->roll))
        return false;
    return !stk_event_uses(kind, STK_FIELD_TOWER) || is_tower(event->tower);
}

static bool amends_fall(StkEventKind kind)
{
    return kind == STK_EVENT_TOPPLED || kind == STK_EVENT_WON;
}

static StkRefusal admit_result(int players, const StkFall *fall, const StkEvent *event)
{
    if (!fall->id || event->target != fall->id)
        return STK_REFUSED_NO_TARGET;
    if (event->player > players)
        return STK_REFUSED_NO_PLAYER;
    bool toppler_wins = event->kind == STK_EVENT_WON && event->player && fall->player_sure &&
                        event->player == fall->player;
    return toppler_wins ? STK_REFUSED_TOPPLER : STK_ACCEPTED;
}

StkRefusal stk_admit_amendment(const StkRuling *rulings, int count, int players,
                               const StkFall *fall, const StkEvent *event)
{
    if (!stk_event_uses(event->kind, STK_FIELD_TARGET) || event->kind == STK_EVENT_UNDO)
        return STK_ACCEPTED;
    if (amends_fall(event->kind))
        return admit_result(players, fall, event);
    const StkRuling *ruling = NULL;
    const StkRuling *last = NULL;
    for (int i = 0; i < count; i++) {
        ruling = rulings[i].id == event->target ? &rulings[i] : ruling;
        last = rulings[i].put_back ? last : &rulings[i];
    }
    if (!ruling)
        return STK_REFUSED_NO_TARGET;
    if (event->kind == STK_EVENT_MOVER && event->player > players)
        return STK_REFUSED_NO_PLAYER;
    if (event->kind == STK_EVENT_NAMED && ruling->move.guess.block.colour != STK_PURPLE)
        return STK_REFUSED_NOT_WILD;
    if (event->kind == STK_EVENT_PUT_BACK && fall->id)
        return STK_REFUSED_GAME_OVER;
    if (event->kind == STK_EVENT_PUT_BACK && ruling != last)
        return STK_REFUSED_NOT_LAST;
    return STK_ACCEPTED;
}

static const StkEvent *event_by_id(const StkEvent *events, int count, int id)
{
    return within(id, 1, count) ? &events[id - 1] : NULL;
}

StkRefusal stk_admit_form(const StkEvent *earlier, int count, const StkEvent *event)
{
    if (!is_well_formed(event))
        return STK_REFUSED_MALFORMED;
    bool needs_player = event->kind == STK_EVENT_UNO || event->kind == STK_EVENT_TURN ||
                        event->kind == STK_EVENT_JOINED || event->kind == STK_EVENT_LEFT ||
                        event->kind == STK_EVENT_MOVER;
    if (!within(event->player, needs_player ? 1 : 0, STK_MAX_PLAYERS))
        return STK_REFUSED_NO_PLAYER;
    if (event->before != 0) {
        const StkEvent *later = event_by_id(earlier, count, event->before);
        if (!later || stk_event_is_amendment(later->kind))
            return STK_REFUSED_NO_TARGET;
    }
    if (!stk_event_uses(event->kind, STK_FIELD_TARGET))
        return STK_ACCEPTED;
    const StkEvent *target = event_by_id(earlier, count, event->target);
    StkEventKind amended = amends_fall(event->kind) ? STK_EVENT_FALL : STK_EVENT_LAID;
    bool found = target && (event->kind == STK_EVENT_UNDO || target->kind == amended);
    return found ? STK_ACCEPTED : STK_REFUSED_NO_TARGET;
}

const char *stk_refusal_name(StkRefusal refusal)
{
    static const char *const names[STK_REFUSAL_COUNT] = {
        [STK_REFUSED_MALFORMED] = "malformed",
        [STK_REFUSED_NO_PLAYER] = "no_player",
        [STK_REFUSED_NO_TARGET] = "no_target",
        [STK_REFUSED_NOT_WILD] = "not_wild",
        [STK_REFUSED_NOT_LAST] = "not_last",
        [STK_REFUSED_GAME_OVER] = "game_over",
        [STK_REFUSED_UNO_TOO_LATE] = "uno_too_late",
        [STK_REFUSED_UNO_TOO_MANY] = "uno_too_many",
        [STK_REFUSED_NO_DIE] = "no_die",
        [STK_REFUSED_ALREADY_ROLLED] = "already_rolled",
        [STK_REFUSED_FULL] = "full",
        [STK_REFUSED_TOO_FEW] = "too_few",
        [STK_REFUSED_TOPPLER] = "toppler",
    };
    return (unsigned)refusal < STK_REFUSAL_COUNT ? names[refusal] : NULL;
}
