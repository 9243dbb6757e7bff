import { existsSync } from 'node:fs';
import { type Arguments, hasOption, optionValues, readArguments, wordsOf } from '../../../shell/arguments.ts';
import { baseName, programName, resolvePath } from '../../../shell/paths.ts';
import type { Invocation } from '../../../shell/types.ts';

const VALUED = wordsOf(`--profile --region --endpoint-url --output --acl --content-type --cache-control --metadata
  --content-encoding --content-disposition --metadata-directive --storage-class --sse --expires --exclude --include
  --bucket --key --body --copy-source -c --config -m --mime-type`);
const COPIES = wordsOf('cp mv sync put');
const REMOVALS = wordsOf('rm del');
const API_WRITES = wordsOf('put-object copy-object delete-object');

/** Whether a call of aws, s3cmd or s5cmd changes an object, given as `s3://bucket/key`. */
export function writesObject({ argv, cwd }: Invocation, object: string): boolean {
  const program = programName(argv[0]);
  if (!['aws', 's3cmd', 's5cmd'].includes(program)) return false;
  const parsed = readArguments(argv.slice(1), VALUED);
  if (hasOption(parsed, '--dryrun', '--dry-run')) return false;
  const [service, action = '', ...places] = program === 'aws' ? parsed.operands : ['s3', ...parsed.operands];
  if (service === 's3api') return API_WRITES.includes(action) && addressIn(parsed) === object;

  const isRecursive = action === 'sync' || hasOption(parsed, '--recursive', '-r');
  const holds = (place: string): boolean => place === object || (isRecursive && object.startsWith(asFolder(place)));
  if (REMOVALS.includes(action)) return places.some(holds);
  const [sources, destination = ''] = [places.slice(0, -1), places.at(-1)];
  if (!COPIES.includes(action)) return false;
  if (destination === object || (action === 'mv' && sources.some(holds))) return true;
  if (!object.startsWith(asFolder(destination))) return false;

  const key = object.slice(asFolder(destination).length);
  if (!isRecursive) return sources.some((source) => baseName(source) === key);
  const isCopied = (source: string): boolean =>
    source.startsWith('s3://') || existsSync(resolvePath(`${source}/${key}`, cwd));
  // Filters are not evaluated, so one that names the object is taken to leave it out.
  if (optionValues(parsed, '--exclude').some((filter) => filter.endsWith(baseName(key)))) return false;
  return hasOption(parsed, '--delete', '--delete-removed') || sources.some(isCopied);
}

function addressIn(parsed: Arguments): string {
  return `s3://${optionValues(parsed, '--bucket').at(-1)}/${optionValues(parsed, '--key').at(-1)}`;
}

function asFolder(place: string): string {
  return place.endsWith('/') ? place : `${place}/`;
}
