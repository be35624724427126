// Measures how many tests a second a job does.

const BURST_MS = 5;
const BURSTS_KEPT = 9;

export class Meter {
  rates = [];

  // Browsers round their clocks, some to a whole millisecond, which is longer than most jobs take.
  // So a burst starts just as the clock ticks, and repeats the job for several ticks. The job
  // returns how many tests it did.
  measure(job) {
    const before = performance.now();
    let start = before;
    while (start === before) start = performance.now();

    let tests = 0;
    let elapsed = 0;
    while (elapsed < BURST_MS) {
      tests += job();
      elapsed = performance.now() - start;
    }
    this.rates = [...this.rates, (1000 * tests) / elapsed].slice(-BURSTS_KEPT);
  }

  // The median leaves out the bursts that were interrupted, or ran before the code was optimised.
  get rate() {
    return [...this.rates].sort((a, b) => a - b)[this.rates.length >> 1];
  }
}
