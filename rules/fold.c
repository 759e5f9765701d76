#include "rules/fold.h"

void stk_fold_begin(StkFold *fold, StkSetup setup, const StkTimeline *timeline)
{
    *fold = (StkFold){
        .setup = setup, .everybody = setup.players, .direction = 1, .saw_every_turn = true};
    fold->seating = stk_seating_new(setup.players, timeline->latecomers);
    if (fold->seating.count < STK_MIN_PLAYERS)
        fold->seating = stk_seating_new(setup.players, 0);
    fold->setup.players = fold->seating.count;
    fold->player = fold->seating.players[0];
    fold->demand = stk_demand_opening(setup);
    stk_doubt_settle(&fold->doubt, fold->demand);
    if (timeline->opening)
        stk_stack_set(&fold->stack, timeline->opening);
    if (stk_stack_began_earlier(&fold->stack.tower)) {
        stk_doubt_resume(&fold->doubt, fold->setup, &fold->stack.tower);
        fold->saw_every_turn = false;
    }
}

static bool penalty_is_due(const StkFold *fold)
{
    return fold->penalty_count > 0 && !fold->ordinary_in_hand;
}

static int mover(const StkFold *fold)
{
    return penalty_is_due(fold) ? fold->penalties[0].player : fold->player;
}

static StkDemand demand_now(const StkFold *fold)
{
    return penalty_is_due(fold) ? fold->penalties[0].demand : fold->demand;
}

static void take_effect(StkFold *fold, StkEffect effect)
{
    if (effect.reverses)
        fold->direction = -fold->direction;
    fold->player = stk_seating_step(&fold->seating, fold->player, effect.steps * fold->direction);
    fold->demand = effect.demand;
}

/* Missed moves may have come in another order. */
static bool order_is_unsure(const StkFold *fold, const StkMove *move)
{
    return (move->unseen && !move->sure) || stk_stack_lacks_source(&fold->stack, move);
}

static void judge_block(const StkFold *fold, StkRuling *ruling)
{
    StkDoubt doubt = fold->doubt;
    if (penalty_is_due(fold))
        stk_doubt_settle(&doubt, ruling->demand);
    if (order_is_unsure(fold, &ruling->move))
        stk_doubt_widen(&doubt, fold->setup);
    stk_doubt_judge(&doubt, &fold->stack, ruling);
    bool hearing_unsure =
        penalty_is_due(fold) ? fold->penalties[0].hearing_unsure : fold->hearing_unsure;
    if (hearing_unsure && ruling->verdict == STK_ILLEGAL) {
        ruling->verdict = STK_UNSURE;
        ruling->reason = STK_REASON_HEARING_UNSURE;
    }
}

/* A person who says what a block was has not vouched for where the camera thought it went. */
static StkMove move_for_tower(const StkStep *step)
{
    StkMove move = step->event.move;
    move.sure &= !step->places_unsure;
    return move;
}

/* Ruling 3. */
static StkReason check_places(const StkFold *fold, const StkStep *step, const StkMove *placed)
{
    StkReason reason = stk_stack_check(&fold->stack, placed);
    if (step->event.lie != STK_LIE_ALONG || reason == STK_REASON_TOO_HIGH)
        return reason;
    return placed->sure || step->lie_given ? STK_REASON_LAID_ALONG : STK_REASON_PLACE_UNSURE;
}

static void judge(const StkFold *fold, const StkStep *step, const StkMove *placed,
                  StkRuling *ruling)
{
    if (fold->must_put_back) {
        ruling->verdict = STK_ILLEGAL;
        ruling->reason = STK_REASON_NOT_PUT_BACK;
        return;
    }
    judge_block(fold, ruling);
    StkReason place = check_places(fold, step, placed);
    if (place == STK_REASON_NONE || ruling->verdict == STK_ILLEGAL)
        return;
    ruling->verdict = place == STK_REASON_PLACE_UNSURE ? STK_UNSURE : STK_ILLEGAL;
    ruling->reason = place;
}

