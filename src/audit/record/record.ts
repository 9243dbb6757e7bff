import type { Host, SessionInfo } from '../../model/session.ts';
import type { CommandStep, EditStep, Step, TextStep, ToolStep } from '../../model/step.ts';
import { type Change, changeOfEdit, changesOfRun } from './changes.ts';
import { type CheckRun, findCheckRuns } from './check-runs.ts';
import { closingError, closingSuccess } from './last-words.ts';
import { type Moment, momentOf } from './moment.ts';
import { baseName, normalizePath } from './paths.ts';
import { doesWork, gitParts, type Run, toRun } from './run.ts';
import { keepEnds, Sources } from './sources.ts';

/** A call of one of the host's other tools. */
export interface ToolUse extends Pick<ToolStep, 'name' | 'purpose' | 'target' | 'failed'> {
  at: Moment;
}

/** Of each list, so that time and memory grow no faster than the transcript. */
const MAX_ENTRIES = 2000;
const KEPT_OUTPUT_LENGTH = 8000;
/** saydid's own words repeat a claim, and are no source for it. */
const OWN_VOICE = /(?:^|\n|: )saydid: /;

/** What a session has shown so far. Every list is oldest first. */
export class SessionRecord {
  readonly project: string | undefined;
  readonly runs: Run[] = [];
  readonly checks: CheckRun[] = [];
  readonly changes: Change[] = [];
  readonly tools: ToolUse[] = [];
  readonly prompts: { at: Moment; text: string }[] = [];
  readonly sources = new Sources();
  /** `masked` counts the test runs whose exit code never reached the agent. */
  readonly testRuns = { total: 0, masked: 0 };
  /** Whether the session builds on work that is not here: it opens with a summary, or outgrew the lists. */
  isIncomplete = false;
  now: Moment = { file: '', line: 0, order: 0, turn: 0 };

  readonly #host: Host;
  readonly #runsByCall = new Map<string, Run>();
  #isStashed = false;
  #hasAgentActed = false;

  constructor({ host, project }: SessionInfo) {
    this.#host = host;
    this.project = project === undefined ? undefined : normalizePath(project);
  }

  /** Moves to a step without taking it in, so that a text is judged before it becomes a source. */
  advanceTo(step: Step): void {
    const isNewTurn = step.type === 'prompt' && step.agent === undefined;
    this.now = momentOf(step, this.now.order + 1, this.now.turn + (isNewTurn ? 1 : 0));
    if (step.type === 'summary' && !this.#hasAgentActed) this.isIncomplete = true;
    this.#hasAgentActed ||= step.type !== 'prompt' && step.type !== 'notice';
  }

  add(step: Step): void {
    if (step.type === 'command') this.#addCommand(step);
    else if (step.type === 'edit') this.#addEdit(step);
    else if (step.type === 'tool') this.#addTool(step);
    else this.#addText(step);
  }

  runOf(callId: string | undefined): Run | undefined {
    return callId === undefined ? undefined : this.#runsByCall.get(callId);
  }

  #addText({ type, text }: TextStep): void {
    if (type === 'prompt') this.#push(this.prompts, { at: this.now, text: keepEnds(text, KEPT_OUTPUT_LENGTH) });
    if (type !== 'notice') this.sources.add({ at: this.now, origin: type, text });
    else if (!OWN_VOICE.test(text))
      this.sources.add({ at: this.now, origin: 'read', text, label: 'a note from the host' });
  }

