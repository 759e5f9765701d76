/* Slides one recording's moves and falls along the other's until they meet. */
#include "referee/fusion/recordings.h"

#include <math.h>

#include "referee/fusion/merge.h"
#include "referee/fusion/motion_sync.h"
#include "referee/fusion/numbering.h"

enum {
    TELLING = 3, /* moves; among many, two will always meet by chance */
};

/* Seconds beyond STK_MOST_APART, for the cameras' own differences. */
static const double MARGIN = 5;
/* Seconds for which a move that was not seen may have lain hidden. */
static const double LONGEST_HIDDEN = 10;
/* Of what the poorer camera saw while both ran. Chance gives well under half. */
static const double LEAST_SHARE = 0.6;
/* The same when each ends in a fall of its own, one of which must then be false. */
static const double LEAST_SHARE_DESPITE_FALLS = 0.8;
/* What a pair is worth whose time is not known well, against 1 for a pair at the same moment. */
static const double VAGUE_WORTH = 0.5;

typedef struct {
    double time;
    bool is_fall;
    bool vague; /* it happened some time before */
    StkSeenMove move;
} Landmark;

typedef struct {
    double shift;
    double worth;
    int pairs;
    int exact;    /* pairs of which neither is vague */
    double error; /* their mean difference in time */
} Fit;

static GArray *landmarks_of(const StkWatched *watched)
{
    GArray *marks = g_array_new(FALSE, FALSE, sizeof(Landmark));
    for (guint i = 0; i < watched->sightings->len; i++) {
        const StkObservation *seen = &g_array_index(watched->sightings, StkSighting, i).seen;
        Landmark mark = {seen->time, seen->kind == STK_SAW_FALL,
                         seen->move.unseen || seen->inferred, seen->move};
        if (seen->kind == STK_SAW_MOVE || seen->kind == STK_SAW_FALL)
            g_array_append_val(marks, mark);
        for (guint at = marks->len; seen->kind == STK_SAW_MOVE_REVISED && at-- > 0;) {
            Landmark *earlier = &g_array_index(marks, Landmark, at);
            if (!earlier->is_fall && earlier->move.id == seen->move.id) {
                earlier->move = seen->move;
                break;
            }
        }
    }
    return marks;
}

int stk_watched_count(const StkWatched *watched)
{
    g_autoptr(GArray) marks = landmarks_of(watched);
    int count = 0;
    for (guint i = 0; i < marks->len; i++)
        count += !g_array_index(marks, Landmark, i).vague;
    return count;
}

static bool may_be_same(const Landmark *a, const Landmark *b)
{
    if (a->is_fall || b->is_fall)
        return a->is_fall && b->is_fall;
    /* The middle slot is the middle from everywhere. */
    if (a->move.to.slot && b->move.to.slot && (a->move.to.slot == 2) != (b->move.to.slot == 2))
        return false;
    const StkGuess *one = &a->move.guess;
    const StkGuess *other = &b->move.guess;
    if (one->sure && other->sure)
        return stk_block_equal(one->block, other->block);
    return one->block.colour == other->block.colour;
}

/* `apart` is a's time less b's. */
static double worth_of(const Landmark *a, const Landmark *b, double apart)
{
    double latest = a->vague ? LONGEST_HIDDEN : STK_SAME_MOMENT;
    double earliest = b->vague ? -LONGEST_HIDDEN : -STK_SAME_MOMENT;
    if (apart > latest || apart < earliest || !may_be_same(a, b))
        return 0;
    double nearness = 1 - fabs(apart) / (apart > 0 ? latest : -earliest) / 2;
    return a->vague || b->vague ? VAGUE_WORTH * nearness : nearness;
}

/* Pairs them off in their order. */
static Fit fit_at(const GArray *first, const GArray *second, double shift)
{
    Fit fit = {.shift = shift};
    guint next = 0;
    for (guint i = 0; i < first->len; i++) {
        const Landmark *a = &g_array_index(first, Landmark, i);
        for (guint j = next; j < second->len; j++) {
            const Landmark *b = &g_array_index(second, Landmark, j);
            double apart = a->time - b->time - shift;
            if (apart < -LONGEST_HIDDEN)
                break;
            double worth = worth_of(a, b, apart);
            if (worth == 0)
                continue;
            fit.worth += worth;
            fit.pairs++;
            if (!a->vague && !b->vague)
                fit.error += (apart - fit.error) / ++fit.exact;
            next = j + 1;
            break;
        }
    }
    return fit;
}

static Fit best_fit(const GArray *first, const GArray *second, double most_apart)
{
    Fit best = {0};
    for (guint i = 0; i < first->len; i++) {
        for (guint j = 0; j < second->len; j++) {
            const Landmark *a = &g_array_index(first, Landmark, i);
            const Landmark *b = &g_array_index(second, Landmark, j);
            if (fabs(a->time - b->time) > most_apart || !may_be_same(a, b))
                continue;
            Fit fit = fit_at(first, second, a->time - b->time);
            best = fit.worth > best.worth ? fit : best;
        }
    }
    return best;
}

/* How many of `marks` the other camera could have seen. No game goes on after its fall. */
static int count_within(const GArray *marks, const StkWatched *other, const GArray *others,
                        double shift)
{
    bool ends_in_fall = g_array_index(others, Landmark, others->len - 1).is_fall;
    double end = other->end + shift + (ends_in_fall ? STK_MOST_APART : 0);
    int count = 0;
    for (guint i = 0; i < marks->len; i++) {
        double time = g_array_index(marks, Landmark, i).time;
        count += time >= other->start + shift && time <= end;
    }
    return count;
}

