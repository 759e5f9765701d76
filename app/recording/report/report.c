#include "app/recording/report/report.h"

#include "app/cli/terminal.h"
#include "app/recording/output.h"
#include "app/recording/progress.h"
#include "app/recording/report/chapter.h"
#include "referee/embedded.h"

extern const StkEmbedded stk_report_style[];

/* From the opening, or else the first move, to the fall, or else the last move. */
static void find_span(StkChapter *chapter)
{
    const StkScene *opening = stk_footage_opening(chapter->footage);
    chapter->start = opening ? opening->began : -1;
    chapter->end = chapter->fall->id ? chapter->fall->time : -1;
    for (int i = 0; i < chapter->ruling_count; i++) {
        chapter->start = chapter->start < 0 ? chapter->rulings[i].time : chapter->start;
        chapter->end = fmax(chapter->end, chapter->rulings[i].time);
    }
    if (chapter->start < 0 || chapter->end < chapter->start)
        chapter->end = chapter->start;
}

static void fetch_pictures(StkThumbnails *thumbnails, const StkChapter *chapter)
{
    const StkFootage *footage = chapter->footage;
    if (!footage->path)
        return;
    g_autofree char *missing = stk_footage_missing_file(footage);
    if (missing) {
        stk_warn("%s is gone or has changed, so game %d has drawings in place of pictures; --video "
                 "says where it is now",
                 missing, chapter->number);
        return;
    }
    g_autoptr(GError) error = NULL;
    StkProgress progress = stk_progress_bar(stk_text(chapter->lang, "progress.report"));
    stk_thumbnails_fill(thumbnails, chapter->game, footage, progress, &error);
    stk_progress_clear();
    if (error)
        stk_warn("the report has no pictures from %s: %s", footage->path, error->message);
}

static void write_sections(const StkChapter *chapter)
{
    stk_html(chapter->page, "<div class=\"game\">\n");
    stk_report_result(chapter);
    stk_report_timeline(chapter);
    stk_report_fall(chapter);
    stk_report_players(chapter);
    stk_report_incidents(chapter);
    stk_report_balance(chapter);
    stk_report_lean(chapter);
    stk_report_moves(chapter);
    stk_html(chapter->page, "</div>\n");
}

static GString *begin_page(StkLang lang)
{
    GString *page = g_string_new(NULL);
    stk_html(page,
             "<!DOCTYPE html>\n<html lang=\"%s\"><head><meta charset=\"utf-8\">\n"
             "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
             "<meta http-equiv=\"Content-Security-Policy\" "
             "content=\"default-src 'none'; img-src data:; style-src 'unsafe-inline'\">\n"
             "<title>%s</title>\n",
             stk_lang_code(lang), stk_text(lang, "report.title"));
    g_string_append_printf(page, "<style>\n%s</style></head>\n<body><main>\n",
                           stk_report_style[0].data);
    return page;
}

static void end_page(GString *page)
{
    stk_html(page, "</main><footer>stacko %s</footer></body></html>\n", STK_VERSION);
}

static void write_game(GString *page, const StkReferee *referee, int number, StkLang lang,
                       bool with_pictures)
{
    g_autoptr(StkFootage) footage = stk_footage_of_game(referee, number);
    g_autoptr(StkThumbnails) thumbnails = stk_thumbnails_new();
    StkChapter chapter = {
        .page = page,
        .lang = lang,
        .number = number,
        .game = stk_referee_game(referee, number),
        .party = stk_referee_party(referee, number),
        .details = stk_referee_details(referee, number),
        .footage = footage,
        .thumbnails = thumbnails,
    };
    chapter.rulings = stk_game_rulings(chapter.game, &chapter.ruling_count);
    chapter.fall = &stk_game_state(chapter.game)->fall;
    for (int player = 1; player <= chapter.party->setup.players; player++)
        chapter.names[player] = stk_party_name(chapter.party, player, lang);
    find_span(&chapter);
    if (with_pictures)
        fetch_pictures(thumbnails, &chapter);
    write_sections(&chapter);
    for (int player = 1; player <= STK_MAX_PLAYERS; player++)
        g_free(chapter.names[player]);
}

bool stk_report_write(const StkReferee *referee, StkLang lang, const char *path, GError **error)
{
    g_autoptr(GString) page = begin_page(lang);
    for (int game = 1; game <= stk_referee_game_count(referee); game++)
        if (!stk_referee_is_removed(referee, game))
            write_game(page, referee, game, lang, true);
    end_page(page);
    return stk_output_write(path, page->str, page->len, error);
}

GBytes *stk_report_of_game(const StkReferee *referee, int game, StkLang lang)
{
    GString *page = begin_page(lang);
    write_game(page, referee, game, lang, false);
    end_page(page);
    return g_string_free_to_bytes(page);
}
