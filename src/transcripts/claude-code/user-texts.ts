import type { Step } from '../../model/step.ts';
import { asText, type Json, textsOf } from '../json.ts';
import { commandStep, type Invocation, type Origin, textSteps } from '../steps/build.ts';
import { plainText } from '../steps/output.ts';
import { body, field, splitTags, type Tagged } from '../steps/tags.ts';
import type { BackgroundTasks } from './background.ts';
import { userCommandResult } from './bash.ts';

interface Marks {
  /** Whether the record says that the host wrote it. */
  isFromHost?: boolean;
  isSummary?: boolean;
  cwd?: string;
}

const HOST_TAG =
  /^(?:system-reminder|local-command-\w+|ide_\w+|[\w-]+-hook|(?:task|bash|agent)-notification|teammate-message)$/;
const HOST_TEXT =
  /^(?:\[Request interrupted by user|Caveat: The messages below|\w+ hook feedback:|Unknown (?:skill|slash command):)/;

const SUMMARY_OPENING = /^This session is being continued from a previous conversation.*\n*/;
const SUMMARY_CLOSING =
  /^(?:If you need specific details from before compaction|(?:Please c|C)ontinue the conversation from where (?:we|it) left off)/m;

/** Sorts out all that the host records in the user's name. */
export class UserTexts {
  readonly #tasks: BackgroundTasks;
  /** A subagent's user is another agent. */
  readonly #typeOfOwnWords: 'prompt' | 'report';
  #userCommand: Invocation | undefined;
  #queue: string[] = [];
  #takenFromQueue = new Set<string>();

  constructor(tasks: BackgroundTasks, typeOfOwnWords: 'prompt' | 'report') {
    this.#tasks = tasks;
    this.#typeOfOwnWords = typeOfOwnWords;
  }

  read(text: string, origin: Origin, { isFromHost, isSummary, cwd }: Marks = {}): Step[] {
    if (isSummary || SUMMARY_OPENING.test(text)) return textSteps(origin, 'summary', unwrapSummary(text));
    if (/^\s*<command-(?:name|message)>/.test(text)) return this.#readSlashCommand(text, origin);
    if (/^<bash-(?:input|stdout|stderr)>/.test(text)) return this.#readUserCommand(text, origin, cwd);
    // What follows a notification is the host's advice about it.
    const isAllFromHost = isFromHost || HOST_TEXT.test(text) || isNotification(text);
    return splitTags(text, (tag) => HOST_TAG.test(tag)).flatMap((piece) =>
      this.#readPiece(piece, origin, isAllFromHost),
    );
  }

  /** A message that reached the agent in the middle of a turn. */
  readQueued(text: string, origin: Origin): Step[] {
    return this.#takenFromQueue.delete(text) ? [] : this.read(text, origin);
  }

  /** Some versions record a message that arrives in the middle of a turn only by its passage through the queue. */
  readQueueOperation(record: Json, origin: Origin): Step[] {
    const content = textsOf(record.content).join('\n');
    if (record.operation === 'enqueue') {
      this.#queue.push(content);
      return isNotification(content) ? this.read(content, origin).filter((step) => step.type !== 'notice') : [];
    }
    const [oldest = ''] = this.#queue.splice(0, record.operation === 'popAll' ? this.#queue.length : 1);
    const text = content || oldest;
    if (asText(record.operation) !== 'remove' || isNotification(text)) return [];
    // Some versions also queue a record of each background task that they start.
    if (text.startsWith('{"task_id":')) return [];
    this.#takenFromQueue.add(text);
    return this.read(text, origin);
  }

  #readPiece({ tag, text }: Tagged, origin: Origin, isFromHost: boolean): Step[] {
    if (tag === undefined) return textSteps(origin, isFromHost ? 'notice' : this.#typeOfOwnWords, text);
    if (tag.endsWith('-notification')) return this.#tasks.readNotification(text, origin);
    if (tag === 'system-reminder' && text.includes('<task-notification>')) {
      return this.read(text, origin, { isFromHost: true });
    }
    return textSteps(origin, tag === 'teammate-message' ? 'report' : 'notice', plainText(text).trim());
  }

  #readSlashCommand(text: string, origin: Origin): Step[] {
    const name = field(text, 'command-name') ?? '';
    const typed = body(text, 'command-args');
    return typed ? textSteps(origin, this.#typeOfOwnWords, `${name} ${typed}`) : textSteps(origin, 'notice', name);
  }

  #readUserCommand(text: string, origin: Origin, cwd: string | undefined): Step[] {
    const script = text.startsWith('<bash-input>') ? body(text, 'bash-input') : undefined;
    if (script !== undefined) this.#userCommand = { callId: origin.record, script, cwd };
    const stdout = body(text, 'bash-stdout');
    const stderr = body(text, 'bash-stderr');
    if (stdout === undefined && stderr === undefined) return [];
    const invocation = this.#userCommand ?? { callId: origin.record, script: '', cwd };
    this.#userCommand = undefined;
    return [commandStep(origin, invocation, userCommandResult(stdout ?? '', stderr ?? ''))];
  }
}

function isNotification(text: string): boolean {
  return /^<\w+-notification>/.test(text);
}

function unwrapSummary(text: string): string {
  const opened = text.replace(SUMMARY_OPENING, '');
  const start = opened.startsWith('<system-reminder>') ? opened.replace(/^[\s\S]*?<\/system-reminder>\n*/, '') : opened;
  return start
    .slice(0, SUMMARY_CLOSING.exec(start)?.index)
    .replace(/^Summary:\n/, '')
    .trim();
}
