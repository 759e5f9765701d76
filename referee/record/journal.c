#include "referee/record/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "referee/error.h"

struct StkJournal {
    int fd;
    bool is_file; /* not a pipe or a device, which can be neither cut nor synced */
    off_t length; /* of the whole lines on disk */
    GString *queued;
};

/* A new file outlives a power cut only once its folder is synced too. */
static void sync_folder(const char *folder)
{
    int fd = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0) {
        fsync(fd);
        close(fd);
    }
}

StkJournal *stk_journal_open(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NONBLOCK, 0666);
    if (fd < 0) {
        g_set_error(error, STK_ERROR, STK_ERROR_INPUT,
                    "cannot write the record %s: %s; choose another place with --record", path,
                    g_strerror(errno));
        return NULL;
    }
    struct stat status;
    bool is_file = fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
    if (is_file && flock(fd, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        g_set_error(error, STK_ERROR, STK_ERROR_INPUT,
                    "another stacko is writing the record %s; stop it, or choose another file with "
                    "--record",
                    path);
        close(fd);
        return NULL;
    }
    sync_folder(folder);
    StkJournal *journal = g_new(StkJournal, 1);
    *journal = (StkJournal){fd, is_file, 0, g_string_new(NULL)};
    return journal;
}

void stk_journal_free(StkJournal *journal)
{
    if (!journal)
        return;
    stk_journal_flush(journal);
    close(journal->fd);
    g_string_free(journal->queued, TRUE);
    g_free(journal);
}

void stk_journal_keep(StkJournal *journal, size_t length)
{
    journal->length = (off_t)length;
}

void stk_journal_queue(StkJournal *journal, const char *text)
{
    g_string_append(journal->queued, text);
}

static bool cut_to_whole_lines(const StkJournal *journal)
{
    return !journal->is_file || ftruncate(journal->fd, journal->length) == 0;
}

static bool write_queued(const StkJournal *journal)
{
    const GString *text = journal->queued;
    for (size_t done = 0; done < text->len;) {
        ssize_t written = write(journal->fd, text->str + done, text->len - done);
        if (written < 0 && errno != EINTR)
            return false;
        done += MAX(written, 0);
    }
    return !journal->is_file || fdatasync(journal->fd) == 0;
}

int stk_journal_flush(StkJournal *journal)
{
    if (journal->queued->len == 0)
        return 0;
    if (!cut_to_whole_lines(journal) || !write_queued(journal)) {
        int cause = errno;
        cut_to_whole_lines(journal);
        return cause;
    }
    journal->length += (off_t)journal->queued->len;
    g_string_truncate(journal->queued, 0);
    return 0;
}
