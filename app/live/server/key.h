/* The table key, which a shared server asks of every request, and the file that keeps it. */
#ifndef STACKO_APP_LIVE_SERVER_KEY_H
#define STACKO_APP_LIVE_SERVER_KEY_H

#include <glib.h>

enum {
    STK_DEFAULT_PORT = 8080,
    STK_KEY_DIGITS = 32, /* hexadecimal: 128 random bits */
};

typedef struct {
    char key[STK_KEY_DIGITS + 1];
    int port; /* on which the table was last shared, so that its link can be printed again */
} StkTableKey;

/* The spectators' key follows from the table's, and so is renewed with it, but does not give it
 * away. Free with g_free(). */
char *stk_key_for_spectators(const char *key);

/* Under the XDG state directory. */
char *stk_key_path(void);

/* Fails when the file is missing or damaged. */
gboolean stk_key_read(StkTableKey *table, GError **error);

/* Reads the key, and makes one if there is none or `renew` is set. A `port` other than 0 is noted
 * with it. The file is written atomically, for its owner's eyes only. */
gboolean stk_key_obtain(StkTableKey *table, gboolean renew, int port, GError **error);

#endif
