/* Embeds the files that scripts/train writes. They are used in place, from read-only memory. */

#define EMBED(symbol, file)                                                                        \
    __asm__(".pushsection .rodata\n"                                                               \
            ".balign 32\n"                                                                         \
            ".skip 28\n" /* so that the layers after the count lie on whole vectors */             \
            ".globl " #symbol "\n"                                                                 \
            ".hidden " #symbol "\n" #symbol ":\n"                                                  \
            ".incbin \"" WEIGHTS_DIR "/" file "\"\n"                                               \
            ".popsection")

EMBED(stk_finder_network, "finder.weights");
EMBED(stk_steep_finder_network, "steep_finder.weights");
EMBED(stk_reader_network, "reader.weights");
EMBED(stk_segmenter_network, "segmenter.weights");
