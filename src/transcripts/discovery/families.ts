import { basename } from 'node:path';
import type { Transcript } from './catalogue.ts';

/** A session's main transcript, and those of its subagents at any depth. */
export interface Family {
  main: Transcript;
  subagents: Transcript[];
}

/**
 * Gives each subagent to its session. A subagent whose parent is not among `transcripts` is a session of its own.
 * `relatives` may join a session, but never head one.
 */
export function groupFamilies(transcripts: readonly Transcript[], relatives: readonly Transcript[]): Family[] {
  const own = new Set(transcripts);
  const everyone = new Set([...transcripts, ...relatives.filter(({ header }) => header.parent !== undefined)]);
  const byName = indexByName(everyone);
  const families = new Map<Transcript, Family>();
  for (const transcript of everyone) {
    const main = lineageOf(transcript, byName).findLast((member) => own.has(member));
    if (main === undefined) continue;
    const family = families.get(main) ?? { main, subagents: [] };
    families.set(main, family);
    if (transcript !== main) family.subagents.push(transcript);
  }
  return [...families.values()];
}

/** Of several copies of a session, the one that belongs with `path` is the one stored closest to it. */
export function closestTo<Item>(
  path: string,
  items: readonly Item[],
  pathOf: (item: Item) => string,
): Item | undefined {
  const closeness = items.map((item) => sharedLength(path, pathOf(item)));
  return items[closeness.indexOf(closeness.reduce((a, b) => Math.max(a, b), 0))];
}

/** A resumed session can begin with records of the earlier one, and then only its file bears its own id. */
function indexByName(transcripts: Iterable<Transcript>): Map<string, Transcript[]> {
  const byName = new Map<string, Transcript[]>();
  for (const transcript of transcripts) {
    for (const name of new Set([transcript.header.id, basename(transcript.file.path).replace(/\..*/, '')])) {
      const key = `${transcript.reader.host} ${name}`;
      const namesakes = byName.get(key) ?? [];
      namesakes.push(transcript);
      byName.set(key, namesakes);
    }
  }
  return byName;
}

/** The transcript, its parent, and so on upwards. Transcripts that name each other as parents stand alone. */
function lineageOf(transcript: Transcript, byName: ReadonlyMap<string, Transcript[]>): Transcript[] {
  const lineage = [transcript];
  for (let child = transcript; child.header.parent !== undefined; ) {
    const candidates = byName.get(`${child.reader.host} ${child.header.parent}`) ?? [];
    const parent = closestTo(child.file.path, candidates, ({ file }) => file.path);
    if (parent === undefined) break;
    if (lineage.includes(parent)) return [transcript];
    lineage.push(parent);
    child = parent;
  }
  return lineage;
}

function sharedLength(a: string, b: string): number {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length += 1;
  return length;
}
