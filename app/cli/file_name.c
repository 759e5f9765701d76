#include "app/cli/file_name.h"

#include <string.h>

#include "referee/error.h"

#define PICTURES "png jpg jpeg gif webp heic heif avif tif tiff bmp ppm svg"
#define VIDEOS "mp4 m4v mov mkv webm avi ts mts m2ts mpg mpeg h264 264 h265 hevc flv wmv ogv 3gp"

/* An ending that is not here, such as ".tmp", says nothing of the format. */
static const char KNOWN_ENDINGS[] =
    PICTURES " " VIDEOS " html htm pdf doc docx odt md txt csv xlsx xml json jsonl zip gz "
             "vtt srt ass ssa sub sbv ttml edl ffmeta ffmetadata mp3 m4a wav ogg profile notes";

static const struct {
    const char *noun;
    const char *endings; /* those that can be written */
    const char *advice;
} KINDS[] = {
    [STK_FILE_RECORD] = {"a game record", "jsonl json txt", ".jsonl"},
    [STK_FILE_PROFILE] = {"a profile", "profile json txt", ".profile"},
    [STK_FILE_BUNDLE] = {"a bundle", "json txt", ".json"},
    [STK_FILE_REPORT] = {"a report", "html htm", ".html"},
    [STK_FILE_CAPTIONS] = {"captions", "vtt srt", ".vtt or .srt"},
    [STK_FILE_CHAPTERS] = {"chapters", "vtt txt ffmeta ffmetadata", ".vtt, .txt or .ffmeta"},
    [STK_FILE_PICTURE] = {"a picture", "png jpg jpeg", ".png or .jpg"},
    [STK_FILE_VIDEO] = {"a video", "mp4 m4v mov mkv webm", ".mp4, .mov, .mkv or .webm"},
};

const char *stk_file_kind_noun(StkFileKind kind)
{
    return KINDS[kind].noun;
}

bool stk_has_ending(const char *path, const char *endings)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *ending = dot ? g_ascii_strdown(dot + 1, -1) : NULL;
    g_auto(GStrv) list = g_strsplit(endings, " ", -1);
    return ending && g_strv_contains((const char *const *)list, ending);
}

bool stk_file_name_check(const char *path, StkFileKind kind, GError **error)
{
    if (g_str_equal(path, "-"))
        return STK_BAD_USAGE(error, "%s cannot go to standard output; give a name that ends in %s",
                             KINDS[kind].noun, KINDS[kind].advice);
    return !stk_has_ending(path, KNOWN_ENDINGS) || stk_has_ending(path, KINDS[kind].endings) ||
           STK_BAD_USAGE(error, "%s cannot be written as %s; end the name %s in %s",
                         KINDS[kind].noun, strrchr(path, '.'), path, KINDS[kind].advice);
}
