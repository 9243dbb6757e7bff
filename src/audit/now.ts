import type { Finding } from '../model/finding.ts';
import { groupBy } from '../model/group.ts';
import type { Disk } from './now/disk.ts';
import { checkFile, type FileClaim } from './now/file.ts';
import { checkRepository, type GitClaim } from './now/repository.ts';
import type { Judged } from './types.ts';

/** Adds what the disk shows today to each finding whose project is on this machine. */
export async function checkNow(judged: readonly Judged[], disk: Disk): Promise<Judged[]> {
  const files: FileClaim[] = [];
  const commits: GitClaim[] = [];
  for (const { finding, subject } of await inLocalProjects(judged, disk)) {
    if (subject?.type === 'file') files.push({ finding, subject });
    else if (subject) commits.push({ finding, subject });
  }

  // Claims are grouped so that each file is read once, and each repository costs few processes.
  const updated = new Map<Finding, Finding>();
  for (const [path, claims] of groupBy(files, ({ subject }) => subject.path)) {
    for (const [before, after] of await checkFile(path, claims, disk)) updated.set(before, after);
  }
  for (const [folder, claims] of groupBy(commits, ({ subject }) => subject.folder)) {
    for (const [before, now] of await checkRepository(folder, claims, disk)) updated.set(before, { ...before, now });
  }

  return judged.map((item) => {
    const finding = updated.get(item.finding);
    return finding ? { ...item, finding } : item;
  });
}

/** Everything in a transcript from another machine would look missing. */
async function inLocalProjects(judged: readonly Judged[], disk: Disk): Promise<Judged[]> {
  const withSubject = judged.filter(({ subject }) => subject !== undefined);
  const local = new Set<string | undefined>();
  for (const project of new Set(withSubject.map(({ finding }) => finding.project))) {
    if (project !== undefined && (await disk.stat(project)).type === 'folder') local.add(project);
  }
  return withSubject.filter(({ finding }) => local.has(finding.project));
}
