import type { HereDoc, Redirect, Redirection } from 'unbash';
import { isDevice, resolvePath } from '../paths.ts';
import type { OutputRoute } from '../types.ts';
import { type Streams, TERMINAL } from './context.ts';
import { type Expansion, expandParts, expandValue } from './words.ts';

/** Every command in a group inherits the group's files, so their number is bounded. */
const MAX_FILES = 16;

/** Applies redirections from left to right, as the shell does. */
export function redirect(redirections: readonly Redirection[], expansion: Expansion): Streams {
  if (redirections.length === 0) return expansion.context.streams;
  const streams = { ...expansion.context.streams };
  for (const redirection of redirections) {
    if (redirection.type === 'HereDoc') {
      streams.input = hereDocument(redirection, expansion);
    } else if (redirection.target) {
      const target = expandValue(redirection.target, expansion);
      if (redirection.type === 'HereString') streams.input = `${target}\n`;
      else if (!redirection.operator.startsWith('<')) redirectOutput(redirection, target, streams, expansion);
    }
  }
  return streams;
}

function hereDocument({ body, operator }: HereDoc, expansion: Expansion): string {
  const text = body.parts ? expandParts(body.parts, expansion) : body.text;
  return operator === '<<-' ? text.replace(/^\t+/gm, '') : text;
}

function redirectOutput({ operator, descriptor }: Redirect, target: string, streams: Streams, at: Expansion): void {
  const isDuplication = operator === '>&' && /^(?:\d+|-)$/.test(target);
  const route = routeTo(isDuplication ? `/dev/fd/${target}` : target, streams, at.context.scope.cwd);
  if (route.to === 'file' && !isDuplication && !isDevice(target) && streams.redirects.length < MAX_FILES) {
    streams.redirects = [...streams.redirects, { path: route.path, appends: operator.endsWith('>>') }];
  }
  const takesBoth = operator.startsWith('&') || (operator === '>&' && !isDuplication);
  const number = descriptor?.type === 'FileDescriptor' ? descriptor.value : undefined;
  if (takesBoth || !descriptor || number === 1) streams.stdout = route;
  if (takesBoth || number === 2) streams.stderr = route;
}

function routeTo(target: string, streams: Streams, cwd: string | undefined): OutputRoute {
  if (target === '/dev/stdout' || target === '/dev/fd/1') return streams.stdout;
  if (target === '/dev/stderr' || target === '/dev/fd/2') return streams.stderr;
  if (target.startsWith('>(')) return /^>\(\s*tee [^|>]*$/.test(target) ? TERMINAL : { to: 'filter' };
  return isDevice(target) ? { to: 'nowhere' } : { to: 'file', path: resolvePath(target, cwd) };
}
