// Reports an endless loop to a Vulkan host.

/// Once one pixel has failed, those that have not started need not wait for their own fuel to run out.
bool fx_has_failed() { return fx_failure_word != 0u; }

/// Whether the device has cut a loop short. After that it runs every loop only once, which this one detects.
bool fx_were_loops_cut() {
    uint state = frame.two;
    do state = state * state + 1u;
    while (state < 20u);
    return state == 5u;
}

/// A cut stops a pixel's neighbours too, so the loop that is reported is that of the pixel that ran longest.
void fx_report_loops() {
    uint rank = uint(findMSB(fx_max_iterations) + 1) << 24;
    if (fx_fuel < 0) atomicMax(fx_failure_word, fx_longest_loop);
    else if (fx_cuts_loops && fx_were_loops_cut()) atomicMax(fx_failure_word, 0x80000000u | rank | fx_longest_loop);
}
