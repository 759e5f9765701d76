/* A program of somebody else's, built against the installed library. */
#include <stdio.h>

#include <stacko.h>

int main(void)
{
    StkGame *game = stk_game_new((StkSetup){.players = 3});
    StkEvent event = stk_event(STK_EVENT_LAID);
    event.move = stk_move_by_hand((StkBlock){STK_RED, STK_SKIP});
    stk_game_add(game, &event);
    const StkState *state = stk_game_state(game);
    printf("player %d takes %s\n", state->player, stk_colour_name(state->demand.colour));
    stk_game_free(game);
    stk_watcher_free(stk_watcher_new(NULL, NULL, NULL));
    return 0;
}
