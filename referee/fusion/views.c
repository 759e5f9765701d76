#include "referee/fusion/views.h"

#include "referee/fusion/merge.h"

static bool has_layers(const StkCameraView *view)
{
    return view->has_tower && !view->foreign && view->tower.layers > 0;
}

StkTower stk_views_opening(const StkViews *views)
{
    const StkCameraView *first = &views->of[0];
    const StkCameraView *second = &views->of[1];
    if (!has_layers(first) && !has_layers(second))
        return (StkTower){0};
    bool second_is_earlier =
        second->moves_before < first->moves_before ||
        (stk_tower_is_played(&first->tower) && !stk_tower_is_played(&second->tower));
    bool by_second = !has_layers(first) || (has_layers(second) && second_is_earlier);
    const StkCameraView *base = by_second ? second : first;
    const StkCameraView *other = by_second ? first : second;
    /* A tower that already shows the game's first moves is not its opening. */
    if (base->moves_before > 0 && stk_tower_is_played(&base->tower))
        return (StkTower){0};

    StkTower opening = stk_renumber_tower(base->first_numbering, &base->tower);
    if (has_layers(other)) {
        StkTower help = stk_renumber_tower(other->first_numbering, &other->tower);
        stk_merge_towers(&opening, &help);
    }
    return opening;
}

/* Layers that this camera alone can read are numbered its way. */
static void relate(StkViews *views, int camera, const StkTower *tower, const StkTower *known)
{
    StkCameraView *view = &views->of[camera];
    StkCameraView *other = &views->of[!camera];
    view->foreign = stk_compare_towers(tower, known, &view->numbering) == STK_TOWERS_DIFFERENT;
    StkTower own = stk_renumber_tower((StkNumbering){view->numbering.offset, {1, 1}}, tower);
    for (int parity = 0; parity < 2 && !view->foreign; parity++) {
        if (stk_tower_shows_layers(&own, parity) && !stk_tower_shows_layers(known, parity)) {
            view->numbering.sense[parity] = 1;
            other->numbering.sense[parity] = other->first_numbering.sense[parity] = 0;
        }
    }
}

static void number_afresh(StkViews *views)
{
    int leader = views->of[0].has_tower ? 0 : 1;
    StkCameraView *leading = &views->of[leader];
    StkCameraView *following = &views->of[!leader];
    leading->foreign = false;
    leading->numbering = leading->first_numbering = STK_SAME_NUMBERING;
    if (following->has_tower)
        relate(views, !leader, &following->tower, &leading->tower);
    following->first_numbering = following->numbering;
}

void stk_views_set_tower(StkViews *views, int camera, const StkTower *tower, int moves_before)
{
    StkCameraView *view = &views->of[camera];
    bool is_new = !view->has_tower || view->foreign;
    StkTower known = stk_views_opening(views);
    view->has_tower = true;
    view->tower = *tower;
    view->moves_before = is_new ? moves_before : view->moves_before;
    if (!views->fixed) {
        number_afresh(views);
    } else if (is_new) {
        relate(views, camera, tower, &known);
        view->first_numbering = view->numbering;
    }
}

void stk_views_renumber(StkViews *views, int camera, const StkTower *tower)
{
    StkTower known = stk_views_opening(views);
    views->fixed = true;
    relate(views, camera, tower, &known);
}

void stk_views_resume(StkViews *views, const StkTower *tower)
{
    StkCameraView view = {true, false, *tower, 0, STK_SAME_NUMBERING, STK_SAME_NUMBERING};
    *views = (StkViews){{view, view}, .fixed = true};
}

void stk_views_learn(StkViews *views, const StkPlace laid_at[2])
{
    for (int camera = 0; camera < 2; camera++) {
        StkNumbering *numbering = &views->of[camera].numbering;
        StkPlace own = laid_at[camera];
        StkPlace common = stk_renumber_place(views->of[!camera].numbering, laid_at[!camera]);
        bool both_outer = own.slot % 2 == 1 && common.slot % 2 == 1;
        if (both_outer && own.layer + numbering->offset == common.layer &&
            numbering->sense[common.layer % 2] == 0)
            numbering->sense[common.layer % 2] = own.slot == common.slot ? 1 : -1;
    }
}

void stk_views_translate(const StkViews *views, int camera, StkObservation *observation)
{
    StkNumbering numbering = views->of[camera].numbering;
    StkSeenMove *move = &observation->move;
    observation->place = stk_renumber_place(numbering, observation->place);
    observation->tower = stk_renumber_tower(numbering, &observation->tower);
    move->from = stk_renumber_place(numbering, move->from);
    move->to = stk_renumber_place(numbering, move->to);
    move->sure &= move->from.slot > 0 && move->to.slot > 0;
}
