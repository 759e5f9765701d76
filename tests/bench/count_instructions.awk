# Reads the log of `qemu -d in_asm,exec,nochain` for bench_frames. A block's instructions are listed
# when it is translated, and a line follows each time that it runs.
/^Trace/ {
    if (listed) size[$3] = listed
    listed = 0
    if ($NF == "begin_frame") frames++
    count[frames] += size[$3]
    next
}
/^IN:/ { listed = 0 }
/^0x/ { listed++ }
END {
    printf "millions of instructions: %.0f in the first frame, which finds the tower;", count[1] / 1e6
    for (frame = 2; frame <= frames; frame++) later += count[frame]
    printf " %.1f a frame in the next %d\n", later / (frames - 1) / 1e6, frames - 1
}
