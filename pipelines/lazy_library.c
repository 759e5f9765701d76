#include "pipelines/lazy_library.h"

#include <dlfcn.h>
#include <string.h>

void *stk_lazy_library_load(const char *file, const StkLazyFunction *functions, size_t count)
{
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    for (size_t i = 0; library && i < count; i++) {
        void *function = dlsym(library, functions[i].name);
        if (!function)
            return NULL;
        memcpy(functions[i].member, &function, sizeof function);
    }
    return library;
}
