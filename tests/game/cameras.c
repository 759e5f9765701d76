#include "tests/game/cameras.h"

#include "referee/fusion/numbering.h"
#include "rules/event.h"

static const int LAYERS = STK_FULL_SET / STK_SLOTS;

static StkGuess guess_of(StkColour colour, StkFace face)
{
    return stk_move_by_hand((StkBlock){colour, face}).guess;
}

TrueGame true_game(guint32 seed)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    TrueGame game = {.tower.layers = LAYERS};
    for (int i = 0; i < STK_FULL_SET; i++) {
        StkColour colour = g_rand_int_range(chance, STK_RED, STK_PURPLE);
        StkFace face = g_rand_int_range(chance, STK_ONE, STK_SKIP);
        game.tower.slots[i / STK_SLOTS][i % STK_SLOTS] = (StkSlot){true, guess_of(colour, face)};
    }
    double time = 1;
    for (int i = 0; i < MOVES; i++) {
        StkPlace from = {1 + (i * 5 + (int)(seed % 13)) % 13, g_rand_int_range(chance, 1, 4)};
        StkPlace to = {LAYERS + 1 + i / STK_SLOTS, 1 + (i + (int)(seed % 3)) % STK_SLOTS};
        time += g_rand_double_range(chance, 4, 8);
        StkGuess guess = game.tower.slots[from.layer - 1][from.slot - 1].guess;
        game.moves[i] = (StkObservation){
            .kind = STK_SAW_MOVE,
            .time = time,
            .move = {.id = i + 1, .guess = guess, .from = from, .to = to, .sure = true},
            .arm = {true, 120.0F * (float)(i % 3), 10, {0.2F * (float)(i % 3), 0.3F, 0.3F}, {0}},
        };
    }
    game.fall = time + 4;
    return game;
}

static void add(StkWatched *watched, StkObservation seen, double delay)
{
    StkSighting sighting = {seen, seen.time + delay};
    g_array_append_val(watched->sightings, sighting);
}

static StkObservation look_at_move(StkObservation seen, Camera camera, StkNumbering numbering)
{
    StkSeenMove *move = &seen.move;
    seen.time += camera.lead;
    seen.arm.bearing += camera.zero;
    move->from = stk_renumber_place(numbering, move->from);
    move->to = stk_renumber_place(numbering, move->to);
    if (camera.viewpoint == ABOVE || (camera.viewpoint == FACE_ON && move->from.layer % 2 == 0)) {
        move->guess = guess_of(move->guess.block.colour, STK_FACE_UNKNOWN);
        move->from = (StkPlace){0, 0};
        move->sure = false;
    }
    return seen;
}

StkWatched film(const TrueGame *game, Camera camera)
{
    StkWatched watched = {g_array_new(FALSE, FALSE, sizeof(StkSighting)), 0,
                          game->fall + camera.lead + 3, NULL};
    StkNumbering numbering = {0, {camera.reversed[0] ? -1 : 1, camera.reversed[1] ? -1 : 1}};
    StkNumbering readable = numbering;
    readable.sense[0] *= camera.viewpoint != FACE_ON;
    StkObservation tower = {.kind = STK_SAW_TOWER};
    if (camera.viewpoint != ABOVE)
        tower.tower = stk_renumber_tower(readable, &game->tower);
    add(&watched, tower, 0.5);

    for (int i = 0; i < MOVES; i++) {
        StkObservation seen = look_at_move(game->moves[i], camera, numbering);
        seen.move.unseen = camera.covered >> i & 1;
        seen.time += seen.move.unseen ? 2.5 : 0.05 * (i % 3) * camera.viewpoint;
        seen.arm.seen = !seen.move.unseen;
        if (!(camera.missed >> i & 1))
            add(&watched, seen, 0.4);
    }
    add(&watched, (StkObservation){.kind = STK_SAW_FALL, .time = game->fall + camera.lead}, 1);
    return watched;
}
