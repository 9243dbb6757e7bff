import { parse } from 'node:path';
import { escapeControls } from '../../../model/redact.ts';
import type { Candidate } from './targets.ts';

const MAX_NAME_LENGTH = 40;

/** The text of a new saydid.yaml. Transcripts are foreign text, so whatever comes from them is commented out. */
export function renderProposal(checks: readonly string[], candidates: readonly Candidate[]): string {
  const sections = [doneSection(checks), targetsSection(candidates)].filter((lines) => lines.length > 0);
  const header = ['# Written by saydid init. After an edit, accept it again with: saydid trust'];
  return `${[header, ...sections].map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function doneSection(checks: readonly string[]): string[] {
  if (checks.length === 0) return [];
  return [
    '# What must hold before work counts as finished.',
    'done:',
    ...checks.map((command) => `  - command: ${command}`),
    '',
    '# To run these checks when an agent stops after a change:',
    '# hooks:',
    '#   done: true',
  ];
}

function targetsSection(candidates: readonly Candidate[]): string[] {
  if (candidates.length === 0) return [];
  const names = candidates.map(nameOf);
  const targets = candidates.flatMap(({ kind, value, times }, index) => [
    `  ${names[index]}${names.indexOf(names[index] ?? '') < index ? `-${index + 1}` : ''}: # seen ${times}×`,
    `    publish: { ${kind}: ${quote(value)} }`,
    ...(kind === 'command' ? ['    live: https://example.com/ # where users read what it deploys'] : []),
  ]);
  const lines = ['Agents have written to these places. Check each one, and uncomment it to guard it.', 'targets:'];
  return [...lines, ...targets].map((line) => `# ${line}`);
}

function nameOf({ kind, value }: Candidate): string {
  const stem = kind === 'command' ? 'deploy' : parse(value).name;
  return /[A-Za-z][\w-]*/.exec(stem)?.[0].slice(0, MAX_NAME_LENGTH) ?? 'target';
}

/** On one line, by any reader's idea of a line break. */
function quote(text: string): string {
  return escapeControls(JSON.stringify(text));
}
