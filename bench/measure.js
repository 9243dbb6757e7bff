import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg } from 'node:os';

const REPORT_USAGE = new URL('report-usage.js', import.meta.url).href;

/** Runs a script in a new process with only the given environment, from start-up to exit. */
export function measure(script, args, env = {}) {
  const started = performance.now();
  const { status, signal, stdout, stderr, output } = spawnSync(
    process.execPath,
    ['--import', REPORT_USAGE, script, ...args],
    { env: { PATH: process.env.PATH, ...env }, stdio: ['ignore', 'pipe', 'pipe', 'pipe'], encoding: 'utf8' },
  );
  const seconds = (performance.now() - started) / 1000;
  if (status !== 0) throw new Error(`${script} ended with ${status ?? signal}: ${stderr}`);

  const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(output[3]);
  return { seconds, cpuSeconds: (userCPUTime + systemCPUTime) / 1e6, peakMb: (maxRSS * 1024) / 1e6, stdout };
}

/** The median of the times, and the highest of the peaks. */
export function summarise(samples) {
  return {
    seconds: median(samples.map(({ seconds }) => seconds)),
    cpuSeconds: median(samples.map(({ cpuSeconds }) => cpuSeconds)),
    peakMb: Math.max(...samples.map(({ peakMb }) => peakMb)),
  };
}

export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[Math.floor(numbers.length / 2)];
}

export function percentile(numbers, share) {
  return numbers.toSorted((a, b) => a - b)[Math.ceil(numbers.length * share) - 1];
}

export function round(number) {
  return Number(number.toFixed(2));
}

export function describeMachine() {
  return `Node ${process.version}, ${availableParallelism()} x ${cpus()[0].model}, load ${loadavg()[0]} at the start`;
}
