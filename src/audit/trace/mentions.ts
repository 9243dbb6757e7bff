import { toProse } from '../../claims/prose/literals.ts';
import { numbersOf } from '../../claims/values.ts';
import type { Value } from '../../model/claim.ts';
import type { Mention } from '../../model/finding.ts';
import { isoTime, quoteLine, quoteText } from '../evidence.ts';
import { isDocument } from '../record/paths.ts';
import type { Source } from '../record/sources.ts';
import type { SessionAudit } from '../types.ts';
import { isDistinctive, keyOf } from './match.ts';

const MAX_MENTIONS = 2000;
const MAX_WATCHED = 200;
const MAX_VALUES_A_DOCUMENT = 40;
const DECIMAL = /\d\.\d/;

/** Notes where a session repeats values that it has not confirmed. */
export class Mentions {
  readonly all: SessionAudit['mentions'] = [];
  readonly #session: string;
  readonly #watched = new Map<string, Value>();
  /** Each step and value that has been noted. */
  readonly #places = new Set<string>();

  constructor(session: string) {
    this.#session = session;
  }

  /** Looks back through `earlier` for the value, and for it in every later text. */
  watch(value: Value, earlier: Source[]): void {
    if (this.#watched.has(value.text) || this.#watched.size >= MAX_WATCHED) return;
    this.#watched.set(value.text, value);
    for (const source of earlier) this.#note(source, value);
  }

  /** A document's figures are noted unasked, since only another session may know that they are unconfirmed. */
  read(source: Source): void {
    for (const value of this.#watched.values()) this.#note(source, value);
    if (source.origin !== 'write' || !isDocument(source.label ?? '') || !DECIMAL.test(source.text)) return;
    const lines = source.text
      .split('\n')
      .filter((line) => DECIMAL.test(line))
      .slice(0, MAX_VALUES_A_DOCUMENT);
    const figures = lines
      .flatMap((line) => numbersOf(toProse(line)))
      .filter((value) => value.decimals > 0 && isDistinctive(value));
    for (const value of figures.slice(0, MAX_VALUES_A_DOCUMENT)) this.#note(source, value);
  }

  #note({ origin, at, text, label, isWhole }: Source, value: Value): void {
    const via = viaOf(origin, label);
    if (via === undefined || this.all.length >= MAX_MENTIONS) return;
    const offset = indexOfWhole(text, withoutUnit(value));
    if (offset < 0) return;

    const key = keyOf(value);
    const place = `${at.order} ${key}`;
    if (this.#places.has(place)) return;
    this.#places.add(place);
    const mention: Mention = {
      file: at.file,
      line: at.line,
      value: quoteLine(value.text),
      via,
      session: this.#session,
      time: isoTime(at.time),
    };
    if (via === 'write' && label !== undefined) mention.path = quoteText(label);
    if (isWhole) mention.pathLine = text.slice(0, offset).split('\n').length;
    this.all.push({ key, mention });
  }
}

function viaOf(origin: Source['origin'], label: string | undefined): Mention['via'] | undefined {
  if (origin === 'script') return label === undefined ? undefined : 'write';
  return origin === 'output' || origin === 'read' || origin === 'report' ? undefined : origin;
}

function withoutUnit({ type, text }: Value): string {
  return type === 'number' ? text.replace(/[^\d.,].*/, '') : text;
}

/** 0.92 is not in 10.925. */
function indexOfWhole(text: string, value: string): number {
  for (let offset = text.indexOf(value); offset >= 0; offset = text.indexOf(value, offset + 1)) {
    if (!/[\d.]/.test(text[offset - 1] ?? '') && !/\d/.test(text[offset + value.length] ?? '')) return offset;
  }
  return -1;
}
