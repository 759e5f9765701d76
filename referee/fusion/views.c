#include "referee/fusion/views.h"

#include <glib.h>

#include "referee/fusion/merge.h"

static bool has_layers(const StkCameraView *view)
{
    return view->has_tower && !view->foreign && view->tower.layers > 0;
}

/* Whether its tower is nearer to the game's opening, whole. */
static bool is_fuller(const StkCameraView *view, const StkCameraView *other)
{
    bool is_part = other->tower.layers < MIN(view->tower.layers, STK_FULL_SET / STK_SLOTS);
    return is_part || view->moves_before < other->moves_before ||
           (stk_tower_is_played(&other->tower) && !stk_tower_is_played(&view->tower));
}

StkTower stk_views_opening(const StkViews *views)
{
    const StkCameraView *first = &views->of[0];
    const StkCameraView *second = &views->of[1];
    if (!has_layers(first) && !has_layers(second))
        return (StkTower){0};
    bool by_second = !has_layers(first) || (has_layers(second) && is_fuller(second, first));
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

/* Layers count from the table, even if only the following camera sees down to it. */
static void count_from_lower_foot(StkCameraView *leading, StkCameraView *following)
{
    int hidden = -following->numbering.offset;
    StkNumbering *const both[] = {&leading->numbering, &following->numbering};
    for (int i = 0; i < 2; i++)
        *both[i] = (StkNumbering){both[i]->offset + hidden,
                                  {both[i]->sense[hidden % 2], both[i]->sense[1 - hidden % 2]}};
    leading->first_numbering = leading->numbering;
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
    if (following->numbering.offset < 0 && leading->tower.layers < STK_FULL_SET / STK_SLOTS)
        count_from_lower_foot(leading, following);
    following->first_numbering = following->numbering;
}

/* A camera that reads its tower anew may find more layers at the foot. */
static bool has_shifted(const StkCameraView *view, const StkTower *known)
{
    StkNumbering now;
    return stk_compare_towers(&view->tower, known, &now) == STK_TOWERS_SAME &&
           now.offset != view->first_numbering.offset;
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
    } else if (is_new || has_shifted(view, &known)) {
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
