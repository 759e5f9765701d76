/* A folder for one test program's files. */
#ifndef STACKO_TESTS_SUPPORT_SCRATCH_H
#define STACKO_TESTS_SUPPORT_SCRATCH_H

/* Made at the first call, and removed with all that it holds when the program exits. */
const char *scratch_folder(void);

#endif
