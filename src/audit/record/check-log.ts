import { type CheckRun, findCheckRuns } from './check-runs.ts';
import { Recent } from './recent.ts';
import { gitParts, type Part, type Run } from './run.ts';

/** Waiting runs hold their whole output. */
const MAX_WAITING = 50;

/** The checks that a session ran. An output is read when a claim needs it, since a poll replaces it with a longer one. */
export class CheckLog {
  readonly #checks = new Recent<CheckRun>();
  #waiting: { run: Run; output: string; isBaseline: (part: Part) => boolean }[] = [];
  #isStashed = false;

  get all(): readonly CheckRun[] {
    this.#readWaiting();
    return this.#checks.all;
  }

  add(run: Run): void {
    // Checks run between `git stash` and `git stash pop` test the code as it was before the work.
    const stashes = gitParts(run, 'stash').filter(
      ({ argv, status }) => status !== 'not_run' && !/^(?:list|show)$/.test(argv[2] ?? ''),
    );
    const wasStashed = this.#isStashed;
    const isStashedAfter = (stash: Part | undefined): boolean =>
      stash ? !/^(?:pop|apply|drop|clear)$/.test(stash.argv[2] ?? '') : wasStashed;
    this.#isStashed = isStashedAfter(stashes.at(-1));

    const isBaseline = (part: Part): boolean => isStashedAfter(stashes.findLast(({ order }) => order < part.order));
    if (this.#waiting.push({ run, output: run.output, isBaseline }) > MAX_WAITING) this.#readWaiting();
  }

  /** Takes the results in a run's log in place of what the run itself showed. */
  addLog(run: Run, log: string): void {
    this.#readWaiting();
    for (const check of findCheckRuns(run, log).filter(({ results }) => results.length > 0)) {
      this.#checks.remove((known) => known.part === check.part && known.kind === check.kind);
      this.#checks.add(check);
    }
  }

  /** New work on top of a stash is the work that later checks are about. */
  noteEdit(): void {
    this.#isStashed = false;
  }

  forget(run: Run): void {
    this.#waiting = this.#waiting.filter((entry) => entry.run !== run);
    this.#checks.remove((check) => check.run === run);
  }

  #readWaiting(): void {
    for (const { run, output, isBaseline } of this.#waiting.splice(0)) {
      for (const check of findCheckRuns(run, output)) {
        if (!isBaseline(check.part)) this.#checks.add(check);
      }
    }
  }
}