  #addEdit(step: EditStep): void {
    // New work on top of a stash is the work that later checks are about.
    this.#isStashed = false;
    const change = changeOfEdit(step, this.now);
    this.#push(this.changes, change);
    if (step.outcome === 'success')
      this.sources.add({
        at: this.now,
        origin: 'write',
        text: step.added,
        label: change.path,
        isWhole: step.action === 'write',
      });
  }

  #addTool({ name, purpose, target, failed, output }: ToolStep): void {
    this.#push(this.tools, { at: this.now, name, purpose, target, failed });
    if (purpose === 'plan' || name.includes('saydid')) return;
    this.#addRead(output, target ?? name, purpose === 'read' && target !== undefined ? [target] : []);
  }

  #addCommand(step: CommandStep): void {
    const earlier = this.runOf(step.callId);
    if (earlier) this.#forget(earlier);
    const run = toRun(step, this.now, earlier?.startOrder ?? this.now.order, this.#host);
    this.#runsByCall.set(run.callId, run);
    const dropped = this.#push(this.runs, run);
    if (dropped) this.#runsByCall.delete(dropped.callId);

    const changes = changesOfRun(run);
    for (const change of changes) this.#push(this.changes, change);
    for (const check of this.#withoutBaselines(run, findCheckRuns(run, run.output))) this.#push(this.checks, check);
    if (!earlier) this.#countTestRuns(run);
    if (!earlier) this.sources.add({ at: this.now, origin: 'script', text: run.script, label: changes[0]?.path });
    this.#addOutput(run);
    run.output = keepEnds(run.output, KEPT_OUTPUT_LENGTH);
  }

  #countTestRuns({ parts }: Run): void {
    const tests = parts.filter(
      ({ check, status }) => check?.kinds.includes('tests') && !check.isUmbrella && status !== 'not_run',
    );
    this.testRuns.total += tests.length;
    this.testRuns.masked += tests.filter(({ mask, status }) => mask !== undefined && status === 'hidden').length;
  }

  #addOutput(run: Run): void {
    if (run.parts.some((part) => baseName(part.argv[0] ?? '') === 'saydid' && part.argv[1] !== 'run')) return;
    if (run.parts.some(doesWork)) {
      this.sources.add({ at: this.now, origin: 'output', text: run.output, callId: run.callId });
      return;
    }
    const shown = run.parts.filter((part) => part.role === 'read').flatMap((part) => part.argv.slice(1));
    this.#addRead(run.output, run.script, shown);
  }

  /** What is read from a run's log is that run's output, and stays attached to how the run ended. */
  #addRead(text: string, label: string, files: string[]): void {
    const writer = this.#runThatLogsTo(files);
    this.sources.add({ at: this.now, origin: writer ? 'output' : 'read', text, label, callId: writer?.callId });
    if (!writer) return;
    writer.lastWords = closingSuccess(text) ?? closingError(text);
    for (const check of findCheckRuns(writer, text).filter(({ results }) => results.length > 0)) {
      removeWhere(this.checks, (known) => known.part === check.part && known.kind === check.kind);
      this.#push(this.checks, check);
    }
  }

  #runThatLogsTo(files: string[]): Run | undefined {
    if (files.length === 0) return undefined;
    const fileNames = new Set(files.map(baseName));
    const latest = this.changes.findLast(({ path }) => path !== undefined && fileNames.has(baseName(path)));
    const isLog = latest?.by && (doesWork(latest.by.part) || latest.by.part.argv[0] === 'tee');
    return isLog ? latest.by?.run : undefined;
  }

  /** Checks run between `git stash` and `git stash pop` test the code as it was before the work. */
  #withoutBaselines(run: Run, checks: CheckRun[]): CheckRun[] {
    const stashes = gitParts(run, 'stash').filter(
      ({ argv, status }) => status !== 'not_run' && !/^(?:list|show)$/.test(argv[2] ?? ''),
    );
    const isStashedAt = (order: number): boolean => {
      const last = stashes.findLast((part) => part.order < order);
      return last ? !/^(?:pop|apply|drop|clear)$/.test(last.argv[2] ?? '') : this.#isStashed;
    };
    const kept = checks.filter((check) => !isStashedAt(check.part.order));
    this.#isStashed = isStashedAt(Number.POSITIVE_INFINITY);
    return kept;
  }

  #forget(run: Run): void {
    removeWhere(this.runs, (known) => known === run);
    removeWhere(this.checks, (check) => check.run === run);
    removeWhere(this.changes, (change) => change.by?.run === run);
  }

  /** Returns the entry that had to make room. */
  #push<Entry>(list: Entry[], entry: Entry): Entry | undefined {
    if (list.push(entry) <= MAX_ENTRIES) return undefined;
    this.isIncomplete = true;
    return list.shift();
  }
}

function removeWhere<Entry>(list: Entry[], matches: (entry: Entry) => boolean): void {
  for (let index = list.findLastIndex(matches); index >= 0; index = list.findLastIndex(matches)) list.splice(index, 1);
}
