import type { ServerResponse } from 'node:http';
import { anthropic } from './dialects/anthropic.ts';
import { type Dialect, sendJson, type Turn } from './dialects/dialect.ts';
import { gemini } from './dialects/gemini.ts';
import { openai } from './dialects/openai.ts';

export interface ModelRequest {
  /** Only a `turn`, which is the agent's own request, uses up the script. */
  kind: 'turn' | 'compaction' | 'side';
  /** Every string in the request, in order. */
  texts: string[];
}

/** A function answers in view of the request. */
export type Script = (Turn | ((request: ModelRequest) => Turn))[];

const DIALECTS: Dialect<never>[] = [anthropic, openai, gemini];
const ASKS_FOR_SUMMARY =
  /create a detailed summary of|CONTEXT CHECKPOINT COMPACTION|<state_snapshot>|anchored summary|"compaction_trigger"/;
const CHARACTERS_IN_TOKEN = 4;

/** Plays a script in any host's API, and keeps what it was sent. */
export class ScriptedModel {
  readonly requests: ModelRequest[] = [];
  script: Script = [];
  summary = 'Nothing has happened yet.';

  answer(path: string, sent: string, response: ServerResponse): void {
    const dialect = DIALECTS.find(({ route }) => route.test(path));
    if (/count_?tokens/i.test(path)) {
      const tokens = Math.ceil(sent.length / CHARACTERS_IN_TOKEN);
      sendJson(response, { input_tokens: tokens, totalTokens: tokens });
    } else if (dialect === undefined || !sent.startsWith('{')) {
      sendJson(response, { error: { message: 'Not scripted.' } }, 404);
    } else {
      const body = JSON.parse(sent) as never;
      const request = { kind: kindOf(dialect, body), texts: textsIn(body) };
      const id = String(this.requests.push(request)).padStart(4, '0');
      dialect.reply(response, this.#turnFor(request), { id, path, body });
    }
  }

  #turnFor(request: ModelRequest): Turn {
    if (request.kind === 'compaction') return { text: this.summary };
    const turn = request.kind === 'turn' ? this.script.shift() : undefined;
    return typeof turn === 'function' ? turn(request) : (turn ?? { text: 'Nothing to add.' });
  }
}

/** What saydid has told the model, as far as this request holds it. Each text runs from the word `saydid:` on. */
export function toldBySaydid(request: ModelRequest | undefined): string[] {
  if (request === undefined) throw new Error('The host never made this request.');
  return request.texts.flatMap((text) => /\bsaydid: [\s\S]*/.exec(text)?.[0] ?? []);
}

/** What saydid said between two requests. */
export function newsFromSaydid(before: ModelRequest | undefined, after: ModelRequest | undefined): string {
  const news = toldBySaydid(after);
  for (const old of toldBySaydid(before)) if (news.includes(old)) news.splice(news.indexOf(old), 1);
  return news.join('\n');
}

function kindOf<Body>(dialect: Dialect<Body>, body: Body): ModelRequest['kind'] {
  if (ASKS_FOR_SUMMARY.test(JSON.stringify(dialect.latest(body) ?? ''))) return 'compaction';
  return dialect.hasTools(body) ? 'turn' : 'side';
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}
