/* A program that knows only the first release's headers. It plays a game, and watches the picture
 * on standard input: 1280 by 720 pixels of RGB. */
#include <stdio.h>

#include <stacko.h>

enum {
    WIDTH = 1280,
    HEIGHT = 720,
};

static void print_game(void)
{
    const StkBlock blocks[] = {{STK_RED, STK_THREE}, {STK_BLUE, STK_THREE}, {STK_GREEN, STK_ONE}};
    StkGame *game = stk_game_new((StkSetup){3, STK_RULE_WILD_PAYS});
    for (int i = 0; i < 3; i++) {
        StkEvent event = stk_event(STK_EVENT_LAID);
        event.move = stk_move_by_hand(blocks[i]);
        stk_game_add(game, &event);
    }
    StkEvent fall = stk_event(STK_EVENT_FALL);
    stk_game_add(game, &fall);
    int count = 0;
    const StkRuling *rulings = stk_game_rulings(game, &count);
    for (int i = 0; i < count; i++)
        printf("%d %s, ", rulings[i].player, stk_verdict_name(rulings[i].verdict));
    printf("%s, won by %d\n", rulings[2].reason == STK_REASON_NO_MATCH ? "no match" : "?",
           stk_game_state(game)->fall.winner);
    stk_game_free(game);
}

static void print_tower(void *user, const StkObservation *observation)
{
    if (observation->kind == STK_SAW_TOWER)
        fprintf(user, "saw %d blocks\n", stk_tower_blocks(&observation->tower));
}

static void watch(const StkFrame *frame, StkObserver observer)
{
    StkWatcher *watcher = stk_watcher_new(NULL, observer, stdout);
    for (int i = 0; i < 30; i++)
        stk_watcher_feed(watcher, frame, i / 10.0);
    stk_watcher_finish(watcher);
    /* The library must not write past the struct as it was then. */
    struct {
        StkReading reading;
        int guard;
    } room = {.guard = 1};
    if (stk_watcher_reading(watcher, &room.reading) == STK_READ_OK && room.guard == 1)
        printf("%d layers\n", room.reading.tower.layers);
    stk_watcher_free(watcher);
}

int main(void)
{
    static uint8_t pixels[HEIGHT][WIDTH][3];
    print_game();
    if (fread(pixels, sizeof pixels, 1, stdin) != 1)
        return 1;
    StkFrame frame = stk_frame_from_rgb(&pixels[0][0][0], WIDTH, HEIGHT, 3 * WIDTH, 3);
    watch(&frame, print_tower);
    watch(&frame, NULL);
    return 0;
}
