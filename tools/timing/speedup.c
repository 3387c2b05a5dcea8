#include "timing/speedup.h"

#include <math.h>

// The 97.5% quantile of Student's t. Past the table, its series is within 0.003.
static double student_quantile(uint32_t degrees) {
  static const double FIRST[] = {12.706, 4.303, 3.182, 2.776};
  double x = 1.0 / degrees;
  return degrees <= COUNT_OF(FIRST) ? FIRST[degrees - 1]
                                    : 1.96 + x * (2.372 + x * (2.823 + x * 2.556));
}

static Speedup speedup_of(Job *job, const Times *times, const TimedBuild *build) {
  uint32_t samples = times->sample_count;
  uint32_t workloads = times->workload_count;
  double *by_sample = NEW(job, double, samples);
  double *by_workload = NEW(job, double, workloads);
  double mean = 0;
  double log_seconds = 0;
  for (uint32_t at = 0; at < samples * workloads; at++) {
    double gain = log(times->builds.items[0].seconds[at] / build->seconds[at]);
    by_sample[at / workloads] += gain / workloads;
    by_workload[at % workloads] += gain / samples;
    mean += gain / samples / workloads;
    log_seconds += log(build->seconds[at]) / samples / workloads;
  }
  for (uint32_t workload = 0; workload < workloads; workload++)
    by_workload[workload] = exp(by_workload[workload]);

  double squares = 0;
  for (uint32_t sample = 0; sample < samples; sample++)
    squares += pow(by_sample[sample] - mean, 2);
  double reach = samples > 1
                     ? student_quantile(samples - 1) * sqrt(squares / (samples - 1) / samples)
                     : INFINITY;
  return (Speedup){exp(log_seconds), exp(mean), exp(mean - reach), exp(mean + reach), by_workload};
}

Speedup *speedups_of(Job *job, const Times *times) {
  Speedup *speedups = NEW(job, Speedup, times->builds.count);
  double error = 1;
  for (uint32_t i = 0; i < times->builds.count; i++) {
    Speedup speedup = speedups[i] = speedup_of(job, times, &times->builds.items[i]);
    if (times->builds.items[i].is_control && (speedup.low > 1 || speedup.high < 1))
      error = fmax(speedup.ratio, 1 / speedup.ratio);
  }
  for (uint32_t i = 0; i < times->builds.count; i++) {
    speedups[i].least = speedups[i].low / error;
    speedups[i].most = speedups[i].high * error;
  }
  return speedups;
}

const char *speedup_verdict(const Speedup *speedup) {
  static const double ROUNDING = 1e-9;
  if (speedup->least > 1 + ROUNDING)
    return "faster";
  return speedup->most < 1 - ROUNDING ? "slower" : "no clear difference";
}