static void advance(StkFold *fold, const StkRuling *ruling, StkEffectOf effect_of)
{
    fold->hearing_unsure = false;
    StkEffect effect =
        effect_of(fold->setup, fold->demand, ruling->move.guess.block, ruling->named);
    fold->saw_every_turn &= ruling->move.guess.sure && !order_is_unsure(fold, &ruling->move);
    stk_doubt_advance(&fold->doubt, fold->setup, ruling, effect_of, effect);
    if (order_is_unsure(fold, &ruling->move))
        stk_doubt_widen(&fold->doubt, fold->setup);
    take_effect(fold, effect);
}

static void pay_penalty(StkFold *fold, const StkRuling *ruling)
{
    if (--fold->penalties[0].demand.owed > 0)
        return;
    fold->penalty_count--;
    for (int i = 0; i < fold->penalty_count; i++)
        fold->penalties[i] = fold->penalties[i + 1];
    advance(fold, ruling, stk_effect_of_penalty);
}

static void count_as_laid(StkFold *fold, const StkRuling *ruling)
{
    fold->last_player = ruling->player;
    if (penalty_is_due(fold))
        pay_penalty(fold, ruling);
    else
        advance(fold, ruling, stk_effect_of_block);
}

static void empty_hand(StkFold *fold)
{
    fold->in_hand = false;
    fold->ordinary_in_hand = false;
}

static void lay(StkFold *fold, const StkStep *step, StkRuling *ruling)
{
    bool is_wild = step->event.move.guess.block.colour == STK_PURPLE;
    *ruling = (StkRuling){
        .id = step->id,
        .time = step->event.time,
        .move = step->event.move,
        .named = is_wild ? step->event.colour : STK_COLOUR_UNKNOWN,
        .player = mover(fold),
        .demand = demand_now(fold),
        .corrected = step->corrected && step->event.move.seen_id != 0,
        .put_back = step->put_back,
        .acted_as = STK_FACE_UNKNOWN,
    };
    StkMove placed = move_for_tower(step);
    judge(fold, step, &placed, ruling);
    if (!step->put_back) {
        stk_stack_apply(&fold->stack, &placed);
        fold->last_mover = step->witness.mover;
        if (ruling->verdict == STK_ILLEGAL && fold->setup.rules & STK_RULE_STRICT)
            fold->must_put_back = step->id;
        else
            count_as_laid(fold, ruling);
        fold->hearing_unsure |=
            step->hearing == STK_HEARD_UNSURE && fold->demand.colour == ruling->named;
    }
    empty_hand(fold);
}

static void lift(StkFold *fold)
{
    fold->ordinary_in_hand |= !fold->in_hand && fold->penalty_count == 0;
    fold->in_hand = true;
}

/* Ruling 4. When the referee is not sure whose turn it is, the players know better. */
static StkRefusal call_uno(StkFold *fold, const StkEvent *event)
{
    int offender = event->player;
    if (fold->saw_every_turn && offender != mover(fold) && offender != fold->player &&
        offender != fold->last_player && offender != fold->last_mover)
        return STK_REFUSED_UNO_TOO_LATE;
    if (fold->penalty_count == STK_MAX_PENALTIES)
        return STK_REFUSED_UNO_TOO_MANY;
    StkDemand demand = stk_demand_owing(fold->setup, STK_DEMAND_PENALTY, event->colour, 2);
    fold->penalties[fold->penalty_count++] =
        (StkPenalty){offender, demand, event->hearing == STK_HEARD_UNSURE};
    return STK_ACCEPTED;
}

static StkRefusal roll(StkFold *fold, StkRoll rolled)
{
    if (!(fold->setup.rules & STK_RULE_DIE))
        return STK_REFUSED_NO_DIE;
    if (fold->demand.kind != STK_DEMAND_UNROLLED)
        return STK_REFUSED_ALREADY_ROLLED;
    take_effect(fold, stk_effect_of_roll(fold->setup, rolled));
    stk_doubt_settle(&fold->doubt, fold->demand);
    return STK_ACCEPTED;
}

/* Nothing is known of the missed moves, so nothing that was owed before them is held against
 * anybody. */
static void resync(StkFold *fold, const StkTower *tower)
{
    stk_stack_set(&fold->stack, tower);
    fold->demand = stk_demand_opening(fold->setup);
    stk_doubt_resume(&fold->doubt, fold->setup, tower);
    fold->saw_every_turn = false;
    fold->penalty_count = 0;
    fold->must_put_back = 0;
    empty_hand(fold);
}

