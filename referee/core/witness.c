#include "referee/core/witness.h"

#include <string.h>

#include "referee/notation/arm_json.h"
#include "referee/seats/movers.h"

/* The moves and the fall, in the order of play. Free with g_free(). */
static int *list_reaches(const StkGame *game, int *count)
{
    const StkRuling *rulings = stk_game_rulings(game, count);
    int *ids = g_new0(int, *count + 1);
    for (int i = 0; i < *count; i++)
        ids[i] = rulings[i].id;
    if (stk_game_state(game)->fall.id)
        ids[(*count)++] = stk_game_state(game)->fall.id;
    return ids;
}

/* By event id; a revision's arm replaces its move's. NULL if the game has none. */
static StkArm *collect_arms(const StkMatch *match)
{
    int count = stk_game_event_count(match->game);
    StkArm *arms = NULL;
    for (int id = 1; id <= count; id++) {
        StkArm arm = stk_arm_from_json(json_object_get(stk_match_marks(match, id), "arm"));
        if (!arm.seen || !stk_game_event_stands(match->game, id))
            continue;
        const StkEvent *event = stk_game_event(match->game, id);
        arms = arms ? arms : g_new0(StkArm, count + 1);
        arms[event->kind == STK_EVENT_REVISED ? event->target : id] = arm;
    }
    return arms;
}

typedef struct {
    int players[STK_MAX_PLAYERS];
    int count;
} SeatOrder;

static SeatOrder seats_at(const StkGame *game, int id)
{
    SeatOrder seats = {0};
    seats.count = stk_game_seats_at(game, id, seats.players);
    return seats;
}

/* From 1, or 0 for a player who has none. */
static int seat_of(const SeatOrder *seats, int player)
{
    for (int seat = 0; seat < seats->count; seat++)
        if (seats->players[seat] == player)
            return seat + 1;
    return 0;
}

/* Chairs are moved when somebody joins or leaves, so the seats are then learnt anew. */
static void find_movers(const StkGame *game, const StkArm *arms, const int *ids, int count,
                        int *movers)
{
    g_autofree int *due = g_new(int, stk_game_event_count(game) + 1);
    g_autofree StkReach *reaches = g_new(StkReach, count);
    stk_game_due_by_blocks(game, due);
    for (int first = 0, end = 0; first < count; first = end) {
        SeatOrder seats = seats_at(game, ids[first]);
        for (; end < count; end++) {
            SeatOrder now = seats_at(game, ids[end]);
            if (memcmp(&now, &seats, sizeof seats) != 0)
                break;
            reaches[end] = (StkReach){arms[ids[end]], seat_of(&seats, due[ids[end]])};
        }
        stk_infer_movers(seats.count, reaches + first, end - first, movers + first);
        for (int i = first; i < end; i++)
            movers[i] = movers[i] ? seats.players[movers[i] - 1] : 0;
    }
}

void stk_match_witness(StkMatch *match)
{
    if (!match->marks)
        return;
    int count = 0;
    g_autofree int *ids = list_reaches(match->game, &count);
    g_autofree int *movers = g_new0(int, count + 1);
    g_autofree StkArm *arms = collect_arms(match);
    if (arms)
        find_movers(match->game, arms, ids, count, movers);

    bool is_news = false;
    for (int i = 0; i < count; i++) {
        bool inferred = json_is_true(json_object_get(stk_match_marks(match, ids[i]), "inferred"));
        is_news |= stk_game_set_witness(match->game, ids[i], (StkWitness){movers[i], inferred});
    }
    if (is_news)
        stk_game_replay(match->game);
}
