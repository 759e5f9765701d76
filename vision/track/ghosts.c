#include "vision/track/ghosts.h"

enum {
    SIDE = STK_SURROUNDINGS_SIDE,
    CELLS = STK_SURROUNDINGS_CELLS,
    LEAST_CELLS = 20, /* a square block width; less passes for no hand */
};

static const struct {
    float changed; /* of full scale; a shadow or noise makes less */
    float fainter; /* contrast of its outline now, against that in the background */
} GHOSTS = {.changed = 0.07F, .fainter = 0.5F};

typedef enum {
    CELL_IGNORED,
    CELL_SAME,
    CELL_CHANGED,
    CELL_VISITED,
} CellState;

/* Changed cells that hang together, and the contrast along their outline. */
typedef struct {
    int cells[CELLS];
    int count;
    float outline_now;
    float outline_before;
} Blob;

static void fill_blob(const StkSurroundings *surroundings, uint8_t *states, int first, Blob *blob)
{
    static const int STEPS[] = {-1, 1, -SIDE, SIDE};
    blob->cells[0] = first;
    blob->count = 1;
    blob->outline_now = blob->outline_before = 0;
    states[first] = CELL_VISITED;
    for (int i = 0; i < blob->count; i++) {
        for (int way = 0; way < 4; way++) {
            const int cell = blob->cells[i];
            const int next = cell + STEPS[way];
            if (states[next] == CELL_CHANGED) {
                states[next] = CELL_VISITED;
                blob->cells[blob->count++] = next;
            } else if (states[next] == CELL_SAME) {
                blob->outline_now +=
                    stk_rgb_difference(surroundings->now[cell], surroundings->now[next]);
                blob->outline_before += stk_rgb_difference(surroundings->background[cell],
                                                           surroundings->background[next]);
            }
        }
    }
}

void stk_absorb_ghosts(StkSurroundings *surroundings)
{
    uint8_t states[CELLS] = {CELL_IGNORED};
    for (int i = SIDE; i < CELLS - SIDE; i++) {
        if ((i + 1) % SIDE < 2 || !surroundings->in_frame[i] || surroundings->on_tower[i])
            continue;
        float change = stk_rgb_difference(surroundings->now[i], surroundings->background[i]);
        states[i] = change > GHOSTS.changed ? CELL_CHANGED : CELL_SAME;
    }
    Blob blob;
    for (int i = 0; i < CELLS; i++) {
        if (states[i] != CELL_CHANGED)
            continue;
        fill_blob(surroundings, states, i, &blob);
        if (blob.count < LEAST_CELLS || blob.outline_now >= GHOSTS.fainter * blob.outline_before)
            continue;
        for (const int *cell = blob.cells; cell < blob.cells + blob.count; cell++)
            surroundings->background[*cell] = surroundings->lasting[*cell] =
                surroundings->now[*cell];
    }
}
