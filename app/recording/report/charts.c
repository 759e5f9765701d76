/* The game along its time: who laid what, and how the tower leaned. */
#include "app/recording/report/chapter.h"
#include "referee/text/clock.h"

enum {
    TIME_LABELS = 5,
    EM_PER_MOVE = 2, /* the least room that keeps a long game's marks apart; then it scrolls */
};

/* Block widths. The chart spans at least this, so that a straight tower looks straight. */
static const double LEAST_LEAN_RANGE = 0.5;

static double percent_of_time(const StkChapter *chapter, double time)
{
    double share = (time - chapter->start) / (chapter->end - chapter->start);
    return 100 * CLAMP(share, 0, 1);
}

static bool has_all_times(const StkChapter *chapter)
{
    for (int i = 0; i < chapter->ruling_count; i++)
        if (chapter->rulings[i].time < 0)
            return false;
    return chapter->end > chapter->start && (!chapter->fall->id || chapter->fall->time >= 0);
}

static void write_time_axis(const StkChapter *chapter)
{
    stk_html(chapter->page, "<div class=\"axis\">");
    for (int i = 0; i < TIME_LABELS; i++) {
        double share = (double)i / (TIME_LABELS - 1);
        stk_html(chapter->page, "<span style=\"left:%.0f%%\">%s</span>", 100 * share,
                 stk_clock(chapter->start + share * (chapter->end - chapter->start)).text);
    }
    stk_html(chapter->page, "</div>");
}

/* A game that was typed in has no times, and its moves are spaced evenly. */
static void write_mark(const StkChapter *chapter, int index)
{
    const StkRuling *ruling = &chapter->rulings[index];
    StkBlock block = ruling->move.guess.block;
    double left = has_all_times(chapter) ? percent_of_time(chapter, ruling->time)
                                         : 100.0 * (index + 1) / (chapter->ruling_count + 1);
    g_autofree char *sign = stk_report_block_sign(chapter, block);
    g_autofree char *words = stk_words_block(chapter->lang, block);
    stk_html(chapter->page,
             "<a class=\"mark %s is-%s%s\" style=\"left:%.2f%%\" href=\"#move-%d-%d\" "
             "title=\"%s, %s\">%s</a>",
             stk_report_colour_class(block), stk_verdict_name(ruling->verdict),
             ruling->put_back ? " put-back" : "", left, chapter->number, ruling->id, words,
             stk_words_verdict(chapter->lang, ruling->verdict), sign);
}

static void write_lane(const StkChapter *chapter, int player)
{
    stk_html(chapter->page, "<b>%s</b><div class=\"lane\">", chapter->names[player]);
    for (int i = 0; i < chapter->ruling_count; i++)
        if (stk_ruling_mover(&chapter->rulings[i]) == player)
            write_mark(chapter, i);
    if (chapter->fall->id && chapter->fall->player == player)
        stk_html(chapter->page,
                 "<span class=\"mark fall\" style=\"left:100%%\" title=\"%s\">✕</span>",
                 stk_text(chapter->lang, "report.fall"));
    stk_html(chapter->page, "</div>\n");
}

void stk_report_timeline(const StkChapter *chapter)
{
    if (chapter->ruling_count == 0)
        return;
    stk_report_open_section(chapter, "report.timeline");
    stk_html(chapter->page, "<div class=\"panel\"><div class=\"timeline\" style=\"--room:%dem\">\n",
             EM_PER_MOVE * chapter->ruling_count);
    for (int player = 1; player <= chapter->party->setup.players; player++)
        write_lane(chapter, player);
    if (has_all_times(chapter))
        write_time_axis(chapter);
    stk_html(chapter->page, "</div></div></section>\n");
}

static void write_lean_line(const StkChapter *chapter, double range)
{
    const GArray *scenes = chapter->footage->scenes;
    g_autoptr(GString) points = g_string_new(NULL);
    for (guint i = 0; i < scenes->len; i++) {
        const StkScene *scene = &g_array_index(scenes, StkScene, i);
        if (isnan(scene->lean))
            continue;
        double x = percent_of_time(chapter, scene->began);
        double y = 50 - 50 * scene->lean / range;
        g_string_append_printf(points, "%.2f,%.2f ", x, y);
        stk_html(chapter->page, "<i style=\"left:%.2f%%;top:%.2f%%\" title=\"%s: %+.2f\"></i>", x,
                 y, stk_clock(scene->began).text, scene->lean);
    }
    stk_html(chapter->page,
             "<svg viewBox=\"0 0 100 100\" preserveAspectRatio=\"none\" role=\"img\" "
             "aria-label=\"%s\"><path d=\"M0 50H100\"/><polyline points=\"%s\"/></svg>",
             stk_text(chapter->lang, "report.lean"), points->str);
}

void stk_report_lean(const StkChapter *chapter)
{
    const GArray *scenes = chapter->footage->scenes;
    int known = 0;
    double range = LEAST_LEAN_RANGE;
    for (guint i = 0; i < scenes->len; i++) {
        double lean = g_array_index(scenes, StkScene, i).lean;
        known += !isnan(lean);
        /* Not fmax(): GCC 12 for arm64 crashes on vectorising it here. */
        if (fabs(lean) > range)
            range = ceil(10 * fabs(lean)) / 10;
    }
    if (known < 2 || chapter->end <= chapter->start)
        return;

    stk_report_open_section(chapter, "report.lean");
    stk_html(chapter->page,
             "<div class=\"panel\"><div class=\"lean\"><div class=\"scale\"><span>%s %.1f</span>"
             "<span>0</span><span>%s %.1f</span></div><div class=\"plot\">",
             stk_text(chapter->lang, "report.right"), range, stk_text(chapter->lang, "report.left"),
             range);
    write_lean_line(chapter, range);
    stk_html(chapter->page, "</div>");
    write_time_axis(chapter);
    stk_html(chapter->page, "</div><p class=\"note\">%s</p></div></section>\n",
             stk_text(chapter->lang, "report.lean_note"));
}
