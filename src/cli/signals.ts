const CANCELLING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The signal's reason is the name of what cancelled the run. A second Ctrl-C ends saydid, and its lifeline the tree. */
export function cancelOnSignals(): { signal: AbortSignal; stopListening(): void } {
  const controller = new AbortController();
  const cancel = (name: string): void => controller.abort(name);
  for (const name of CANCELLING_SIGNALS) process.once(name, cancel);
  // Without saydid between them, a reader that leaves, as `head` does, would end the command too.
  process.stdout.once('error', () => cancel('SIGPIPE'));
  const stopListening = (): void => {
    for (const name of CANCELLING_SIGNALS) process.off(name, cancel);
  };
  return { signal: controller.signal, stopListening };
}

/** Lets the work end its commands and record how they ended, and only then dies of the signal. */
export async function withCleanInterrupt<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const { signal, stopListening } = cancelOnSignals();
  try {
    return await work(signal);
  } finally {
    stopListening();
    if (signal.aborted) process.kill(process.pid, signal.reason);
  }
}