static StkRefusal join(StkFold *fold, const StkEvent *event)
{
    if (stk_seating_has(&fold->seating, event->player))
        return STK_REFUSED_NO_PLAYER;
    stk_seating_add(&fold->seating, event->player, event->neighbour);
    fold->setup.players = fold->seating.count;
    return STK_ACCEPTED;
}

/* The next player takes the turn, and need only match the colour of what was owed. */
static void pass_turn_of_leaver(StkFold *fold)
{
    StkEffect effect = {fold->demand, .steps = 1};
    if (fold->demand.owed > 0 || fold->setup.rules & STK_RULE_DIE) {
        StkDemand last_owed = {.owed = 1};
        StkBlock paid = {fold->demand.colour, STK_FACE_UNKNOWN};
        effect = stk_effect_of_block(fold->setup, last_owed, paid, STK_COLOUR_UNKNOWN);
        bool was_settled = stk_doubt_is_settled(&fold->doubt);
        stk_doubt_settle(&fold->doubt, effect.demand);
        if (!was_settled)
            stk_doubt_widen(&fold->doubt, fold->setup);
    }
    take_effect(fold, effect);
}

static StkRefusal leave(StkFold *fold, int player)
{
    if (fold->seating.count == STK_MIN_PLAYERS)
        return STK_REFUSED_TOO_FEW;
    int kept = 0;
    for (int i = 0; i < fold->penalty_count; i++)
        if (fold->penalties[i].player != player)
            fold->penalties[kept++] = fold->penalties[i];
    fold->penalty_count = kept;
    if (player == fold->player)
        pass_turn_of_leaver(fold);
    stk_seating_remove(&fold->seating, player);
    fold->setup.players = fold->seating.count;
    return STK_ACCEPTED;
}

StkRefusal stk_fold_step(StkFold *fold, const StkStep *step, StkRuling *ruling)
{
    const StkEvent *event = &step->event;
    if (fold->fall.id)
        return STK_REFUSED_GAME_OVER;
    bool needs_seat = event->kind == STK_EVENT_UNO || event->kind == STK_EVENT_TURN ||
                      event->kind == STK_EVENT_LEFT;
    if (event->player > fold->everybody ||
        (needs_seat && !stk_seating_has(&fold->seating, event->player)))
        return STK_REFUSED_NO_PLAYER;
    switch (event->kind) {
    case STK_EVENT_LAID:
        lay(fold, step, ruling);
        break;
    case STK_EVENT_LIFTED:
        lift(fold);
        break;
    case STK_EVENT_REPLACED:
        empty_hand(fold);
        break;
    case STK_EVENT_UNO:
        return call_uno(fold, event);
    case STK_EVENT_ROLL:
        return roll(fold, event->roll);
    case STK_EVENT_TURN:
        fold->player = event->player;
        break;
    case STK_EVENT_RESYNC:
        resync(fold, event->tower);
        break;
    case STK_EVENT_JOINED:
        return join(fold, event);
    case STK_EVENT_LEFT:
        return leave(fold, event->player);
    case STK_EVENT_FALL:
        fold->fall = (StkFall){.id = step->id, .time = event->time, .cause = event->cause};
        break;
    default:
        return STK_REFUSED_MALFORMED;
    }
    return STK_ACCEPTED;
}

void stk_fold_describe(const StkFold *fold, StkState *state)
{
    StkDemand demand = demand_now(fold);
    bool demand_sure = penalty_is_due(fold) || stk_doubt_is_settled(&fold->doubt);
    bool offered = stk_stack_offers(&fold->stack, demand, (StkPlace){0, 0}) != STK_NO;
    *state = (StkState){
        .player = mover(fold),
        .direction = fold->direction,
        .demand = demand,
        .demand_sure = demand_sure,
        .none_left = demand_sure && !offered && demand.colour != STK_COLOUR_UNKNOWN,
        .must_put_back = fold->must_put_back,
        .last_player = fold->last_player,
        .tower = fold->stack.tower,
        .full_layer = fold->stack.full_layer,
        .fall = fold->fall,
    };
}
