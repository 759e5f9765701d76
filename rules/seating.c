#include "rules/seating.h"

StkSeating stk_seating_new(int players, unsigned latecomers)
{
    StkSeating seating = {0};
    for (int player = 1; player <= players; player++)
        if (!(latecomers & 1U << player))
            seating.players[seating.count++] = player;
    return seating;
}

/* `count` for a player who has no seat. */
static int seat_of(const StkSeating *seating, int player)
{
    int seat = 0;
    while (seat < seating->count && seating->players[seat] != player)
        seat++;
    return seat;
}

bool stk_seating_has(const StkSeating *seating, int player)
{
    return seat_of(seating, player) < seating->count;
}

int stk_seating_step(const StkSeating *seating, int player, int steps)
{
    int seat = seat_of(seating, player) + steps % seating->count + seating->count;
    return seating->players[seat % seating->count];
}

void stk_seating_add(StkSeating *seating, int player, int neighbour)
{
    int seat = seating->count;
    for (int last = seat_of(seating, neighbour) + 1; seat > last; seat--)
        seating->players[seat] = seating->players[seat - 1];
    seating->players[seat] = player;
    seating->count++;
}

void stk_seating_remove(StkSeating *seating, int player)
{
    for (int seat = seat_of(seating, player); seat + 1 < seating->count; seat++)
        seating->players[seat] = seating->players[seat + 1];
    seating->count--;
}