static bool end_apart(const GArray *ones, const GArray *others, double shift)
{
    const Landmark *a = &g_array_index(ones, Landmark, ones->len - 1);
    const Landmark *b = &g_array_index(others, Landmark, others->len - 1);
    return a->is_fall && b->is_fall && worth_of(a, b, a->time - b->time - shift) == 0;
}

static const StkTower *tower_in(const StkWatched *watched, guint index)
{
    const StkObservation *seen = &g_array_index(watched->sightings, StkSighting, index).seen;
    return seen->kind == STK_SAW_TOWER || seen->kind == STK_SAW_TOWER_REVISED ? &seen->tower : NULL;
}

static StkLikeness compare_towers(const StkWatched *first, const StkWatched *second)
{
    StkLikeness overall = STK_TOWERS_UNTOLD;
    for (guint i = 0; i < first->sightings->len; i++) {
        for (guint j = 0; tower_in(first, i) && j < second->sightings->len; j++) {
            StkNumbering unused;
            StkLikeness likeness =
                tower_in(second, j)
                    ? stk_compare_towers(tower_in(second, j), tower_in(first, i), &unused)
                    : STK_TOWERS_UNTOLD;
            if (likeness == STK_TOWERS_SAME)
                return likeness;
            overall = likeness == STK_TOWERS_DIFFERENT ? likeness : overall;
        }
    }
    return overall;
}

void stk_watched_keep_opening(StkWatched *watched, const StkWatched *other)
{
    StkSighting *sightings = (StkSighting *)watched->sightings->data;
    guint kept = 0;
    for (guint i = 0; i < watched->sightings->len; i++) {
        if (sightings[i].seen.kind == STK_SAW_TOWER && kept++ > 0)
            break;
        if (sightings[i].seen.kind == STK_SAW_TOWER)
            sightings[0] = sightings[i];
        else if (tower_in(watched, i))
            sightings[0].seen.tower = sightings[i].seen.tower;
    }
    kept = MIN(kept, 1);
    watched->end = kept ? sightings[0].seen_at : watched->start;
    g_array_set_size(watched->sightings, kept);
    if (compare_towers(watched, other) != STK_TOWERS_SAME)
        g_array_set_size(watched->sightings, 0);
}

typedef struct {
    const StkWatched *first;
    const StkWatched *second;
    GArray *ones; /* their landmarks */
    GArray *others;
    StkLikeness towers;
} Sides;

/* Whether most of what the poorer camera saw is borne out by the other. */
static bool is_borne_out(const Sides *both, Fit fit)
{
    if (fit.pairs == 0)
        return false;
    int common = MIN(count_within(both->ones, both->second, both->others, fit.shift),
                     count_within(both->others, both->first, both->ones, -fit.shift));
    bool is_suspect =
        both->towers != STK_TOWERS_SAME && end_apart(both->ones, both->others, fit.shift);
    return fit.pairs >= (is_suspect ? LEAST_SHARE_DESPITE_FALLS : LEAST_SHARE) * common;
}

static StkSync judge_sync(const Sides *both, double *shift)
{
    bool same_tower = both->towers == STK_TOWERS_SAME;
    bool other_tower = both->towers == STK_TOWERS_DIFFERENT;
    int fewer = MIN(stk_watched_count(both->first), stk_watched_count(both->second));
    Fit fit = best_fit(both->ones, both->others, same_tower ? INFINITY : STK_MOST_APART + MARGIN);
    bool by_moves = !other_tower && is_borne_out(both, fit);
    if (by_moves && fit.exact >= TELLING) {
        *shift = fit.shift + fit.error;
        return STK_SYNC_FOUND;
    }
    StkMotionMatch motion =
        stk_sync_by_motion(both->first, both->second, STK_MOST_APART + MARGIN, shift);
    /* A camera that has followed no game may have taken something else for the tower. */
    if (motion == STK_MOTION_MATCHES && (!other_tower || fewer < TELLING))
        return !other_tower && is_borne_out(both, fit_at(both->ones, both->others, *shift))
                   ? STK_SYNC_FOUND
                   : STK_SYNC_ONE_SIDED;
    if (other_tower)
        return STK_SYNC_OTHER_TOWER;
    *shift = fit.shift + fit.error;
    bool differ = motion == STK_MOTION_DIFFERS && !same_tower && both->first->sightings->len > 0 &&
                  both->second->sightings->len > 0;
    int possible = differ ? TELLING : (int)MIN(both->ones->len, both->others->len);
    if (by_moves && fit.pairs >= MIN(possible, TELLING - same_tower))
        return STK_SYNC_FOUND;
    return differ || (!same_tower && fewer >= TELLING) ? STK_SYNC_OTHER_MOVES : STK_SYNC_TOO_LITTLE;
}

StkSync stk_sync_recordings(const StkWatched *first, const StkWatched *second, double *shift)
{
    g_autoptr(GArray) ones = landmarks_of(first);
    g_autoptr(GArray) others = landmarks_of(second);
    return judge_sync(&(Sides){first, second, ones, others, compare_towers(first, second)}, shift);
}
