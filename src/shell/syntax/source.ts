import { type ParsedScript, parse } from 'unbash';
import { type Flow, sequenceOf } from '../flow.ts';
import type { Context } from './context.ts';

/** Reads the text of a script, whether the outermost one or the argument of `bash -c` or `eval`. */
export function walkSource(text: string, context: Context): Flow {
  const source = text.replaceAll('\r\n', '\n');
  return walkScript(parse(source), { ...context, source });
}

export function walkScript(script: ParsedScript, outer: Context): Flow {
  const context = script.source === undefined ? outer : { ...outer, source: script.source };
  const body = sequenceOf(script.commands.map((statement) => context.reading.walk(statement, context)));
  return script.errors?.length ? { type: 'opaque', body } : body;
}
