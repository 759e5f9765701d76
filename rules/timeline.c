#include "rules/timeline.h"

#include <stddef.h>

/* The steps form a ring through steps[0], so that "before 0" is the end. */
static void link_in(StkStep *steps, int id)
{
    int next = steps[id].event.before;
    int previous = steps[next].previous;
    steps[id].previous = previous;
    steps[id].next = next;
    steps[previous].next = id;
    steps[next].previous = id;
}

/* The camera may still improve what a person has not spoken for. */
static void revise(StkStep *step, const StkEvent *revision)
{
    StkMove *move = &step->event.move;
    StkMove revised = revision->move;
    if (step->corrected && move->guess.sure) {
        revised.sure = true;
        revised.guess = move->guess;
    } else if (step->corrected && revised.guess.block.colour != move->guess.block.colour) {
        revised.sure = false;
        revised.guess = move->guess;
    }
    if (step->placed) {
        revised.from = move->from;
        revised.to = move->to;
    }
    step->places_unsure = !step->placed && !revision->move.sure;
    *move = revised;
    if (!step->lie_given)
        step->event.lie = revision->lie;
}

static void correct(StkStep *step, const StkMove *correction)
{
    StkMove *move = &step->event.move;
    move->guess = correction->guess;
    move->sure = correction->guess.sure;
    if (correction->from.layer > 0)
        move->from = correction->from;
    if (correction->to.layer > 0)
        move->to = correction->to;
    step->placed |= correction->from.layer > 0 || correction->to.layer > 0;
    step->places_unsure &= !step->placed;
    step->corrected = true;
}

static void amend(StkStep *step, const StkEvent *amendment)
{
    switch (amendment->kind) {
    case STK_EVENT_NAMED:
        step->event.colour = amendment->colour;
        step->hearing = amendment->hearing;
        /* Whoever taps a colour has also said that the block is a Wild. */
        if (amendment->hearing == STK_NOT_HEARD && !step->event.move.guess.sure) {
            StkMove wild = stk_move_by_hand((StkBlock){STK_PURPLE, STK_WILD});
            correct(step, &wild);
        }
        break;
    case STK_EVENT_REVISED:
        revise(step, amendment);
        break;
    case STK_EVENT_CORRECTED:
        if (amendment->lie != STK_LIE_UNSAID) {
            step->event.lie = amendment->lie;
            step->lie_given = true;
        }
        if (amendment->move.guess.block.colour != STK_COLOUR_UNKNOWN)
            correct(step, &amendment->move);
        break;
    case STK_EVENT_PUT_BACK:
        step->put_back = true;
        break;
    case STK_EVENT_TOPPLED:
        step->toppler_given = true;
        step->event.player = amendment->player;
        if (!amendment->player || step->event.cause == STK_FALL_UNTOUCHED)
            step->event.cause = amendment->player ? STK_FALL_BY_TOUCH : STK_FALL_UNTOUCHED;
        break;
    case STK_EVENT_MOVER:
        step->mover = amendment->player;
        break;
    case STK_EVENT_WON:
        step->winner_given = true;
        step->winner = amendment->player;
        break;
    default:
        break;
    }
}

/* Somebody whose joining was undone was never there. */
static unsigned find_latecomers(const StkEvent *events, int count)
{
    unsigned latecomers = 0;
    for (int i = count - 1; i >= 0; i--) {
        if (events[i].kind == STK_EVENT_JOINED)
            latecomers |= 1U << events[i].player;
        else if (events[i].kind == STK_EVENT_LEFT)
            latecomers &= ~(1U << events[i].player);
    }
    return latecomers;
}

StkTimeline stk_timeline_build(const StkEvent *events, int count, StkStep *steps)
{
    steps[0] = (StkStep){0};
    for (int id = 1; id <= count; id++) {
        const StkEvent *event = &events[id - 1];
        bool by_hand = event->kind == STK_EVENT_LAID && event->move.seen_id == 0;
        bool is_named = event->move.guess.block.colour != STK_COLOUR_UNKNOWN;
        steps[id] = (StkStep){.event = *event, .id = id, .corrected = by_hand && is_named};
        steps[id].lie_given = by_hand && event->lie != STK_LIE_UNSAID;
        steps[id].places_unsure = !event->move.sure;
        if (stk_event_uses(event->kind, STK_FIELD_HEARING))
            steps[id].hearing = event->hearing;
    }
    /* Backwards, so that an undo can itself be undone. */
    for (int id = count; id >= 1; id--)
        if (steps[id].event.kind == STK_EVENT_UNDO && !steps[id].undone)
            steps[steps[id].event.target].undone = true;

    const StkTower *opening = NULL;
    for (int id = 1; id <= count; id++) {
        const StkEvent *event = &events[id - 1];
        if (!stk_event_is_amendment(event->kind))
            link_in(steps, id);
        else if (steps[id].undone)
            continue;
        else if (event->kind == STK_EVENT_TOWER)
            opening = event->tower;
        else
            amend(&steps[event->target], event);
    }
    return (StkTimeline){opening, steps[0].next, find_latecomers(events, count)};
}
