// Detects endless loops. When the fuel runs out every loop stops, and the one with the most iterations is reported.

/// About how many operations a pixel's loops may take before they count as endless.
int fx_fuel = 1 << 25;
uint fx_longest_loop = 0u, fx_max_iterations = 0u;

void fx_after_loop(uint number, uint iterations) {
    if ((fx_cuts_loops || fx_fuel < 0) && iterations > fx_max_iterations) {
        fx_longest_loop = number;
        fx_max_iterations = iterations;
    }
}
