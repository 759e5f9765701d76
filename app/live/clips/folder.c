#include "app/live/clips/folder.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "referee/error.h"

enum {
    SPARE_DISK_BYTES = 100 << 20, /* pictures must never fill the disk that the record needs */
};

typedef struct {
    char *name;
    gint64 bytes;
} KeptGame;

struct StkKeepFolder {
    char *path;
    gint64 budget;
    /* Only the game in hand grows, so the others are measured when it changes. */
    char *game;
    GArray *others; /* KeptGame, the oldest last */
    gint64 other_bytes;
};

static void clear_game(gpointer game)
{
    g_free(((KeptGame *)game)->name);
}

StkKeepFolder *stk_keep_folder_open(const char *path, gint64 budget, GError **error)
{
    if (g_mkdir_with_parents(path, 0700) != 0 || g_access(path, W_OK | X_OK) != 0) {
        g_set_error(error, STK_ERROR, STK_ERROR_INPUT,
                    "cannot keep pictures in %s: %s; give --keep a folder that you may write to",
                    path, g_strerror(errno));
        return NULL;
    }
    StkKeepFolder *folder = g_new(StkKeepFolder, 1);
    *folder = (StkKeepFolder){.path = g_strdup(path),
                              .budget = budget,
                              .others = g_array_new(FALSE, FALSE, sizeof(KeptGame))};
    g_array_set_clear_func(folder->others, clear_game);
    return folder;
}

void stk_keep_folder_free(StkKeepFolder *folder)
{
    g_array_unref(folder->others);
    g_free(folder->game);
    g_free(folder->path);
    g_free(folder);
}

gint64 stk_keep_folder_budget(const StkKeepFolder *folder)
{
    return folder->budget;
}

static bool is_own_file(const char *name)
{
    int id = 0;
    StkClipFile file = STK_CLIP_INDEX;
    return stk_clip_parse_file_name(name, &id, &file) ||
           (g_str_is_ascii(name) && g_regex_match_simple("^video-\\d+\\.mp4$", name, 0, 0));
}

static GPtrArray *own_files(const StkKeepFolder *folder, const char *game)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *path = g_build_filename(folder->path, game, NULL);
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));)
        if (is_own_file(name))
            g_ptr_array_add(paths, g_build_filename(path, name, NULL));
    return paths;
}

static gint64 size_of(const StkKeepFolder *folder, const char *game)
{
    g_autoptr(GPtrArray) paths = own_files(folder, game);
    gint64 bytes = 0;
    for (guint i = 0; i < paths->len; i++) {
        GStatBuf file;
        bytes += g_lstat(paths->pdata[i], &file) == 0 ? file.st_size : 0;
    }
    return bytes;
}

static gint newest_first(gconstpointer a, gconstpointer b)
{
    return g_strcmp0(((const KeptGame *)b)->name, ((const KeptGame *)a)->name);
}

static void measure_others(StkKeepFolder *folder, const char *game)
{
    g_free(folder->game);
    folder->game = g_strdup(game);
    folder->other_bytes = 0;
    g_array_set_size(folder->others, 0);
    g_autoptr(GDir) dir = g_dir_open(folder->path, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        if (!stk_clip_is_game_name(name) || g_str_equal(name, game))
            continue;
        const KeptGame other = {g_strdup(name), size_of(folder, name)};
        g_array_append_val(folder->others, other);
        folder->other_bytes += other.bytes;
    }
    g_array_sort(folder->others, newest_first);
}

static void delete_oldest(StkKeepFolder *folder)
{
    const KeptGame *oldest = &g_array_index(folder->others, KeptGame, folder->others->len - 1);
    g_autoptr(GPtrArray) paths = own_files(folder, oldest->name);
    for (guint i = 0; i < paths->len; i++)
        g_unlink(paths->pdata[i]);
    g_autofree char *path = g_build_filename(folder->path, oldest->name, NULL);
    g_rmdir(path);
    folder->other_bytes -= oldest->bytes;
    g_array_set_size(folder->others, folder->others->len - 1);
}

bool stk_keep_folder_make_room(StkKeepFolder *folder, const char *game, gint64 bytes)
{
    if (g_strcmp0(folder->game, game) != 0)
        measure_others(folder, game);
    const gint64 wanted = size_of(folder, game) + bytes;
    if (wanted > folder->budget)
        return false;
    while (folder->other_bytes + wanted > folder->budget)
        delete_oldest(folder);
    struct statvfs disk;
    return statvfs(folder->path, &disk) == 0 &&
           (gint64)disk.f_bavail * (gint64)disk.f_frsize > SPARE_DISK_BYTES;
}

static char *path_of(const StkKeepFolder *folder, const char *game, int id, StkClipFile file)
{
    g_autofree char *name = stk_clip_file_name(id, file);
    return g_build_filename(folder->path, game, name, NULL);
}

static void make_game_folder(const StkKeepFolder *folder, const char *game)
{
    g_autofree char *path = g_build_filename(folder->path, game, NULL);
    g_mkdir(path, 0700);
}

bool stk_keep_folder_save(StkKeepFolder *folder, const StkClip *clip)
{
    bool saved = stk_keep_folder_make_room(folder, clip->game, (gint64)stk_clip_size(clip));
    if (saved)
        make_game_folder(folder, clip->game);
    for (StkClipFile file = 0; saved && file < STK_CLIP_FILE_COUNT; file++) {
        GBytes *bytes = clip->files[file];
        g_autofree char *path = path_of(folder, clip->game, clip->id, file);
        saved = !bytes || g_file_set_contents_full(path, g_bytes_get_data(bytes, NULL),
                                                   (gssize)g_bytes_get_size(bytes),
                                                   G_FILE_SET_CONTENTS_NONE, 0666, NULL);
    }
    return saved;
}

GBytes *stk_keep_folder_load(const StkKeepFolder *folder, const char *game, int id,
                             StkClipFile file)
{
    g_autofree char *path = path_of(folder, game, id, file);
    char *data = NULL;
    gsize size = 0;
    return stk_clip_is_game_name(game) && g_file_get_contents(path, &data, &size, NULL)
               ? g_bytes_new_take(data, size)
               : NULL;
}

void stk_keep_folder_list(const StkKeepFolder *folder, const char *game, GArray *ids)
{
    g_autofree char *path = g_build_filename(folder->path, game, NULL);
    g_autoptr(GDir) dir = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; dir && (name = g_dir_read_name(dir));) {
        int id = 0;
        StkClipFile file = STK_CLIP_INDEX;
        if (stk_clip_parse_file_name(name, &id, &file) && file == STK_CLIP_INDEX)
            g_array_append_val(ids, id);
    }
}

char *stk_keep_folder_video_path(const StkKeepFolder *folder, const char *game)
{
    make_game_folder(folder, game);
    for (int part = 1;; part++) {
        g_autofree char *path = g_strdup_printf("%s/%s/video-%d.mp4", folder->path, game, part);
        if (!g_file_test(path, G_FILE_TEST_EXISTS))
            return g_steal_pointer(&path);
    }
}
