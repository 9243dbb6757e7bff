import type { Change } from './build.ts';

const FILE_HEADING = /^\*\*\* (Add|Update|Delete) File: (.+)$/gm;
const MOVE = /^\*\*\* Move to: (.+)$/m;

/** Reads the `*** Begin Patch` format of Codex and OpenCode, as one change a file. */
export function changesOfPatch(patch: string): Change[] {
  const headings = [...patch.matchAll(FILE_HEADING)];
  return headings.flatMap(({ 1: verb, 2: name = '', index }, position): Change[] => {
    const section = patch.slice(index, headings[position + 1]?.index).split('\n*** End Patch')[0] ?? '';
    const path = name.trim();
    if (verb === 'Delete') return [deletion(path)];
    if (verb === 'Add') return [{ path, action: 'write', ...linesOfDiff(section) }];
    return changesOfUpdate(path, section, MOVE.exec(section)?.[1]?.trim());
  });
}

/** A move is the deletion of one file and a change of another. */
export function changesOfUpdate(path: string, diff: string, movedTo: string | undefined): Change[] {
  const change: Change = { path: movedTo ?? path, action: 'change', ...linesOfDiff(diff) };
  return movedTo === undefined ? [change] : [deletion(path), change];
}

export function deletion(path: string, removed = ''): Change {
  return { path, action: 'delete', added: '', removed };
}

function linesOfDiff(diff: string): Pick<Change, 'added' | 'removed'> {
  const lines = diff.split('\n');
  const marked = (sign: string): string[] => lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1));
  return { added: marked('+').join('\n'), removed: marked('-').join('\n') };
}
