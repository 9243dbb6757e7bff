import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import type { Target } from '../../src/app/config/types.ts';
import { openProject, type Project } from '../../src/app/project.ts';
import { createPublisher } from '../../src/app/publish/publisher.ts';
import type { Destination } from '../../src/model/destination.ts';
import type { Published, PublishResult } from '../../src/model/publish.ts';
import { publishTo } from '../../src/publish/publish.ts';
import type { PublishOptions } from '../../src/publish/types.ts';
import { collect } from '../ledger/support.ts';
import { listenOnLoopback } from '../support/background.ts';
import { scratchFolder, writeFile } from '../support/scratch.ts';

export const OLD = '<urlset><url/></urlset>\n';
export const NEW = '<urlset><url/><url/></urlset>\n';
export const OTHER = '<urlset><url/><url/><url/></urlset>\n';

export interface Site {
  project: Project;
  /** It is named `page`. */
  target: Target;
  folder: string;
  home: string;
  /** Where `page` writes, unless its settings say otherwise. It starts with `OLD`. */
  file: string;
}

export async function createSite(settings: object = {}, folder = scratchFolder(), others = {}): Promise<Site> {
  const file = writeFile(join(folder, 'site', 'page.xml'), OLD);
  const page = { publish: { file: 'site/page.xml' }, ...settings };
  const config = writeFile(join(folder, 'saydid.yaml'), JSON.stringify({ targets: { page, ...others } }));
  const home = scratchFolder();
  const project = await openProject({ config, home });
  onTestFinished(() => project.ledger.close());
  return { project, target: project.config.targets.get('page') as Target, folder, home, file };
}

/** Publishes with something done around the real write, such as another program's edit. */
export function publishAround(
  { project, target }: Site,
  content: string,
  around: (write: () => ReturnType<Destination['write']>) => ReturnType<Destination['write']>,
  options: PublishOptions = {},
): Promise<PublishResult> {
  const publisher = createPublisher(project, target);
  const real = publisher.destination;
  const destination: Destination = { ...real, write: (order) => around(() => real.write(order)) };
  return publishTo({ ...publisher, destination }, content, options);
}

/** The project after `page` was given the name `alias`. */
export function renamed({ project, target }: Site): Pick<Site, 'project' | 'target'> {
  const alias = { ...target, name: 'alias' };
  const config = { ...project.config, targets: new Map([[alias.name, alias]]) };
  return { project: { ...project, config }, target: alias };
}

export function receiptOf(result: PublishResult): Published {
  if (!result.published) throw new Error(`${result.reason}: ${result.explanation}`);
  return result;
}

export async function entryTypes({ ledger }: Pick<Project, 'ledger'>): Promise<string[]> {
  return (await collect(ledger.entries({ subjectPrefix: 'target:' }))).map(({ type }) => type);
}

export function read(file: string): string {
  return readFileSync(file, 'utf8');
}

/** Serves one file at every path, and notes what was asked for. */
export async function serveFile(file: string): Promise<{ url: string; requests: string[] }> {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push(String(request.url));
    if (existsSync(file)) response.end(readFileSync(file));
    else response.writeHead(404).end();
  });
  return { url: `http://127.0.0.1:${await listenOnLoopback(server)}/page.xml`, requests };
}
