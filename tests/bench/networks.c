/* Milliseconds of CPU time for one run of the finder, in floats and with each 8-bit kernel. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "vision/nn/runtime.h"

enum {
    WIDTH = 320,
    HEIGHT = 180,
    ROUNDS = 9,
};

static double time_run(const StkInt8Kernel *kernel)
{
    static float tensors[2][WIDTH * HEIGHT * 4];
    for (int i = 0; i < WIDTH * HEIGHT * 3; i++)
        tensors[0][i] = (float)(i & 255) / 128 - 1;
    clock_t start = clock();
    stk_network_run_with(&stk_finder_network, kernel, (StkTensor){tensors[0], WIDTH, HEIGHT},
                         tensors[1]);
    return 1e3 * (double)(clock() - start) / CLOCKS_PER_SEC;
}

int main(void)
{
    for (int index = -1; index < 0 || stk_int8_kernel(index); index++) {
        const StkInt8Kernel *kernel = stk_int8_kernel(index);
        double least = INFINITY;
        for (int round = 0; round < (index == 0 ? 1 : ROUNDS); round++)
            least = fmin(least, time_run(kernel));
        printf("%s: %.2f\n", kernel ? kernel->name : "floats", least);
    }
    return EXIT_SUCCESS;
}
