/* Cyrillic in Latin letters, for an English voice, which would otherwise spell a name out. */
#ifndef STACKO_REFEREE_TEXT_ROMANISE_H
#define STACKO_REFEREE_TEXT_ROMANISE_H

/* Takes over `text`, which is UTF-8 or NULL. Free the result with g_free(). */
char *stk_romanise(char *text);

#endif
