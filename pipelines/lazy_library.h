/* Loads a library when it is first needed, and keeps its functions in a struct. List them as
 * X(heif, image_release), for `heif_image_release` as `heif.image_release`. */
#ifndef STACKO_PIPELINES_LAZY_LIBRARY_H
#define STACKO_PIPELINES_LAZY_LIBRARY_H

#include <stddef.h>

typedef struct {
    const char *name;
    void *member;
} StkLazyFunction;

/* NOLINTBEGIN(bugprone-macro-parentheses): these are names, not expressions */
#define STK_LAZY_MEMBER(prefix, name) __typeof__(prefix##_##name) *name;
#define STK_LAZY_ENTRY(prefix, name) {#prefix "_" #name, &prefix.name},
/* NOLINTEND(bugprone-macro-parentheses) */

/* NULL if the library or a function is missing. It stays loaded. */
void *stk_lazy_library_load(const char *file, const StkLazyFunction *functions, size_t count);

#endif
